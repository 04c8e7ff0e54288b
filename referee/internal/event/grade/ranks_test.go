package grade

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/event/tournament"
)

// rankPoints shares 100 points among bots of these ratings, each known to within 60. Equal hashes are twins.
func rankPoints(elos []float64, hashes ...string) (points []float64) {
	c := &Class{Course: &suite.Course{Tournament: &suite.Tournament{Points: 100}}, Ranking: new(tournament.Result)}
	for i, elo := range elos {
		w := &Work{Alias: fmt.Sprint(i), Parts: c.Parts(), bot: build.Bot{Hash: fmt.Sprint(i)}}
		if i < len(hashes) {
			w.bot.Hash = hashes[i]
		}
		row := standings.Row{Label: w.Alias, Tally: standings.Tally{Matches: 1}, Rating: stats.Rating{Elo: elo, Low: elo - 60, High: elo + 60}}
		c.Works, c.Ranking.Rows = append(c.Works, w), append(c.Ranking.Rows, row)
	}
	c.shareRankPoints(c.Works)
	for _, w := range c.Works {
		points = append(points, w.Parts[0].Points)
	}
	return points
}

func TestRankPoints(t *testing.T) {
	if got := rankPoints([]float64{400, 370, 0, -30, -400}); !slices.Equal(got, []float64{100, 100, 60, 60, 20}) {
		t.Error("three levels got", got)
	}
	if got := rankPoints([]float64{400, 100, -100, -400}, "a", "twin", "twin"); !slices.Equal(got, []float64{100, 75, 75, 25}) {
		t.Error("twins got", got)
	}
}

func TestLuckSeldomPartsEqualBots(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{2, 10, 100} {
		parted := 0
		for range 400 {
			elos := make([]float64, size)
			for i := range elos {
				elos[i] = random.NormFloat64() * 60 / 1.96
			}
			if slices.Min(rankPoints(elos)) < 100 {
				parted++
			}
		}
		if parted > 30 {
			t.Errorf("%d equal bots were parted in %d classes of 400", size, parted)
		}
	}
}
