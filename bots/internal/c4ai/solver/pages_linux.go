package solver

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares a large table most of its page faults and TLB misses.
func preferHugePages(buckets [][2]entry) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), len(buckets)*bucketBytes)
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // only advice
}
