package network

import "golang.org/x/sys/cpu"

func gatherBlock(rows []float32, width int, terms []term, sums *[block]float32) {
	if cpu.X86.HasAVX2 {
		gatherInAVX2(rows, width, terms, sums)
	} else {
		gatherInGo(rows, width, terms, sums)
	}
}

func scatterBlock(rows []float32, width int, terms []term, values *[block]float32) {
	if cpu.X86.HasAVX2 {
		scatterInAVX2(rows, width, terms, values)
	} else {
		scatterInGo(rows, width, terms, values)
	}
}

//go:noescape
func gatherInAVX2(rows []float32, width int, terms []term, sums *[block]float32)

//go:noescape
func scatterInAVX2(rows []float32, width int, terms []term, values *[block]float32)
