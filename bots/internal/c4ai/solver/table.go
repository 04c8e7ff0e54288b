package solver

import (
	"math/bits"

	"botmatch/bots/internal/c4ai/board"
)

// An entry is one word: from the top, the part of the hash that its bucket's
// index may not tell, then three fields of 7 bits.
type entry uint64

const (
	minIndexBits  = 13 // with the 43 bits in an entry, these make up a whole key
	fieldBits     = 21
	scoreBias     = 32
	storesToGrow  = 32 // a bucket; losing cheap entries costs less than leaving the cache
	hashFactor    = 0x1e3779b97f4a7d << 8
	bucketBytes   = 16
	hugePagesFrom = 4 << 20
)

// unknown says nothing about its position.
const unknown = entry(2 * scoreBias << 7)

func (e entry) lower() int  { return int(e>>14&127) - scoreBias }
func (e entry) upper() int  { return int(e>>7&127) - scoreBias }
func (e entry) effort() int { return int(e & 127) } // the logarithm of the nodes that it took

// table remembers bounds on scores. No two positions are ever confused, since
// the hash is a bijection on keys and all of it is kept.
type table struct {
	buckets      [][2]entry // its capacity is the room to grow
	shift        uint       // takes a hash to its bucket
	startBuckets int
	stores       int // since it was emptied
}

// newTable rounds both sizes down to powers of two.
func newTable(startBytes, maxBytes int) table {
	t := table{buckets: make([][2]entry, bucketsIn(maxBytes)), startBuckets: bucketsIn(startBytes)}
	if maxBytes >= hugePagesFrom {
		preferHugePages(t.buckets)
	}
	t.resize(t.startBuckets)
	return t
}

func bucketsIn(bytes int) int { return 1 << max(bits.Len(uint(bytes/bucketBytes))-1, minIndexBits) }

func (t *table) resize(buckets int) {
	t.buckets, t.shift = t.buckets[:buckets], uint(64-bits.TrailingZeros(uint(buckets)))
}

// empty also takes the table back to its first size.
func (t *table) empty() {
	t.resize(t.startBuckets)
	clear(t.buckets)
	t.stores = 0
}

// hashOf multiplies a 56-bit key by an odd number, leaving the result in the top 56 bits.
func hashOf(key uint64) uint64 { return key * hashFactor }

// hashBoard gives a position and its mirror image one hash.
func hashBoard(b board.Board) uint64 {
	key := b.Key()
	return hashOf(min(key, board.Mirror(key)))
}

// isFor is false of an empty slot, since the fields of an entry are never all 0.
func (e entry) isFor(hash uint64) bool { return (uint64(e)^hash<<minIndexBits)-1 < 1<<fieldBits-1 }

func (t *table) bucket(hash uint64) *[2]entry { return &t.buckets[hash>>(t.shift&63)] }

func (t *table) find(hash uint64) entry {
	bucket := t.bucket(hash)
	found, first, second := unknown, bucket[0], bucket[1]
	if first.isFor(hash) {
		found = first
	}
	if second.isFor(hash) {
		found = second
	}
	return found
}

// store replaces the position's own entry, or else the cheaper one of its bucket.
func (t *table) store(hash uint64, lower, upper, effort int) {
	bucket := t.bucket(hash)
	slot := &bucket[0]
	if !slot.isFor(hash) && (bucket[1].isFor(hash) || bucket[1].effort() < slot.effort()) {
		slot = &bucket[1]
	}
	t.stores++
	*slot = entry(hash<<minIndexBits) | entry((lower+scoreBias)<<14|(upper+scoreBias)<<7|effort)
	if t.stores > storesToGrow*len(t.buckets) && len(t.buckets) < cap(t.buckets) {
		t.grow()
	}
}

// grow doubles the table in place. Waiting for memory is most of what a large one
// costs, so it stays within the processor's cache for as long as it can.
func (t *table) grow() {
	t.resize(2 * len(t.buckets))
	for i := len(t.buckets)/2 - 1; i >= 0; i-- {
		var halves [2][2]entry
		for slot, e := range t.buckets[i] {
			halves[e>>(t.shift+minIndexBits)&1][slot] = e
		}
		copy(t.buckets[2*i:], halves[:])
	}
}
