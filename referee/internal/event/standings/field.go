package standings

import (
	"maps"
	"slices"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Field rates many bots from their matches, whose order does not matter. A player's
// Bot is its position among the labels.
type Field struct {
	// Adaptive says that results decided who met, which the ratings must allow for.
	Adaptive bool

	labels  []string
	players int // at a table
	tallies []Tally
	starts  map[uint64][]seating // by seed
	repeats Repeats
	played  []bool // by bot: it has begun some match
	anyone  bool   // has played one through
}

// seating is what a rating needs of one match.
type seating struct {
	finishes []finish
	novelty  *novelty
}

// finish is how a bot ended a match.
type finish struct {
	score  float64
	bot    int32
	killed bool
}

// Against ranks one player against another, as a match would. It is void if both were killed.
func Against(p, other *match.Player) match.Standing { return finishOf(p).against(finishOf(other)) }

func finishOf(p *match.Player) finish { return finish{p.Score, int32(p.Bot), p.Fault != nil} }

func (f finish) against(other finish) match.Standing {
	switch {
	case f.killed && other.killed:
		return match.Voided
	case other.killed || !f.killed && f.score > other.score:
		return match.Won
	case f.killed || f.score < other.score:
		return match.Lost
	}
	return match.Drew
}

// NewField takes the number of bots at a table. With 1, those who had the same start are compared.
func NewField(labels []string, players int) *Field {
	return &Field{labels: labels, players: players, tallies: make([]Tally, len(labels)), played: make([]bool, len(labels)), starts: map[uint64][]seating{}}
}

// Add counts a match.
func (f *Field) Add(m *record.Match) {
	s := seating{make([]finish, len(m.Players)), f.repeats.add(m)}
	for seat := range m.Players {
		p := &m.Players[seat]
		s.finishes[seat] = finishOf(p)
		f.anyone = f.anyone || p.Fault == nil || f.players == 1 && began(m, p)
		f.played[p.Bot] = f.played[p.Bot] || began(m, p)
		f.tallies[p.Bot].AddConduct(&m.Result, seat)
		if f.players > 1 {
			f.tallies[p.Bot].AddStanding(m.Standing(seat))
		}
	}
	f.starts[m.Seed] = append(f.starts[m.Seed], s)
}

// pairs tells of each two finishes on a start that can be compared, and the novelty of that.
func (f *Field) pairs(start []seating, each func(a, b finish, novelty float64)) {
	for i, s := range start {
		for j, a := range s.finishes {
			for _, b := range s.finishes[j+1:] {
				each(a, b, s.novelty.share())
			}
		}
		if f.players == 1 {
			for _, other := range start[i+1:] {
				each(s.finishes[0], other.finishes[0], max(s.novelty.share(), other.novelty.share()))
			}
		}
	}
}

// meetings gives each start's pairs, weighted so that a table is worth one match a seat.
func (f *Field) meetings(yield func([]stats.Meeting) bool) {
	opponents := f.players - 1
	if f.players == 1 {
		opponents = len(f.labels) - 1
	}
	var all []stats.Meeting
	for _, seed := range slices.Sorted(maps.Keys(f.starts)) {
		all = all[:0]
		f.pairs(f.starts[seed], func(a, b finish, novelty float64) {
			if a.bot > b.bot {
				a, b = b, a
			}
			if standing := a.against(b); a.bot != b.bot && standing != match.Voided {
				all = append(all, stats.Meeting{A: int(a.bot), B: int(b.bot), Score: float64(standing) / 2, Weight: 1 / float64(opponents), Novelty: novelty})
			}
		})
		if !yield(all) {
			return
		}
	}
}

func (f *Field) crossTable() map[string]map[string]Outcomes {
	met := map[[2]int32][match.Voided]int{}
	for _, start := range f.starts {
		f.pairs(start, func(a, b finish, _ float64) {
			if a.bot > b.bot {
				a, b = b, a
			}
			if standing := a.against(b); standing != match.Voided {
				counts := met[[2]int32{a.bot, b.bot}]
				counts[standing]++
				met[[2]int32{a.bot, b.bot}] = counts
			}
		})
	}
	table := map[string]map[string]Outcomes{}
	for _, label := range f.labels {
		table[label] = map[string]Outcomes{}
	}
	for pair, counts := range met {
		a, b := f.labels[pair[0]], f.labels[pair[1]]
		table[b][a] = Outcomes{counts[match.Lost], counts[match.Drew], counts[match.Won]}
		table[a][b] = Outcomes{counts[match.Won], counts[match.Drew], counts[match.Lost]}
	}
	return table
}

// settled returns the tallies. A bot that played alone has won a start on which it beat all others.
func (f *Field) settled() []Tally {
	if f.players > 1 {
		return f.tallies
	}
	tallies := slices.Clone(f.tallies)
	for _, start := range f.starts {
		for i, s := range start {
			own, standing := s.finishes[0], match.Won
			for j, other := range start {
				if j != i {
					standing = min(standing, own.against(other.finishes[0]))
				}
			}
			if own.killed {
				standing = match.Lost
			}
			tallies[own.bot].AddStanding(standing)
		}
	}
	return tallies
}
