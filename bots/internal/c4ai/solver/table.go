package solver

import "math/bits"

// An entry is one word: from the top, the part of the hash that its bucket's
// index may not tell, then four fields of 6, 6, 3 and 6 bits.
type entry uint64

const (
	minIndexBits  = 13 // with the 43 bits in an entry, these make up a whole key
	fieldBits     = 21
	scoreBias     = 32
	noColumn      = 7
	bucketBytes   = 16
	hugePagesFrom = 4 << 20
)

// unknown says nothing about its position.
const unknown = entry(63<<9 | noColumn<<6)

func (e entry) lower() int  { return int(e>>15&63) - scoreBias }
func (e entry) upper() int  { return int(e>>9&63) - scoreBias }
func (e entry) column() int { return int(e >> 6 & 7) }
func (e entry) effort() int { return int(e & 63) } // the logarithm of the nodes that it took

// table remembers bounds on scores. No two positions are ever confused, since
// the hash is a bijection on keys and all of it is kept.
type table struct {
	buckets    [][2]entry
	shift      uint // takes a hash to its bucket
	maxBuckets int
	used       int
}

// newTable rounds both sizes down to powers of two.
func newTable(startBytes, maxBytes int) table {
	indexBits := max(bits.Len(uint(startBytes/bucketBytes))-1, minIndexBits)
	return table{buckets: newBuckets(1 << indexBits), shift: uint(64 - indexBits), maxBuckets: maxBytes / bucketBytes}
}

func newBuckets(n int) [][2]entry {
	buckets := make([][2]entry, n)
	if n*bucketBytes >= hugePagesFrom {
		preferHugePages(buckets)
	}
	return buckets
}

// hashOf multiplies a 56-bit key by an odd number, leaving the result in the top 56 bits.
func hashOf(key uint64) uint64 { return key * (0x9e3779b97f4a7d << 8) }

func (e entry) isFor(hash uint64) bool {
	return (uint64(e)^hash<<minIndexBits)>>fieldBits == 0 && e != 0
}

func (t *table) bucket(hash uint64) *[2]entry { return &t.buckets[hash>>(t.shift&63)] }

func find(bucket [2]entry, hash uint64) entry {
	found := unknown
	if bucket[0].isFor(hash) {
		found = bucket[0]
	}
	if bucket[1].isFor(hash) {
		found = bucket[1]
	}
	return found
}

// store replaces the position's own entry, or else the cheaper one of its bucket.
func (t *table) store(hash uint64, lower, upper, column, effort int) {
	bucket := t.bucket(hash)
	slot := &bucket[0]
	if !slot.isFor(hash) && (bucket[1].isFor(hash) || bucket[1].effort() < slot.effort()) {
		slot = &bucket[1]
	}
	if *slot == 0 {
		t.used++
	}
	*slot = entry(hash<<minIndexBits) | entry((lower+scoreBias)<<15|(upper+scoreBias)<<9|column<<6|effort)
	if t.used > len(t.buckets) && 2*len(t.buckets) <= t.maxBuckets {
		t.grow()
	}
}

// grow doubles the table. A small one stays in the processor's cache, so easy
// positions are solved faster if it starts small.
func (t *table) grow() {
	grown := newBuckets(2 * len(t.buckets))
	t.shift--
	for i, bucket := range t.buckets {
		for slot, e := range bucket {
			if e != 0 {
				nextBit := int(e >> (t.shift + minIndexBits) & 1)
				grown[2*i+nextBit][slot] = e
			}
		}
	}
	t.buckets = grown
}
