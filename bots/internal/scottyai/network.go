package scottyai

import (
	_ "embed"
	"math"

	"botmatch/bots/internal/tuned"
)

const hiddenUnits = 16

// network gives the log odds that Scotty escapes after a step, from each style of
// Trapper. It is one layer of rectified units.
type network [hiddenUnits]struct {
	inputs [inputCount]float32
	styles [styles]float32
}

// fittedNetwork is written by scripts/fit-scotty.
//
//go:embed network.txt
var fittedNetwork string

// networkTable has a column for each unit. Its rows are the inputs of an outlook, and then the styles.
func networkTable() tuned.Table {
	return tuned.Table{Columns: hiddenUnits, Rows: []string{
		"one", "near", "distance", "first-width", "least-width", "mean-width",
		"on-ladder", "detour", "rung", "ways-down", "ways-along", "one-away", "two-away",
		"exits-0", "forks-0", "linked-forks-0", "approaches-0",
		"exits-1", "forks-1", "linked-forks-1", "approaches-1",
		"exits-2", "forks-2", "linked-forks-2", "approaches-2",
		"baits-exit", "blocks-exit", "blocks-route", "blocks-near", "reads-ahead",
	}}
}

// weights lists them in the order of networkTable.
func (n *network) weights() (list []*float32) {
	for u := range n {
		for i := range n[u].inputs {
			list = append(list, &n[u].inputs[i])
		}
		for s := range n[u].styles {
			list = append(list, &n[u].styles[s])
		}
	}
	return list
}

func loadNetwork() *network {
	n := new(network)
	values := networkTable().Parse(fittedNetwork)
	for i, weight := range n.weights() {
		*weight = float32(values[i])
	}
	return n
}

// activity is the value of each unit. Products are converted before they are added, so that no processor fuses the two.
func (n *network) activity(o *outlook) (units [hiddenUnits]float32) {
	for u := 0; u < hiddenUnits; u += 4 {
		var a, b, c, d float32 // four sums at once stay in registers
		for i, x := range &o.inputs {
			a, b = a+float32(x*n[u].inputs[i]), b+float32(x*n[u+1].inputs[i])
			c, d = c+float32(x*n[u+2].inputs[i]), d+float32(x*n[u+3].inputs[i])
		}
		units[u], units[u+1], units[u+2], units[u+3] = max(a, 0), max(b, 0), max(c, 0), max(d, 0)
	}
	return units
}

// chance is that of an escape from a style.
func (n *network) chance(units *[hiddenUnits]float32, s style) float64 {
	var logOdds float32
	for u, value := range units {
		logOdds += float32(value * n[u].styles[s])
	}
	// Unlike math.Exp, a square root gives the same bits on every processor.
	x := float64(logOdds) / 2
	return 0.5 + float64(0.5*x/math.Sqrt(1+float64(x*x)))
}
