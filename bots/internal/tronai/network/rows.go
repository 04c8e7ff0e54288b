package network

import "math"

// block is how many sums are worked out together. Every layer's width is a multiple of it.
const block = 64

// term is a row of a layer, in the low bits, and the leading bits of a float32 to multiply it by.
// A fit keeps hundreds of millions of them.
type term uint32

const rowMask = 1<<12 - 1

func newTerm(row int, factor float32) term {
	return term(math.Float32bits(factor)&^rowMask) | term(row)
}

func (t term) row() int { return int(t & rowMask) }

func (t term) factor() float32 { return math.Float32frombits(uint32(t &^ rowMask)) }

// gather makes sums the total of the terms' rows, each times its factor. A row is as long as sums.
// There must be a term, and the layer must have every term's row: the assembly checks neither.
func (l layer) gather(terms []term, sums []float32) {
	for first := 0; first < len(sums); first += block {
		gatherBlock(l[first:], len(sums), terms, (*[block]float32)(sums[first:]))
	}
}

// scatter adds values to each term's row, times its factor. It asks the same of the terms as gather.
func (l layer) scatter(terms []term, values []float32) {
	for first := 0; first < len(values); first += block {
		scatterBlock(l[first:], len(values), terms, (*[block]float32)(values[first:]))
	}
}

// gatherInGo keeps eight sums at a time in registers. Products are converted before they
// are added, which keeps a processor from fusing the two and rounding otherwise.
func gatherInGo(rows []float32, width int, terms []term, sums *[block]float32) {
	for first := 0; first < block; first += 8 {
		var a, b, c, d, e, f, g, h float32
		for _, t := range terms {
			x, w := t.factor(), (*[8]float32)(rows[t.row()*width+first:])
			a, b, c, d = a+float32(x*w[0]), b+float32(x*w[1]), c+float32(x*w[2]), d+float32(x*w[3])
			e, f, g, h = e+float32(x*w[4]), f+float32(x*w[5]), g+float32(x*w[6]), h+float32(x*w[7])
		}
		*(*[8]float32)(sums[first:]) = [8]float32{a, b, c, d, e, f, g, h}
	}
}

func scatterInGo(rows []float32, width int, terms []term, values *[block]float32) {
	for _, t := range terms {
		x, row := t.factor(), (*[block]float32)(rows[t.row()*width:])
		for i, value := range values {
			row[i] += float32(x * value)
		}
	}
}
