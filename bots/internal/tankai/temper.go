package tankai

import (
	_ "embed"
	"math"

	"botmatch/bots/internal/tuned"
	"botmatch/referee/game/tank"
)

// won is the value of a win, and the unit of all others.
const won = 10_000

// temper is how the champion judges positions and guesses.
type temper struct {
	lost        int                 // it weighs more than a win, so that no even gamble is worth taking
	drawn       int                 // a little worse than a level match that goes on
	centreWorth int                 // of each step that the enemy is further out
	leadShares  [tank.Lives + 1]int // how much of a win each lead is, in percent
	waryTrust   int                 // in percent, where an outcome is worse than a draw: a guess may risk a draw, but hardly a life

	aversion  float64 // by how much, in log odds, an unknown enemy is expected to shun harm that a shallow search shows
	priorPull float64 // how firmly that is believed
}

// fittedTemper is written by scripts/fit-tank.
//
//go:embed temper.txt
var fittedTemper string

// temperTable has values in percent of a win. The half lead is the lead, in lives, that is worth half a win.
func temperTable() tuned.Table {
	return tuned.Table{Columns: 1, Rows: []string{"loss", "draw", "centre", "half-lead", "wary-trust", "aversion", "prior-pull"}}
}

func temperOf(w []float64) *temper {
	const percent = won / 100
	t := &temper{lost: -int(w[0] * percent), drawn: -int(w[1] * percent), centreWorth: int(w[2] * percent), waryTrust: int(w[4]), aversion: w[5], priorPull: w[6]}
	for lead := range t.leadShares {
		t.leadShares[lead] = int(math.Round(100 * float64(lead) / (float64(lead) + w[3])))
	}
	return t
}

func loadTemper() *temper { return temperOf(temperTable().Parse(fittedTemper)) }

// worth judges a position without searching.
func (t *temper) worth(n *node) int {
	lead := max(-tank.Lives, min(tank.Lives, n.lead()))
	stake := won
	if lead < 0 {
		stake = t.lost
	}
	switch {
	case n.over && lead == 0:
		return t.drawn
	case n.over:
		return stake
	}
	const radius = tank.Size / 2
	return stake*t.leadShares[abs(lead)]/100 + t.centreWorth*max(-radius, min(radius, n.ground()))
}
