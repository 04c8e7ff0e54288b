package network

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryProcessorRoundsAlike(t *testing.T) {
	const rows, width = 40, 2 * block
	rng := rand.New(rand.NewPCG(7, 8))
	weights, terms := make([]float32, rows*width), make([]term, 33)
	for i := range weights {
		weights[i] = float32(rng.NormFloat64())
	}
	for i := range terms {
		terms[i] = newTerm(rng.IntN(rows), float32(rng.NormFloat64()))
	}
	var got, want [block]float32
	gatherBlock(weights[block:], width, terms, &got)
	gatherInGo(weights[block:], width, terms, &want)
	if got != want {
		t.Errorf("gathered %v, want %v", got, want)
	}
	other := slices.Clone(weights)
	scatterBlock(weights[block:], width, terms, &got)
	scatterInGo(other[block:], width, terms, &got)
	if !slices.Equal(weights, other) {
		t.Error("scattering gave other weights")
	}
}
