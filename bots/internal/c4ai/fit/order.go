//go:build fit

package main

import (
	"math"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/boardtest"
	"botmatch/bots/internal/c4ai/solver"
	"botmatch/bots/internal/tuned"
)

const (
	leastNodes = 500    // an easier problem is passed over
	mostNodes  = 60_000 // and a harder one cut short
)

// fitOrder looks for the weights with which the solver searches the fewest nodes.
// It counts whole searches, because an order that is merely right more often can
// cost more: it reaches fewer positions that the table already has.
func fitOrder() []byte {
	table, rng, s := solver.OrderTable(), botkit.NewRand(1), solver.New(0, 0)
	first := make([]float64, len(table.Rows))
	for row, name := range table.Rows {
		first[row] = map[string]float64{"threat": 2, "good-threat": 2, "column-2": 0.5, "column-3": 1, "column-4": 1.5}[name]
	}
	nodes := func(weights []float64, b board.Board, test int) float64 {
		s.Forget()
		s.SetOrder(weights)
		s.Nodes = 0
		s.Bound(b, test, botkit.Effort{Work: mostNodes}.Begin(0))
		return float64(s.Nodes)
	}
	lead := func(a, b []float64) float64 {
		for {
			position, test := boardtest.Random(24+rng.IntN(9), rng), rng.IntN(6)-3
			if ofA := nodes(a, position, test); ofA >= leastNodes {
				return max(-1, min(1, math.Log(nodes(b, position, test)/ofA)))
			}
		}
	}
	schedule := tuned.Evolution{Steps: 12_000, Nudge: 0.25, Rate: 0.006}
	return table.Format(schedule.Evolve(slices.Repeat(first, table.Columns), rng, lead))
}
