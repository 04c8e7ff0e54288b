package standings

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// Repeats finds how much of what was played is new evidence. Deterministic bots on
// one start play one game over and over, which tells no more than playing it once.
// The zero value is ready.
type Repeats struct {
	seen    map[uint64]struct{}
	tables  map[string]*novelty
	Matches int // that only repeat an earlier one
}

// novelty counts the matches of one table on one map.
type novelty struct{ played, distinct int }

// share scales all of a table's matches alike. To drop the copies instead would
// favour whatever happens in many ways over what always happens in one.
func (n *novelty) share() float64 { return float64(n.distinct) / float64(n.played) }

// Add counts matches of one table on one map, which repeat only if they all do
// together. Share says, then or later, what part of that table's matches are distinct.
func (r *Repeats) Add(matches ...*record.Match) (share func() float64) {
	return r.add(matches...).share
}

func (r *Repeats) add(matches ...*record.Match) *novelty {
	if r.seen == nil {
		r.seen, r.tables = map[uint64]struct{}{}, map[string]*novelty{}
	}
	game, forfeit := fnv.New64a(), false
	for _, m := range matches {
		describe(game, m)
		forfeit = forfeit || slices.ContainsFunc(m.Players, func(p match.Player) bool { return !began(m, &p) })
	}
	var bots []int
	for _, p := range matches[0].Players {
		bots = append(bots, p.Bot)
	}
	slices.Sort(bots)
	key := fmt.Sprint(bots, matches[0].Map)
	if r.tables[key] == nil {
		r.tables[key] = new(novelty)
	}
	n := r.tables[key]
	n.played++
	if _, again := r.seen[game.Sum64()]; again && !forfeit { // a bot that cannot begin loses on every start
		r.Matches += len(matches)
	} else {
		n.distinct++
	}
	r.seen[game.Sum64()] = struct{}{}
	return n
}

// began reports whether a bot outlived the turn in which it must have been asked to move.
func began(m *record.Match, p *match.Player) bool {
	return p.Fault == nil || p.Fault.Turn > len(m.Players)
}

func describe(w io.Writer, m *record.Match) {
	fmt.Fprint(w, m.Map, m.Final, m.Turns)
	for i := range m.Players {
		fmt.Fprint(w, m.Players[i].Bot, m.Players[i].Score, " ")
	}
	isMove := false // the moves are the quoted parts of the steps, among times that always differ
	for part := range bytes.SplitSeq(m.RawSteps, []byte{'"'}) {
		if isMove {
			_, _ = w.Write(part)
		}
		isMove = !isMove
	}
}
