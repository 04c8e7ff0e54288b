// Package network is the learned part of the Tron champion's evaluation.
//
// The first [Leads] inputs are differences between the players. Two hidden layers look at all
// the inputs, each squashed to between -1 and 1, and say what each lead is worth in this position,
// how sure the sum of them is, and what to add to it. So the log odds keep growing with a lead,
// even on boards larger than any that were fitted. A [Trainer] learns the weights.
//
// Nearly all the time goes to one loop, accumulate, which has a version in AVX2.
// Both versions round alike, so a match does not depend on the processor.
package network

import (
	"encoding/binary"
	"fmt"
	"math"
)

// The sizes of a network's input.
const (
	Inputs = 128
	Leads  = 30
)

// The outputs, after a worth for each lead.
const (
	logConfidence = Leads + iota
	correction
	outputs
)

const (
	firstHidden  = 2 * block
	secondHidden = block
	version      = 2 // of the stored form

	secondStart = (Inputs + 1) * firstHidden
	thirdStart  = secondStart + (firstHidden+1)*secondHidden
	weightCount = thirdStart + (secondHidden+1)*outputs
)

// Input describes a position, in numbers that are usually between -3 and 3.
type Input [Inputs]float32

// Network holds the weights of three layers, one after another.
type Network [weightCount]float32

// layer has a row of weights for each of its inputs, and then a row of biases.
type layer []float32

func (n *Network) layers() (first, second, third layer) {
	return n[:secondStart], n[secondStart:thirdStart], n[thirdStart:]
}

func (l layer) apply(in, out []float32) {
	copy(out, l[len(in)*len(out):])
	addRows(out, in, 1, l, len(out), len(in))
}

// pass is what a network works out for one input.
type pass struct {
	squashed [Inputs]float32
	first    [firstHidden]float32
	second   [secondHidden]float32
	out      [outputs]float32

	lead, confidence float32
}

// forward returns the log odds. Products are converted before they are added,
// which keeps a processor from fusing the two and rounding otherwise.
func (n *Network) forward(in *Input, p *pass) float32 {
	for i, x := range in {
		p.squashed[i] = x / (1 + math.Float32frombits(math.Float32bits(x)&^(1<<31)))
	}
	first, second, third := n.layers()
	first.apply(p.squashed[:], p.first[:])
	rectify(p.first[:])
	second.apply(p.first[:], p.second[:])
	rectify(p.second[:])
	third.apply(p.second[:], p.out[:])
	var lead float32
	for i, worth := range p.out[:Leads] {
		lead += float32(worth * in[i])
	}
	p.lead, p.confidence = lead, float32(math.Exp(float64(p.out[logConfidence])))
	return float32(lead*p.confidence) + p.out[correction]
}

// rectify makes the negative numbers 0, without a branch.
func rectify(xs []float32) {
	for i, x := range xs {
		bits := math.Float32bits(x)
		xs[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// LogOdds judges a position.
func (n *Network) LogOdds(in *Input) float32 {
	var p pass
	return n.forward(in, &p)
}

// Encode returns the stored form: a byte for the version, and the weights in little-endian order.
func (n *Network) Encode() ([]byte, error) {
	return binary.Append([]byte{version}, binary.LittleEndian, n[:])
}

// Decode reads the stored form.
func Decode(data []byte) (*Network, error) {
	n := new(Network)
	if len(data) != 1+binary.Size(n[:]) || data[0] != version {
		return nil, fmt.Errorf("the weights are not a network of version %d", version)
	}
	_, err := binary.Decode(data[1:], binary.LittleEndian, n[:])
	return n, err
}
