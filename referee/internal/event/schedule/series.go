package schedule

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
)

// SeedAt is the seed of a run's k-th start. It is the run's own for 0, and
// otherwise depends on that and k alone.
func SeedAt(seed uint64, k int) uint64 {
	if k == 0 {
		return seed
	}
	return drawSeed("match\x00%d\x00%d", seed, k)
}

func drawSeed(format string, args ...any) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, format, args...))
	return binary.BigEndian.Uint64(sum[:]) % settings.SeedRange
}

// Table seats the first so many bots, in order.
func Table(bots int) []int {
	table := make([]int, bots)
	for i := range table {
		table[i] = i
	}
	return table
}

// Rotate seats a table with each bot moved on by so many seats, and the last come round to the first.
func Rotate(table []int, by int) []int {
	order := make([]int, len(table))
	for i, bot := range table {
		order[(i+by)%len(table)] = bot
	}
	return order
}

// Job describes one match under a plan. Order gives, for each seat, its bot's position in bots.
func Job(p *settings.Plan, index int, seed uint64, m game.Map, bots []build.Bot, order []int) pool.Job {
	job := pool.Job{Allow: p.Allow}
	var seats []match.Seat
	for _, position := range order {
		seats, job.Bots = append(seats, match.NewSeat(position, bots[position])), append(job.Bots, bots[position])
	}
	job.Spec = p.Spec(index, seed, m, seats)
	return job
}

// Series is a plan's matches among one table of bots, map by map. Seats rotate
// unless they are kept, and a full rotation shares one seed.
type Series struct {
	Plan *settings.Plan
	Bots []build.Bot
}

// Len is the number of matches.
func (s Series) Len() int { return s.Plan.Matches * len(s.Plan.Maps) }

// At gives the match with an index.
func (s Series) At(index int) pool.Job {
	p, table := s.Plan, Table(len(s.Bots))
	turn := index % p.Matches % len(table)
	if p.KeepSeats {
		turn = 0
	}
	return Job(p, index, SeedAt(p.Seed, index-turn), p.Maps[index/p.Matches], s.Bots, Rotate(table, turn))
}
