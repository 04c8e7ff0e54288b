package mazeai

import (
	"fmt"
	"io"
	"math"
	"strings"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game/maze"
)

// reportWork is the champion's effort in the reports, as in scripts/strength.
const reportWork = 2000

// sample is a list of independent measurements.
type sample []float64

func (s sample) String() string { return strata{s}.String() }

// strata is a sample of each kind of board. The kinds are all that there are, so their differences are no error.
type strata []sample

// String gives the mean of the means, and a 95% interval by the normal approximation.
func (all strata) String() string {
	var means, variances float64
	for _, s := range all {
		var sum, squares float64
		for _, x := range s {
			sum, squares = sum+x, squares+x*x
		}
		n := float64(len(s))
		means, variances = means+sum/n, variances+max(0, squares-sum*sum/n)/(n-1)/n
	}
	return fmt.Sprintf("%.1f ± %.1f", means/float64(len(all)), 1.96*math.Sqrt(variances)/float64(len(all)))
}

// ReportCrowds plays the champion among 25 rivals, on so many seeds a kind, and tells its deaths from those that nobody could avoid.
// The fits draw their seeds at random from all 64 bits, so they have not seen these.
func ReportCrowds(out io.Writer, seeds int, mixed bool) {
	const doomLoops = 20 // every line is tried, so the time grows steeply
	fmt.Fprintln(out, "kind\tmatches\tscore\tdies\tof which with no first move\tor no way to live 20 loops")
	row := func(kind string, scores sample, lives []int) {
		var shutIn, doomed int
		for _, life := range lives {
			shutIn, doomed = shutIn+oneIf(life == 0), doomed+oneIf(life > 0 && life < doomLoops)
		}
		fmt.Fprintf(out, "%s\t%d\t%v\t%d\t%d\t%d\n", kind, len(scores), scores, len(lives), shutIn, doomed)
	}
	var allScores sample
	var allLives []int
	for k, kind := range kinds() {
		var scores sample
		var lives []int // for each death, the longest that anybody could have lived
		for i := range seeds {
			seed, seat := uint64(k*seeds+i), 0
			begin := func(own botkit.Player) match {
				var players []botkit.Player
				players, seat = seated(own, maxRivals, mixed, botkit.NewRand(seed))
				return newMatch(kind, "m", usualLoops, seed, players...)
			}
			m := begin(Best(botkit.Effort{Work: reportWork}, botkit.NewRand(seed)))
			outcome := m.playOn(seat)
			if scores = append(scores, outcome.Scores[seat]); !lived(outcome, seat) {
				lives = append(lives, longestLife(begin, seat, doomLoops))
			}
		}
		row(kind, scores, lives)
		allScores, allLives = append(allScores, scores...), append(allLives, lives...)
	}
	row("all", allScores, allLives)
}

// rate is the points a step that a player makes alone.
func rate(kind string, seed uint64, loops int, p botkit.Player) float64 {
	return newMatch(kind, "m", loops, seed, p).playOn(0).Scores[0] / float64(loops)
}

// coinRate is the coins a step that a player eats alone, when it is not shown the gems.
func coinRate(kind string, seed uint64, loops int, p botkit.Player) float64 {
	var last maze.Position
	coins := 0
	rate(kind, seed, loops, func(request protocol.Request) (string, error) {
		for y, row := range request.Lines {
			request.Lines[y] = strings.ReplaceAll(row, string(maze.Gem), string(maze.Floor))
			if x := strings.Index(row, request.Seat); x >= 0 && last.Rows != nil {
				coins += oneIf(last.Rows[y][x] == maze.Coin)
			}
		}
		last.Rows = request.Lines
		return p(request)
	})
	return float64(coins) / float64(loops)
}

// ReportOptimum sets the champion beside the exact best play, on one board of each kind with its gems left out.
func ReportOptimum(out io.Writer) {
	const seed, loops = 1, 200_000
	fmt.Fprintln(out, "kind\tcoins of nearest in 1000 loops\tgain of best in %\tgreatest possible gain in %")
	for _, kind := range kinds() {
		nearest := coinRate(kind, seed, 5*loops, Nearest(botkit.NewRand(seed)))
		best := coinRate(kind, seed, loops, player(hasty(fittedTemper(), seed).choose))
		ceiling := coinCeiling(generated(kind, "m", seed), 1e-3)
		fmt.Fprintf(out, "%s\t%.1f\t%.1f\t%.1f\n", kind, 1000*nearest, 100*(best/nearest-1), 100*(ceiling/nearest-1))
	}
}

// ReportCeiling bounds the gain over [Nearest] under the whole rules, on so many boards a kind, with a seer that follows so many lines.
func ReportCeiling(out io.Writer, boards, width int) {
	const loops, effort = 200_000, 40_000 // the seer's coins times the cells, since each coin is tried on every cell
	fmt.Fprintln(out, "kind\tgain of best in %\tgain of the seer in %")
	var allBest, allSeer strata
	for _, kind := range kinds() {
		var best, seer sample
		for seed := range uint64(boards) {
			nearest := rate(kind, seed, loops, Nearest(botkit.NewRand(seed)))
			own := rate(kind, seed, loops, player(hasty(fittedTemper(), seed).choose))
			land := generated(kind, "m", seed)
			ceiling := pointCeiling(land, own, effort/land.area, width, dice(seed))
			best, seer = append(best, 100*(own/nearest-1)), append(seer, 100*(ceiling/nearest-1))
		}
		fmt.Fprintf(out, "%s\t%v\t%v\n", kind, best, seer)
		allBest, allSeer = append(allBest, best), append(allSeer, seer)
	}
	fmt.Fprintf(out, "all\t%v\t%v\n", allBest, allSeer)
}
