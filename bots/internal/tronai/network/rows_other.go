//go:build !amd64

package network

func gatherBlock(rows []float32, width int, terms []term, sums *[block]float32) {
	gatherInGo(rows, width, terms, sums)
}

func scatterBlock(rows []float32, width int, terms []term, values *[block]float32) {
	scatterInGo(rows, width, terms, values)
}
