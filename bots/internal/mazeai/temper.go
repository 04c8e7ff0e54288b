package mazeai

import (
	_ "embed"

	"botmatch/bots/internal/tuned"
)

// temper holds the weights of play among rivals.
type temper struct {
	// What makes an item worth a race. The bonuses are shares of the centre's mean distance.
	gemBonus     float32
	denialBonus  float32 // for an item that a rival is heading for
	centrePull   float32 // the cost of an item's own mean distance, since the next race starts from there
	postDiscount float32 // the share of a post's territory that each step of the way there takes off

	slip   float32 // the chance that a rival forgets its habit for one step
	change float32 // the chance in a loop that it takes up another

	life  float32 // the steps of detour that certain death is worth
	doubt float32 // the share by which a risk must exceed the least to count
}

// temperWeights is written by scripts/fit-maze.
//
//go:embed temper.txt
var temperWeights string

func temperTable() tuned.Table {
	return tuned.Table{Columns: 1, Rows: []string{"gem-bonus", "denial-bonus", "centre-pull", "post-discount", "slip", "change", "life", "doubt"}}
}

func newTemper(w []float64) temper {
	return temper{float32(w[0]), float32(w[1]), float32(w[2]), float32(w[3]), float32(w[4]), float32(w[5]), float32(w[6]), float32(w[7])}
}

func fittedTemper() temper { return newTemper(temperTable().Parse(temperWeights)) }
