package tronai

import (
	"bytes"
	"io"
	"testing"

	"botmatch/bots/internal/tronai/network"
)

func fitted(t *testing.T) *judge {
	t.Helper()
	j, err := fittedJudge()
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestFitDependsOnlyOnItsSeed(t *testing.T) {
	fit := func(seed uint64) []byte {
		weights, err := Fit(Course{Seed: seed, Rounds: 1, Growth: 1, Work: 20}, io.Discard)
		if err == nil {
			err = network.Decode(weights, new(judge)[:])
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
	s.review([]lesson{{seat: 1, score: unsearched}, {seat: 0, strayed: true}, {seat: 1}, {seat: 0, score: unsearched}}, 1)
	for i, want := range []float32{1, 0.125, 0.5, 0.5} {
		if got := s.samples[inContact][i].Chance; got != want {
			t.Errorf("%d from the end, the chance is %v, want %v", i, got, want)
		}
	}
}

func TestOnALargeBoardMoreRoomScoresMore(t *testing.T) {
	j, last := fitted(t), -infinity
	for cells := 900; cells <= 1100; cells += 20 {
		room := func(cells int) territory {
			return territory{cells: cells, edges: 4 * cells, fill: cells, held: cells, front: 40}
		}
		score := j.score(&survey{own: room(cells), other: room(2000 - cells), whole: true, dx: 30})
		if score <= last {
			t.Errorf("%d cells score %d, and fewer scored %d", cells, score, last)
		}
		last = score
	}
}
