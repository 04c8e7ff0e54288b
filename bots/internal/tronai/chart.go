package tronai

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// chart says how far the cells are from the mover, and from the other player, if the opponent stands still.
type chart struct {
	cells    []int32    // all that anybody can reach, and perhaps others
	powerUps []int32    // those of them that hold one, and perhaps others
	slots    []int32    // by cell
	reach    [2][]uint8 // by slot: one more than its steps, as far as a byte counts, or 0 if out of reach
}

func newChart(cells, slots int, slotOf func(cell int) int) chart {
	c := chart{slots: make([]int32, cells), reach: [2][]uint8{make([]uint8, slots), make([]uint8, slots)}}
	for cell := range c.slots {
		c.slots[cell] = int32(slotOf(cell))
	}
	return c
}

// slotOf is where transpose leaves a cell.
func (g *grid) slotOf(cell int) int {
	at := int(g.places[cell])
	return at&^63 | at%8*8 | at%64/8
}

// chart counts the steps of 64 cells at a time, with a word for each binary digit. It counts
// in Gray's code, where a step changes one digit, in all the cells that are not yet reached.
func (s *scout) chart(*board) *chart {
	for side, reach := range s.charted.reach {
		r := &s.claims[side].ripples
		for i, all := range r.within(r.last) {
			digits := [8]uint64{all}
			for steps := range min(r.last, math.MaxUint8-1) {
				digits[bits.TrailingZeros(uint(steps+2))&7] ^= all &^ r.planes[steps*r.words+i]
			}
			for k := len(digits) - 2; k >= 0; k-- {
				digits[k] ^= digits[k+1]
			}
			transpose(&digits)
			slots := (*[64]uint8)(reach[64*i:])
			for k, eight := range &digits {
				binary.LittleEndian.PutUint64(slots[8*k:], eight)
			}
		}
	}
	return &s.charted
}

// transpose takes bit j of each byte of word k to bit k of that byte of word j.
func transpose(w *[8]uint64) {
	swap := func(low, high uint64, shift uint, mask uint64) (uint64, uint64) {
		differ := (low>>shift ^ high) & mask
		return low ^ differ<<shift, high ^ differ
	}
	for k := range 4 {
		w[k], w[k+4] = swap(w[k], w[k+4], 4, 0x0f0f0f0f0f0f0f0f)
	}
	for k := range 4 {
		k += k & 2
		w[k&7], w[(k+2)&7] = swap(w[k&7], w[(k+2)&7], 2, 0x3333333333333333)
	}
	for k := range 4 {
		w[2*k], w[2*k+1] = swap(w[2*k], w[2*k+1], 1, 0x5555555555555555)
	}
}

func (s *vast) chart(b *board) *chart {
	c := &s.charted
	c.cells = append(append(c.cells[:0], s.waves[0].reached()...), s.waves[1].reached()...)
	c.powerUps = c.cells
	for side, reach := range c.reach {
		clear(reach)
		seat := b.mover ^ side
		for _, cell := range c.cells {
			if steps := s.steps[seat][cell]; steps > 0 {
				reach[cell] = uint8(min(steps+1, math.MaxUint8))
			}
		}
		reach[b.heads[seat]] = 1
	}
	return c
}
