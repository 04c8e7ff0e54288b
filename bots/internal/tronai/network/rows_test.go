package network

import (
	"math/rand/v2"
	"testing"
)

func TestEveryProcessorRoundsAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	numbers := make([]float32, 2000)
	for i := range numbers {
		numbers[i] = float32(rng.NormFloat64())
	}
	for factorStep := range 3 {
		got := [block]float32(numbers[1900:])
		want := got
		accumulate(&got, numbers[1800:], factorStep, numbers[1:], 40, 33)
		accumulateInGo(&want, numbers[1800:], factorStep, numbers[1:], 40, 33)
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
