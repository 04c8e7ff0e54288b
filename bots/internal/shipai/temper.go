package shipai

import (
	_ "embed"

	"botmatch/bots/internal/tuned"
)

// temper is how the champion weighs what it does not know.
type temper struct {
	caution  float64 // the factor on what a crash costs, since a risk is only an estimate
	fade     float64 // the factor on a risk for each turn that it is off, since the ship will know more by then
	evidence float64 // strays from a leaning that a pilot is credited with before any is seen
}

// fittedTemper is written by scripts/fit-spaceships.
//
//go:embed temper.txt
var fittedTemper string

func temperTable() tuned.Table {
	return tuned.Table{Columns: 1, Rows: []string{"caution", "fade", "evidence"}}
}

func temperOf(w []float64) temper { return temper{w[0], w[1], w[2]} }

func loadTemper() temper { return temperOf(temperTable().Parse(fittedTemper)) }
