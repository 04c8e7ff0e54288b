// Package network is the learned part of the Tron champion's evaluation.
//
// A position's log odds are its lead, times a confidence, plus a correction. The
// lead is linear in the inputs, so it can be used alone on boards larger than any
// that it was fitted on. The other two come from one hidden layer, which sees each
// input squashed to between -1 and 1. [Network.Fit] learns all three at once.
package network

import (
	"encoding/binary"
	"fmt"
	"math"
)

// The inputs of a network. Only the first Leads count toward the lead.
const (
	Inputs = 56
	Leads  = 28
)

const (
	hidden  = 24
	version = 1 // of the stored form
)

// Input describes a position, in numbers that are usually between -3 and 3.
type Input [Inputs]float32

// Network holds the weights.
type Network struct {
	Lead   [Leads]float32
	Hidden [Inputs + 1][hidden]float32 // by input, and last the bias
	Output [outputs][hidden]float32
}

const (
	logConfidence = iota
	correction
	outputs
)

// pass is what a network works out for one input. Products are converted before
// they are added, which keeps a processor from fusing the two and rounding otherwise.
type pass struct {
	active           [hidden]float32
	lead, confidence float32
	logOdds          float32
}

func squash(x float32) float32 { return x / (1 + math.Float32frombits(math.Float32bits(x)&^(1<<31))) }

// LeadOf is the linear part alone.
func (n *Network) LeadOf(in *Input) (lead float32) {
	for i, weight := range &n.Lead {
		lead += float32(weight * in[i])
	}
	return lead
}

func (n *Network) forward(in *Input, p *pass) {
	p.lead, p.active = n.LeadOf(in), n.Hidden[Inputs]
	var used [Inputs]uint8
	var squashed [Inputs]float32
	count := 0
	for i, x := range in {
		used[count], squashed[count] = uint8(i), squash(x)
		if x != 0 {
			count++
		}
	}
	// Eight sums at a time stay in registers, which halves the time.
	for first := 0; first < hidden; first += 8 {
		sums := (*[8]float32)(p.active[first:])
		a, b, c, d, e, f, g, h := sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]
		for k, i := range used[:count] {
			x, w := squashed[k], (*[8]float32)(n.Hidden[i][first:])
			a, b, c, d = a+float32(x*w[0]), b+float32(x*w[1]), c+float32(x*w[2]), d+float32(x*w[3])
			e, f, g, h = e+float32(x*w[4]), f+float32(x*w[5]), g+float32(x*w[6]), h+float32(x*w[7])
		}
		*sums = [8]float32{a, b, c, d, e, f, g, h}
	}
	var out [outputs]float32
	for j, sum := range &p.active {
		p.active[j] = max(sum, 0)
		out[logConfidence] += float32(p.active[j] * n.Output[logConfidence][j])
		out[correction] += float32(p.active[j] * n.Output[correction][j])
	}
	p.confidence = float32(math.Exp(float64(out[logConfidence])))
	p.logOdds = float32(p.lead*p.confidence) + out[correction]
}

// LogOdds judges a position.
func (n *Network) LogOdds(in *Input) float32 {
	var p pass
	n.forward(in, &p)
	return p.logOdds
}

// Encode returns the stored form: a byte for the version, and the weights in little-endian order.
func Encode(networks []Network) ([]byte, error) {
	return binary.Append([]byte{version}, binary.LittleEndian, networks)
}

// Decode fills the networks from their stored form.
func Decode(data []byte, networks []Network) error {
	if len(data) != 1+binary.Size(networks) || data[0] != version {
		return fmt.Errorf("the weights are not %d networks of version %d", len(networks), version)
	}
	_, err := binary.Decode(data[1:], binary.LittleEndian, networks)
	return err
}
