package network

import "golang.org/x/sys/cpu"

func accumulate(sums *[block]float32, factors []float32, factorStep int, rows []float32, rowStep, count int) {
	if cpu.X86.HasAVX2 {
		accumulateInAVX2(sums, &factors[0], factorStep, &rows[0], rowStep, count)
	} else {
		accumulateInGo(sums, factors, factorStep, rows, rowStep, count)
	}
}

// accumulateInAVX2 is accumulateInGo, for a count above 0.
//
//go:noescape
func accumulateInAVX2(sums *[block]float32, factors *float32, factorStep int, rows *float32, rowStep, count int)
