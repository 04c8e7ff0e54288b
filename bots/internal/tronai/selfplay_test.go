package tronai

import (
	"bytes"
	"io"
	"math"
	"runtime"
	"strings"
	"testing"

	"botmatch/bots/internal/tronai/network"
)

func fitted(t *testing.T, l lookout) judge {
	t.Helper()
	weights, err := network.Decode(fittedWeights)
	if err != nil {
		t.Fatal(err)
	}
	return judge{lookout: l, network: weights}
}

func TestFitDependsOnlyOnItsSeed(t *testing.T) {
	fit := func(seed uint64, cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		weights, err := Fit(Course{Seed: seed, Rounds: 3, Matches: 3, Work: 20}, io.Discard)
		if err == nil {
			_, err = network.Decode(weights)
		}
		if err != nil {
			t.Fatal(err)
		}
		return weights
	}
	if first := fit(1, 1); !bytes.Equal(first, fit(1, 4)) || bytes.Equal(first, fit(2, 1)) {
		t.Error("one seed must give the same weights on any number of cores, and another seed different ones")
	}
}

func TestFitLearnsFromItsMatches(t *testing.T) {
	learn := func(work int) []byte {
		weights, err := Fit(Course{Seed: 1, Rounds: 2, Matches: 2, Work: work}, io.Discard)
		if err != nil {
			t.Fatal(err)
		}
		return weights
	}
	if bytes.Equal(learn(20), learn(40)) {
		t.Error("other matches gave the same weights")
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
	for _, side := range []int{60, 150} {
		rim, row := strings.Repeat("#", side+2)+"\n", func(x int, head string) string {
			return "#" + strings.Repeat(" ", x) + head + strings.Repeat(" ", side-1-x) + "#\n"
		}
		half, last := strings.Repeat(row(0, " "), side/2-1), -infinity
		for x := side / 10; x < side/2; x += side / 10 {
			b := loadBoard(t, requestLines(rim+half+row(x, "1")+row(side*3/4, "2")+half+rim), 0)
			j := fitted(t, newVast(newSurveyor(len(b.cells), len(b.cells))))
			score := j.evaluate(b)
			if score <= last {
				t.Errorf("in a room of %d, %d cells score %d, and fewer scored %d", side, j.view.own.cells, score, last)
			}
			last = score
		}
	}
}
