package tune

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// variants is how many a step has. They are the first of its bots, and the opponents follow.
const variants = 2

// step is the [schedule.Scheduler] of one step's pairs of matches. Each pair has one start: the
// variants swap seats on it, or else each has the same seats against the same opponent, or plays alone.
type step struct {
	*Tuning
	bots      []build.Bot
	next, end int // indexes
	advanced  func(index int)

	first   *record.Match // of the pair under way
	lead    float64       // the first variant's, summed over the pairs
	conduct [variants]standings.Tally
	clean   bool // no variant was killed in some match
}

func (t *Tuning) playStep(ctx context.Context, p pool.Pool, s *search, advanced func(index int)) (*step, error) {
	labels := [variants]string{"plus", "minus"}
	if !t.variantsMeet() { // one label gives both the same luck
		labels = [variants]string{"tuned", "tuned"}
	}
	first, second := s.variants()
	bots, err := t.enter(ctx, p, labels, first, second)
	if err != nil {
		return nil, err
	}
	_, size := t.steps()
	played := &step{Tuning: t, bots: append(bots, t.Against...), next: s.done() * size, end: (s.done() + 1) * size, advanced: advanced}
	return played, schedule.RunInOrder(ctx, p, played)
}

// enter makes the bot's variants with two sets of values.
func (t *Tuning) enter(ctx context.Context, p pool.Pool, labels [variants]string, first, second []float64) ([]build.Bot, error) {
	bots, err := p.Enter(ctx, []string{"first=" + t.Command(first), "second=" + t.Command(second)}, t.Plan.Conditions, build.Options{})
	for i := range bots {
		bots[i].Label = labels[i]
	}
	return bots, err
}

func (t *Tuning) variantsMeet() bool { return t.Players > 1 && len(t.Against) == 0 }

// Next goes through the seats, then the opponents, then the maps.
func (s *step) Next() (pool.Job, bool) {
	if s.next == s.end {
		return pool.Job{}, false
	}
	index, pair, variant := s.next, s.next/2, s.next%2
	s.next++
	opponents := max(1, len(s.Against))
	sides := [2]int{variant, 1 - variant}
	if len(s.Against) > 0 {
		sides[pair%2], sides[1-pair%2] = variant, variants+pair/2%opponents
	}
	order := make([]int, s.Players)
	for seat := range order {
		order[seat] = sides[seat%2]
	}
	return schedule.Job(s.Plan, index, schedule.SeedAt(s.Plan.Seed, pair), s.Plan.Maps[pair/2/opponents%len(s.Plan.Maps)], s.bots, order), true
}

func (s *step) Observe(m *record.Match) error {
	killed := false
	for seat, p := range m.Players {
		if p.Fault != nil && p.Fault.Kind == match.FaultBuild {
			return fmt.Errorf("%s %s", p.Label, p.Fault.Detail())
		}
		if p.Bot < variants {
			s.conduct[p.Bot].AddConduct(&m.Result, seat)
			killed = killed || p.Fault != nil
		}
	}
	s.clean = s.clean || !killed
	if s.advanced(m.Index); m.Index%2 == 0 {
		s.first = m
		return nil
	}
	if s.Players == 1 {
		lead, _ := fare(slices.Concat(s.first.Players, m.Players), 0)
		s.lead += lead
		return nil
	}
	firstLead, firstMargin := fare(s.first.Players, 0)
	secondLead, secondMargin := fare(m.Players, 1)
	s.lead += (firstLead - secondLead) / 2
	if firstLead == secondLead && !s.variantsMeet() { // or an opponent that always wins, or always loses, would teach nothing
		s.lead += marginWeight * float64(cmp.Compare(firstMargin, secondMargin))
	}
	return nil
}

// marginWeight is what a better margin is worth, where a win in place of a loss is worth 1.
const marginWeight = 0.25

// fare sets each of a bot's seats against each other seat. The lead is from -1 to 1, and the margin is in the game's points.
func fare(table []match.Player, bot int) (lead, margin float64) {
	meetings := 0.0
	for i := range table {
		for j := range table {
			if table[i].Bot == bot && table[j].Bot != bot {
				lead += map[match.Standing]float64{match.Won: 1, match.Lost: -1}[standings.Against(&table[i], &table[j])]
				margin += table[i].Score - table[j].Score
				meetings++
			}
		}
	}
	return lead / meetings, margin / meetings
}
