package tronai

import (
	"math"
	"strings"
	"testing"

	"botmatch/bots/internal/botkit"
	"botmatch/referee/game"
)

func TestExposure(t *testing.T) {
	for name, c := range map[string]struct {
		drawing, armor string
		want           int
	}{
		"an open room": {`
			##########
			#1     #2#
			#      ###
			#      ###
			#      ###
			##########`, "0", 0},
		"a corridor": {`
			#############
			#1        #2#
			#############`, "0", 8},
		"a corridor, with armor": {`
			#############
			#1        #2#
			#############`, "1", 2},
		"half of 19, with two ways out among four cells of the rim": {`
			#############
			#1        #2#
			#         ###
			#  ##########
			#############`, "0", 9},
	} {
		b := loadBoard(t, requestLines(c.drawing, "ARMOR "+c.armor+" 0"), 0)
		s := newSurveyor(len(b.cells), len(b.cells))
		if got := s.exposure(b, 0, s.measureAlone(b).fill); got != c.want {
			t.Errorf("%s: %d cells, want %d", name, got, c.want)
		}
	}
}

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
	s := duel{board: b, judge: fitted(t), surveyor: newSurveyor(len(b.cells), len(b.cells)), budget: botkit.Effort{Work: 10_000}.Begin(1), table: make([]entry, tableSize)}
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
