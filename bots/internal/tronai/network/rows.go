package network

// block is how many sums are worked out together. Every layer's width is a multiple of it.
const block = 32

// addRows adds to sums a number of rows, each times its factor. Row k begins
// at rows[k*rowStep], and its factor is factors[k*factorStep].
func addRows(sums, factors []float32, factorStep int, rows []float32, rowStep, count int) {
	_, _ = factors[(count-1)*factorStep], rows[(count-1)*rowStep+len(sums)-1] // the assembly checks no bounds
	for first := 0; first < len(sums); first += block {
		accumulate((*[block]float32)(sums[first:]), factors, factorStep, rows[first:], rowStep, count)
	}
}

// accumulateInGo is addRows for one block. Eight sums at a time stay in registers.
func accumulateInGo(sums *[block]float32, factors []float32, factorStep int, rows []float32, rowStep, count int) {
	for first := 0; first < block; first += 8 {
		s := (*[8]float32)(sums[first:])
		a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for k := range count {
			x, w := factors[k*factorStep], (*[8]float32)(rows[k*rowStep+first:])
			a, b, c, d = a+float32(x*w[0]), b+float32(x*w[1]), c+float32(x*w[2]), d+float32(x*w[3])
			e, f, g, h = e+float32(x*w[4]), f+float32(x*w[5]), g+float32(x*w[6]), h+float32(x*w[7])
		}
		*s = [8]float32{a, b, c, d, e, f, g, h}
	}
}
