// Package compare plays two bots against each other until a sequential test
// knows whether the new one is stronger.
package compare

import (
	"context"
	"errors"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

const (
	// hopelessPairs is how many void pairs, with no other, end a test.
	hopelessPairs = 10

	// sameBotPatience multiplies the lower bound where the bots have the same
	// files and the question is only whether one is worse. That can be rejected
	// only by chance, or by a difference outside those files.
	sameBotPatience = 5
)

// The bots' positions.
const (
	newBot = iota
	oldBot
)

// Test is a question about two bots.
type Test struct {
	stats.SPRT
	Plan       *plan.Plan
	Bots       []build.Bot // new and old, with their hashes
	Players    int         // at a table
	MaxMatches int
}

// VaryStarts makes the start depend on the seed, unless the settings say which to use.
func VaryStarts(g *game.Game, s *plan.Settings) {
	if len(s.Maps) > 0 {
		return
	}
	if g.VariedMap != "" {
		s.Maps = []string{g.VariedMap}
	}
	for key, value := range g.VariedOptions {
		s.Set = slices.Insert(s.Set, 0, key+"="+value) // the user's own come later, and win
	}
}

// specs yields pairs of matches from one start. The bots take the seats in
// turn, and swap them for the second match.
func (t *Test) specs(yield func(match.Spec) bool) {
	order := make([]int, t.Players)
	for index := range t.MaxMatches &^ 1 {
		for seat := range order {
			order[seat] = (seat + index) % 2
		}
		if !yield(t.Plan.Spec(index, t.Plan.SeedAt(index&^1), t.Plan.Maps[index/2%len(t.Plan.Maps)], t.Bots, order)) {
			return
		}
	}
}

var errDecided = errors.New("the test has decided")

// Run plays until there is a verdict, and tells advanced of each pair. Pairs
// count in the order of the schedule, since quick matches are not a fair sample.
// With an error, the result is that of the pairs so far.
func (t *Test) Run(ctx context.Context, pool tournament.Pool, advanced func(*Result)) (*Result, error) {
	r := t.newResult()
	early := map[int]*record.Match{}
	err := pool(ctx, t.specs, func(m *record.Match) error {
		for early[m.Index] = m; early[r.Matches] != nil && early[r.Matches+1] != nil; {
			first, second := early[r.Matches], early[r.Matches+1]
			delete(early, first.Index)
			delete(early, second.Index)
			if err := r.addPair(first, second); err != nil {
				return err
			}
			if advanced(r); r.decide() {
				return errDecided
			}
		}
		return nil
	})
	if errors.Is(err, errDecided) {
		err = nil
	}
	r.finish()
	return r, err
}

func (t *Test) newResult() *Result {
	r := &Result{
		Format: 1, Verdict: Inconclusive, Game: t.Plan.Game.Name, Seed: t.Plan.Seed, Pairs: make(stats.Counts, 5),
		New: Side{Label: t.Bots[newBot].Label}, Old: Side{Label: t.Bots[oldBot].Label}, Elo0: t.Elo0, Elo1: t.Elo1, test: t,
	}
	if r.LLRLower, r.LLRUpper = t.Bounds(); t.Elo1 <= 0 && t.Bots[newBot].IsCopyOf(t.Bots[oldBot]) {
		r.LLRLower *= sameBotPatience
	}
	return r
}

func (r *Result) addPair(first, second *record.Match) error {
	r.Matches += 2
	for _, m := range []*record.Match{first, second} {
		r.repeats.Add(m)
		for i := range m.Players {
			p := &m.Players[i]
			if p.Fault != nil && p.Fault.Kind == match.FaultBuild {
				return errors.New(p.Label + " " + strings.TrimSpace(p.Fault.Detail))
			}
			[]*Side{newBot: &r.New, oldBot: &r.Old}[p.Bot].add(m.Index, p)
		}
	}
	tables := [][]match.Player{first.Players, second.Players}
	if r.test.Players == 1 { // each played alone, so the two scores decide both matches
		both := slices.Concat(first.Players, second.Players)
		tables = [][]match.Player{both, both}
	}
	a, b := standing(tables[0]), standing(tables[1])
	r.standings[a]++
	r.standings[b]++
	if a != match.Voided && b != match.Voided {
		r.Pairs[a+b]++
		r.LLR = r.test.LLR(r.Pairs)
	}
	return nil
}

// standing is the new bot's: it wins if its seats beat the old bot's more often than they lose to them.
func standing(table []match.Player) match.Standing {
	var count [match.Voided + 1]int
	for i := range table {
		for j := range table {
			if table[i].Bot == newBot && table[j].Bot == oldBot {
				count[tournament.Against(&table[i], &table[j])]++
			}
		}
	}
	switch {
	case count[match.Won] > count[match.Lost]:
		return match.Won
	case count[match.Won] < count[match.Lost]:
		return match.Lost
	case count[match.Won]+count[match.Drew] > 0:
		return match.Drew
	}
	return match.Voided
}

// decide reports whether the test is over.
func (r *Result) decide() bool {
	switch {
	case r.LLR >= r.LLRUpper:
		r.Verdict = Accepted
	case r.LLR <= r.LLRLower:
		r.Verdict = Rejected
	}
	return r.Verdict != Inconclusive || r.hopeless()
}

func (r *Result) hopeless() bool { return r.Matches >= 2*hopelessPairs && slices.Max(r.Pairs) == 0 }
