//go:build !amd64

package network

func accumulate(sums *[block]float32, factors []float32, factorStep int, rows []float32, rowStep, count int) {
	accumulateInGo(sums, factors, factorStep, rows, rowStep, count)
}
