package tronai

import (
	"math"
	"strings"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
)

// Three of the four cells on the rim are covered, and only one of the four leads on.
func TestATrapIsScoredByItsOdds(t *testing.T) {
	b := loadBoard(t, requestLines(`
		##############################
		#1*          #################
		##############################
		#   ##########################
		##############################
		##2                          #
		##############################`), 0)
	s := duel{board: b, judge: fitted(t, newScout(b)), budget: botkit.Effort{Work: 10_000}.Begin(1), table: make([]entry, tableSize)}
	s.lookout.load(b)
	if got, want := s.try(game.Right, true, 4, 0, 0, -infinity, infinity), 1000*math.Log(3); math.Abs(float64(got)-want) > 10 {
		t.Errorf("a score of %d, want %.0f", got, want)
	}
}

// However great the risk of a long way, a dead end is no better.
func TestSoloPrefersARiskToADeadEnd(t *testing.T) {
	rim := strings.Repeat("#", 106) + "\n"
	drawing := rim + "#   1" + strings.Repeat(" ", 100) + "#\n" + rim + rim + "#2*    " + rim[7:] + rim
	if got := ask(t, best(1, 5000), requestLines(drawing)); got != "RIGHT" {
		t.Errorf("got %s", got)
	}
}

func TestSoloKeepsItsPlanWhenTimeRunsOut(t *testing.T) {
	b := loadBoard(t, requestLines("##########\n# 1      #\n##########\n#2*      #\n##########"), 0)
	s := solo{surveyor: newSurveyor(len(b.cells), len(b.cells))}
	for _, work := range []int{1000, 1} {
		s.budget = botkit.Effort{Work: work}.Begin(1)
		if got := s.choose(b, game.Left); got != game.Right {
			t.Errorf("got %v at work %d", got, work)
		}
	}
}
