package tournament

import (
	"fmt"
	"strconv"
	"strings"
)

const maxShards = 100_000

// Shard is the K-th of N parts of a schedule, from 1. The zero value is the whole.
type Shard struct {
	K int `json:"k"`
	N int `json:"n"`
}

// ParseShard reads "K/N".
func ParseShard(value string) (Shard, error) {
	first, second, _ := strings.Cut(value, "/")
	k, errK := strconv.Atoi(first)
	n, errN := strconv.Atoi(second)
	if shard := (Shard{k, n}); errK == nil && errN == nil && shard.valid() {
		return shard, nil
	}
	return Shard{}, fmt.Errorf("--shard: %q is not K/N with K from 1 to N, and N at most %d, as in 2/8", value, maxShards)
}

func (s Shard) valid() bool { return 1 <= s.K && s.K <= s.N && s.N <= maxShards }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.first()+1, s.stride()) }

// A shard holds every stride-th place of the schedule, from the first.
func (s Shard) first() int         { return max(s.K, 1) - 1 }
func (s Shard) stride() int        { return max(s.N, 1) }
func (s Shard) size(total int) int { return (total - s.first() + s.stride() - 1) / s.stride() }
