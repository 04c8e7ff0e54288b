package tronai

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAScoutChartsAsASurveyCellByCellDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := loadBoard(t, drawBoard(t, "        x#!"), rapid.IntRange(0, 1).Draw(t, "mover"))
		var charts []*chart
		for _, l := range []lookout{newScout(b), newVast(newSurveyor(len(b.cells), len(b.cells)))} {
			l.load(b)
			l.survey(b, new(survey))
			charts = append(charts, l.chart(b))
		}
		for _, cell := range charts[0].cells {
			for side := range 2 {
				if got, want := charts[0].reach[side][charts[0].slots[cell]], charts[1].reach[side][cell]; got != want {
					t.Fatalf("side %d has a reach of %d at %v, want %d", side, got, b.point(int(cell)), want)
				}
			}
		}
	})
}

func TestRacesTellApartWhoIsNearerAndByHowMuch(t *testing.T) {
	for merged, all := range map[int]int{1: races, 2: coarseRaces} {
		seen := map[int]bool{}
		for _, reach := range [][2]uint8{{2, 2}, {2, 3}, {3, 2}, {2, 9}, {9, 9}, {2, 0}, {0, 2}, {2, 255}, {255, 0}, {0, 255}} {
			got := race(reach[0], reach[1], merged)
			if seen[got] || got < 0 || got >= all-1 {
				t.Errorf("reach %v is race %d of %d, after %v", reach, got, all, seen)
			}
			seen[got] = true
		}
		for _, reach := range [][2]uint8{{0, 0}, {1, 0}, {0, 1}} {
			if got := race(reach[0], reach[1], merged); got != all-1 {
				t.Errorf("reach %v is race %d, want the last of %d", reach, got, all)
			}
		}
	}
}

// Where the heads share a row, a column or a diagonal, two bearings are as good, and the scores may differ.
func TestReflectionsScoreAlike(t *testing.T) {
	j := fitted(t, nil)
	rapid.Check(t, func(t *rapid.T) {
		rows := drawBoard(t, "          x#@^*!")[1:]
		score := func() int {
			b := loadBoard(t, append([]string{"BOARD"}, rows...), 0)
			if !fitsPlanes(b) {
				t.Skip()
			}
			j.lookout = newScout(b)
			j.lookout.load(b)
			return j.evaluate(b)
		}
		want := score()
		if dx, dy := j.view.dx, j.view.dy; dx == 0 || dy == 0 || dx == dy {
			t.Skip()
		}
		for i := range 7 {
			if i%2 == 0 {
				slices.Reverse(rows)
			} else {
				columns := make([]string, len(rows[0]))
				for _, row := range rows {
					for x, cell := range row {
						columns[x] += string(cell)
					}
				}
				rows = columns
			}
			// The features come in another order, and so round otherwise.
			if got := score(); math.Abs(float64(got-want)) > 10+math.Abs(float64(want))/100 {
				t.Fatalf("scored %d, and %d as\n%s", want, got, strings.Join(rows, "\n"))
			}
		}
	})
}
