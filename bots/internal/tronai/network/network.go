// Package network is the learned part of the Tron champion's evaluation.
//
// Its input is some numbers, of which the first [Leads] are differences between the players, and
// a few of many features. Two hidden layers look at all of it, and say what each lead is worth in
// this position, how sure the sum of them is, and what to add to it. So the log odds keep growing
// with a lead, even on boards larger than any that were fitted. A [Trainer] learns the weights.
//
// Nearly all the time goes to two loops, gather and scatter, which have versions in AVX2.
// Both versions round alike, so a match does not depend on the processor.
package network

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// The sizes of a network's input.
const (
	Numbers  = 128
	Leads    = 30
	Features = 2390
)

// The outputs, after a worth for each lead. The rest of their block is unused.
const (
	logConfidence = Leads + iota
	correction
	outputs
)

const (
	firstHidden  = 2 * block
	secondHidden = block
	version      = 3 // of the stored form

	secondStart = (1 + Numbers + Features) * firstHidden
	thirdStart  = secondStart + (1+firstHidden)*secondHidden
	weightCount = thirdStart + (1+secondHidden)*block
)

// Input describes a position. Begin comes first.
type Input struct {
	leads [Leads]float32
	terms []term
}

// Begin starts the input afresh, from numbers that are usually between -3 and 3. The hidden layers see them squashed to between -1 and 1.
func (in *Input) Begin(numbers *[Numbers]float32) {
	copy(in.leads[:], numbers[:])
	var squashed [Numbers]float32
	for i, x := range numbers {
		squashed[i] = x / (1 + math.Float32frombits(math.Float32bits(x)&^(1<<31)))
	}
	in.terms = termsOf(squashed[:], slices.Grow(in.terms[:0], 1+Numbers)[:1+Numbers])
}

// Add notes an amount, of about 1 at most, of a feature from 0 to below [Features].
func (in *Input) Add(feature int, amount float32) {
	_ = [Features]struct{}{}[feature] // the assembly checks no bounds
	in.terms = append(in.terms, newTerm(1+Numbers+feature, amount))
}

// Network holds the weights of three layers, one after another.
type Network [weightCount]float32

// layer has a row of biases, and then a row of weights for each of its inputs.
type layer []float32

func (n *Network) layers() (first, second, third layer) {
	return n[:secondStart], n[secondStart:thirdStart], n[thirdStart:]
}

// termsOf returns the terms for a layer's biases, and for those of its inputs that are not 0. Room must be able to hold them all.
func termsOf(inputs []float32, room []term) []term {
	room[0] = newTerm(0, 1)
	count := 1
	for i, x := range inputs {
		room[count] = newTerm(1+i, x)
		count += int(min(math.Float32bits(x)<<1, 1)) // with no branch to mispredict
	}
	return room[:count]
}

// rectified is termsOf for the inputs that are above 0.
func rectified(inputs []float32, room []term) []term {
	room[0] = newTerm(0, 1)
	count := 1
	for i, x := range inputs {
		room[count] = newTerm(1+i, x)
		count += positive(x)
	}
	return room[:count]
}

// positive is 1 if x has no minus sign, and otherwise 0.
func positive(x float32) int { return int(^math.Float32bits(x) >> 31) }

// pass is what a network works out for one input.
type pass struct {
	first  [firstHidden]float32
	second [secondHidden]float32
	out    [block]float32

	lead, confidence float32
}

// forward returns the log odds.
func (n *Network) forward(in *Input, p *pass) float32 {
	var room [1 + firstHidden]term
	first, second, third := n.layers()
	first.gather(in.terms, p.first[:])
	second.gather(rectified(p.first[:], room[:]), p.second[:])
	third.gather(rectified(p.second[:], room[:]), p.out[:])
	var lead float32
	for i, worth := range p.out[:Leads] {
		lead += float32(worth * in.leads[i])
	}
	p.lead, p.confidence = lead, float32(math.Exp(float64(p.out[logConfidence])))
	return float32(lead*p.confidence) + p.out[correction]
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
