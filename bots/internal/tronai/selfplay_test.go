package tronai

import (
	"bytes"
	"io"
	"math"
	"strings"
	"testing"

	"botmatch/bots/internal/tronai/network"
)

func fitted(t *testing.T) *network.Network {
	t.Helper()
	j, err := network.Decode(fittedWeights)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestFitDependsOnlyOnItsSeed(t *testing.T) {
	fit := func(seed uint64) []byte {
		weights, err := Fit(Course{Seed: seed, Rounds: 1, Matches: 1, Work: 20}, io.Discard)
		if err == nil {
			_, err = network.Decode(weights)
		}
		if err != nil {
			t.Fatal(err)
		}
		return weights
	}
	if first := fit(1); !bytes.Equal(first, fit(1)) || bytes.Equal(first, fit(2)) {
		t.Error("one seed must give the same weights again, and another seed different ones")
	}
}

func TestReviewStopsAtARandomMove(t *testing.T) {
	var s school
	s.review([]lesson{{seat: 1, score: unsearched}, {seat: 0, strayed: true}, {seat: 1}, {seat: 0, score: unsearched}}, 0, 1)
	for i, want := range []float32{1, (1 - hindsight) / 2, 0.5, 0.5} {
		if got := s.samples[i].Chance; math.Abs(float64(got-want)) > 1e-6 {
			t.Errorf("%d from the end, the chance is %v, want %v", i, got, want)
		}
	}
}

// The rooms are larger than any that the network was fitted on. The further the mover has come from its wall, the more it has.
func TestOnALargeBoardMoreRoomScoresMore(t *testing.T) {
	judge := fitted(t)
	for _, side := range []int{60, 150} {
		rim, row := strings.Repeat("#", side+2)+"\n", func(x int, head string) string {
			return "#" + strings.Repeat(" ", x) + head + strings.Repeat(" ", side-1-x) + "#\n"
		}
		half, last := strings.Repeat(row(0, " "), side/2-1), -infinity
		for x := side / 10; x < side/2; x += side / 10 {
			b := loadBoard(t, requestLines(rim+half+row(x, "1")+row(side*3/4, "2")+half+rim), 0)
			var v survey
			newVast(newSurveyor(len(b.cells), len(b.cells))).survey(b, &v)
			score := v.score(judge)
			if score <= last {
				t.Errorf("in a room of %d, %d cells score %d, and fewer scored %d", side, v.own.cells, score, last)
			}
			last = score
		}
	}
}
