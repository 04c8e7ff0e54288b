package shipai

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
	"botmatch/referee/game/spaceships"
)

var (
	tables       = flag.String("tables", "bc,cbc,bbc", "the tables of TestBestIsNearTheOptimum, at which every circler must fly the same way")
	tableMatches = flag.Int("table-matches", 2, "how many matches it plays at each")
)

// mostLaps is the highest score of any course from a start that meets none of the circlers, found by trying
// them all. The circlers must not meet each other. Cells beyond the reach are left out.
func mostLaps(ship spaceships.Ship, circlers []spaceships.Ship, turns, reach int) float64 {
	side := 2*reach + 1
	index := func(at game.Point) int { return (at.Y+reach)*side + at.X + reach }
	type jump struct {
		from, to int
		gain     float64
	}
	var jumps []jump
	for i := range side * side {
		from := game.Point{X: i%side - reach, Y: i/side - reach}
		for move := range knight {
			if to := landing(from, move); max(to.X, -to.X, to.Y, -to.Y) <= reach && !spaceships.InSun(to) {
				jumps = append(jumps, jump{i, index(to), float64(ship.Direction) * spaceships.Angle(from, to)})
			}
		}
	}
	never := slices.Repeat([]float64{math.Inf(-1)}, side*side)
	angles, next := slices.Clone(never), slices.Clone(never)
	angles[index(ship.At)], circlers = 0, slices.Clone(circlers)
	for range turns {
		copy(next, never)
		for _, j := range jumps {
			if angle := angles[j.from] + j.gain; angle > next[j.to] {
				next[j.to] = angle
			}
		}
		for i, c := range circlers {
			circlers[i].At = landing(c.At, newSite(c.At, c.Direction, nil).circle.first())
			next[index(circlers[i].At)] = math.Inf(-1)
		}
		angles, next = next, angles
	}
	return slices.Max(angles) / (2 * math.Pi)
}

// sample is a list of scores.
type sample []float64

func (s sample) mean() (mean float64) {
	for _, x := range s {
		mean += x / float64(len(s))
	}
	return mean
}

func (s sample) String() string {
	squares, n := 0.0, float64(len(s))
	for _, x := range s {
		squares += (x - s.mean()) * (x - s.mean())
	}
	return fmt.Sprintf("%.3f ± %.3f", s.mean(), 1.96*math.Sqrt(squares/max(n-1, 1)/n))
}

// sit plays a table with best for each b and circle for each c. It returns their mean scores, and the
// mean of what each b could score if the other b's were not there. It is not ok if a circler crashed.
func sit(t *testing.T, table string, seed uint64) (champions, optimum, circlers float64, ok bool) {
	setup := game.Setup{Seed: seed, Players: len(table)}
	start, err := spaceships.Parse(gametest.Lines(gametest.Start(t, spaceships.Game, setup)))
	if err != nil {
		t.Fatal(err)
	}
	var players []botkit.Player
	var blind []spaceships.Ship
	for seat, letter := range table {
		if letter == 'c' {
			players, blind = append(players, Circle()), append(blind, start.Ships[seat])
		} else {
			players = append(players, Best(botkit.NewRand(seed<<8+uint64(seat)), botkit.Effort{Work: 100}))
		}
	}
	outcome, b, c := arena.Play(t, spaceships.Game, setup, players...), float64(strings.Count(table, "b")), float64(len(blind))
	for seat, letter := range table {
		switch {
		case letter == 'b':
			champions += outcome.Scores[seat] / b
			optimum += mostLaps(start.Ships[seat], blind, start.Turns, 20) / b
		case outcome.Stats[seat]["crashed"] == true:
			return 0, 0, 0, false
		default:
			circlers += outcome.Scores[seat] / c
		}
	}
	return champions, optimum, circlers, true
}

// Seat 2 always flies against seats 1 and 3. A lone b must come within a tenth of a lap of the optimum. Copies get more slack, being in each other's way.
func TestBestIsNearTheOptimum(t *testing.T) {
	if testing.Short() {
		t.Skip("plays long matches")
	}
	for _, table := range strings.Split(*tables, ",") {
		var champions, optimum, circlers sample
		for seed := uint64(1); len(champions) < *tableMatches; seed++ {
			if b, most, c, ok := sit(t, table, seed); ok {
				champions, optimum, circlers = append(champions, b), append(optimum, most), append(circlers, c)
			}
		}
		t.Logf("%s: best %v, at most %v, circle %v", table, champions, optimum, circlers)
		slack := 0.1 + 0.3*float64(strings.Count(table, "b")-1)
		if gap := optimum.mean() - champions.mean(); gap < -1e-9 || gap > slack || optimum.mean() > circlers.mean()-1 {
			t.Errorf("%s: best is not just below an optimum that is well below circle", table)
		}
	}
}

// The starts are a quarter of the ring of a table of up to 8.
func TestCircleAndBestFlyTheOptimumAlone(t *testing.T) {
	for _, at := range []game.Point{{X: 0, Y: 8}, {X: 1, Y: 7}, {X: 3, Y: 7}, {X: 4, Y: 6}, {X: 5, Y: 5}, {X: 6, Y: 4}, {X: 7, Y: 3}, {X: 7, Y: 1}} {
		most := mostLaps(spaceships.Ship{At: at, Direction: -1}, nil, 500, 12)
		for name, bot := range map[string]maker{"circle": circle, "best": best} {
			if got, _ := race(t, 1, game.Options{"ships": fmt.Sprint(at.X, at.Y, -1)}, bot, nil, 0); math.Abs(got-most) > 1e-9 {
				t.Errorf("from %v, %s scores %.6f of a possible %.6f", at, name, got, most)
			}
		}
		t.Logf("from %v, the optimum is %.6f", at, most)
	}
}

func TestTopSpeedIsTheFastestOrbits(t *testing.T) {
	ship := spaceships.Ship{At: game.Point{X: 3, Y: 3}, Direction: 1}
	if got := 2 * math.Pi * mostLaps(ship, nil, 10*orbitTurns, 12) / (10 * orbitTurns); math.Abs(got-topSpeed) > 1e-9 {
		t.Errorf("got %v radians a turn, want %v", got, topSpeed)
	}
}
