package scottyai

import (
	_ "embed"
	"fmt"
	"math"

	"botmatch/bots/internal/tuned"
)

const hiddenUnits = 32

// layer has a number for each hidden unit.
type layer [hiddenUnits]float32

// network gives the log odds that Scotty escapes after a step, from each style of Trapper. It is one layer of
// rectified units. Every value of every count has weights of its own, so the input takes no multiplying.
type network struct {
	counts [places][levels]layer // a count of 0 adds nothing
	styles [styles]layer
}

// fittedNetwork is written by scripts/fit-scotty.
//
//go:embed network.txt
var fittedNetwork string

// table has a column for each unit, and a row for each of the layers that it returns.
func (n *network) table() (t tuned.Table, rows []*layer) {
	t.Columns = hiddenUnits
	for place, name := range placeNames() {
		for count := 1; count < levels; count++ {
			t.Rows, rows = append(t.Rows, fmt.Sprintf("%s=%d", name, count)), append(rows, &n.counts[place][count])
		}
	}
	for s, name := range [styles]string{"baits-exit", "blocks-exit", "blocks-route", "blocks-near", "reads-ahead"} {
		t.Rows, rows = append(t.Rows, name), append(rows, &n.styles[s])
	}
	return t, rows
}

func loadNetwork() *network {
	n := new(network)
	table, rows := n.table()
	for i, weight := range table.Parse(fittedNetwork) {
		rows[i%len(rows)][i/len(rows)] = float32(weight)
	}
	return n
}

// activity is the value of each unit.
func (n *network) activity(o *outlook) (units layer) {
	var room [places]*layer
	used := 0
	for place, count := range &o.counts {
		room[used] = &n.counts[place][count]
		used += int(min(count, 1))
	}
	for u := 0; u < hiddenUnits; u += 8 {
		var a, b, c, d, e, f, g, h float32 // eight sums at once stay in registers
		for _, row := range room[:used] {
			w := (*[8]float32)(row[u:])
			a, b, c, d, e, f, g, h = a+w[0], b+w[1], c+w[2], d+w[3], e+w[4], f+w[5], g+w[6], h+w[7]
		}
		*(*[8]float32)(units[u:]) = [8]float32{max(a, 0), max(b, 0), max(c, 0), max(d, 0), max(e, 0), max(f, 0), max(g, 0), max(h, 0)}
	}
	return units
}

// chance is that of an escape from a style. Products are converted before they are added, so that no processor fuses the two.
func (n *network) chance(units *layer, s style) float64 {
	var logOdds float32
	for u, value := range units {
		logOdds += float32(value * n.styles[s][u])
	}
	return squash(float64(logOdds) / 2)
}

// squash takes any number to between 0 and 1. Unlike math.Exp, a square root gives the same bits on every processor.
func squash(x float64) float64 { return 0.5 + float64(0.5*x/math.Sqrt(1+float64(x*x))) }
