package classic

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/connect4"
	"botmatch/referee/game/gametest"
)

// TestTraceAddsUp rebuilds the tree from a trace, playing its moves by the referee's own rules.
func TestTraceAddsUp(t *testing.T) {
	const simulations = 300
	for _, algorithm := range []string{"UCT", "PMCGS"} {
		for _, mover := range []string{"R", "Y"} {
			for _, rows := range []string{redWinsIn4, crowded} {
				file := fmt.Sprintf("%s\n%d\n%s\n%s", algorithm, simulations, mover, rows)
				trace := run(t, 1, file, "Verbose")
				if !strings.HasSuffix(trace, "\n"+run(t, 1, file, "Brief")) {
					t.Fatalf("the traced search ends otherwise than the plain one: %.200s", trace)
				}
				a := audit{t: t, lines: strings.Split(trace, "\n"), bounds: algorithm == "UCT"}
				a.setup = game.Setup{Players: 2, Map: game.Map{Name: "f", Text: rows}, Options: game.Options{"first": mover}}
				for range simulations {
					a.simulation()
				}
				a.summary()
				if rows == crowded && a.revisitedEnds == 0 {
					t.Errorf("no walk ended on a finished game in the tree:\n%s", file)
				}
			}
		}
	}
}

type tally struct {
	wi, ni   float64
	children [1 + connect4.Columns]*tally
}

// audit reads a trace, and fails at the first line that is not as it should be.
type audit struct {
	t             *testing.T
	lines         []string
	read          int
	setup         game.Setup
	bounds        bool
	root          tally
	revisitedEnds int
}

func (a *audit) require(ok bool, format string, args ...any) {
	if !ok {
		a.t.Fatalf("line %d, %q: %s", a.read, a.lines[a.read-1], fmt.Sprintf(format, args...))
	}
}

func (a *audit) next(prefix string) string {
	a.read++
	rest, ok := strings.CutPrefix(a.lines[a.read-1], prefix)
	a.require(ok, "want %q", prefix)
	return rest
}

func (a *audit) number(label string, want float64) {
	got, err := strconv.ParseFloat(a.next(label+": "), 64)
	a.require(err == nil && math.Abs(got-want) < 0.00501, "want %v", want)
}

func (a *audit) column(label string) int {
	column, _ := strconv.Atoi(a.next(label + ": "))
	a.require(column >= 1 && column <= connect4.Columns, "want a column")
	return column
}

// values checks a line for each column, and returns those that are best for the mover.
func (a *audit) values(label string, state game.State, value func(column int, sign float64) float64) (best []int) {
	seat, _ := state.Next()
	sign, top := float64(2*seat-1), math.Inf(-1)
	for column := 1; column <= connect4.Columns; column++ {
		if !slices.Contains(legal(state), column) {
			a.next(fmt.Sprintf("%s%d: Null", label, column))
			continue
		}
		want := value(column, sign)
		a.number(fmt.Sprint(label, column), want)
		if sign*want > top+1e-9 {
			best, top = nil, sign*want
		}
		if sign*want > top-1e-9 {
			best = append(best, column)
		}
	}
	return best
}

func legal(state game.State) (columns []int) {
	for _, choice := range state.Choices() {
		columns = append(columns, choice.At.X+1)
	}
	return columns
}

func (a *audit) move(state game.State, allowed []int) int {
	column := a.column("Move selected")
	a.require(slices.Contains(allowed, column) && state.Play(strconv.Itoa(column)) == nil, "want one of %v", allowed)
	return column
}

func (a *audit) simulation() {
	state := gametest.Start(a.t, connect4.Game, a.setup)
	path, added := []*tally{&a.root}, false
	for !added && state.InPlay(0) {
		node, allowed := path[len(path)-1], legal(state)
		a.number("wi", node.wi)
		a.number("ni", node.ni)
		if a.bounds {
			allowed = slices.DeleteFunc(allowed, func(column int) bool { return node.children[column] != nil })
		}
		if len(allowed) == 0 {
			allowed = a.values("V", state, func(column int, sign float64) float64 {
				child := node.children[column]
				return child.wi/child.ni + sign*math.Sqrt2*math.Sqrt(math.Log(node.ni)/child.ni)
			})
		}
		column := a.move(state, allowed)
		added = node.children[column] == nil
		if added {
			a.next("NODE ADDED")
			node.children[column] = &tally{}
		}
		path = append(path, node.children[column])
	}
	if !added {
		a.revisitedEnds++
	}
	for state.InPlay(0) {
		a.move(state, legal(state))
	}
	value := 2*state.Outcome().Scores[1] - 1
	a.number("TERMINAL NODE VALUE", value)
	for _, node := range slices.Backward(path) {
		node.wi, node.ni = node.wi+value, node.ni+1
		a.next("Updated values:")
		a.number("wi", node.wi)
		a.number("ni", node.ni)
	}
}

func (a *audit) summary() {
	best := a.values("Column ", gametest.Start(a.t, connect4.Game, a.setup), func(column int, _ float64) float64 {
		return a.root.children[column].wi / a.root.children[column].ni
	})
	a.require(slices.Contains(best, a.column("FINAL Move selected")), "want one of %v", best)
}
