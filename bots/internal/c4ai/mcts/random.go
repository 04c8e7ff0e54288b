package mcts

import "math/bits"

// dice is Wang Yi's wyrand, a generator that inlines into a rollout. Any value is a good seed.
type dice uint64

func (d *dice) roll() uint32 {
	*d += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*d), uint64(*d)^0xe7037ed1a0b428db)
	return uint32(high ^ low)
}
