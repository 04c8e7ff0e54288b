package tournament

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool/pooltest"
	"botmatch/referee/internal/play/record"
)

// luck is a Gumbel draw: added to strengths, it makes the Bradley-Terry model true.
func luck(key ...any) float64 {
	return -math.Log(rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendln(nil, key...)))).ExpFloat64())
}

func TestIntervalsHoldTheTrueRating(t *testing.T) {
	const runs = 60
	elo := []float64{-150, -90, -30, 30, 90, 150}
	pairs := schedule.Style{Players: 2, OwnStarts: true}
	for name, c := range map[string]struct {
		contest
		random int // so many of the bots; the others do the same on a start, from any seat
		boards int // that the game's seeds come to, if they are few
	}{
		"deterministic":   {contest: contest{game: "tron", Options: Options{Style: pairs}}},
		"random":          {contest: contest{game: "tron", Options: Options{Style: pairs}}, random: 6},
		"mixed":           {contest: contest{game: "tron", Options: Options{Style: pairs}}, random: 3},
		"shared starts":   {contest: contest{game: "tron", matches: 60, Options: Options{Style: schedule.Style{Players: 2}}}, random: 2},
		"repeated games":  {contest: contest{game: "tron", matches: 80, Options: Options{Style: pairs}}, boards: 12},
		"tables of three": {contest: contest{game: "bet", Options: Options{Style: schedule.Style{Players: 3, OwnStarts: true}}}, random: 3},
		"each on its own": {contest: contest{game: "maze", matches: 50, Options: Options{Style: schedule.Style{Players: 1}}}, random: 3},
	} {
		t.Run(name, func(t *testing.T) {
			c.bots = "0 1 2 3 4 5"
			held := 0
			for run := range runs {
				r := c.playWith(t, run, func(spec match.Spec) *record.Match {
					start, table := spec.Seed, 0
					if c.boards > 0 {
						start %= uint64(c.boards)
						table = 1<<spec.Seats[0].Position | 1<<spec.Seats[1].Position
					}
					var scores []float64
					for _, seat := range spec.Seats {
						key := []any{run, start, table, seat.Position}
						if seat.Position*5%6 < c.random {
							key = append(key, spec.Index)
						}
						scores = append(scores, elo[seat.Position]*math.Ln10/400+luck(key...))
					}
					return pooltest.Invent(spec, start, scores...)
				})
				for _, row := range r.Rows {
					if truth := elo[row.Label[0]-'0']; row.Low <= truth && truth <= row.High {
						held++
					}
				}
			}
			share := float64(held) / float64(runs*len(elo))
			if t.Log(share); share < 0.90 || share > 0.99 {
				t.Errorf("%.1f%% of the 95%% intervals hold the true rating", 100*share)
			}
		})
	}
}
