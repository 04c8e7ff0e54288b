package scottyai

import (
	_ "embed"

	"botmatch/bots/internal/tuned"
)

// temper is the numbers that steer Scotty's search.
type temper struct {
	proving     float64 // the share of his effort that goes to looking for a forced escape
	exploration float64 // how much a step that has been tried little is given the benefit of the doubt
	caution     float64 // and how much it is marked down in the final choice
	foresight   float64 // the share of a simulation's result that the node's best step stands in for
	lapses      float64 // how often a Trapper plays in a style that is not its own
	surprise    float64 // the chance that is allowed for a barrier which no sample of a style places
}

// fittedTemper is written by scripts/fit-scotty.
//
//go:embed temper.txt
var fittedTemper string

func temperTable() tuned.Table {
	return tuned.Table{Columns: 1, Rows: []string{"proving", "exploration", "caution", "foresight", "lapses", "surprise"}}
}

func temperOf(w []float64) temper { return temper{w[0], w[1], w[2], w[3], w[4], w[5]} }

func loadTemper() temper { return temperOf(temperTable().Parse(fittedTemper)) }
