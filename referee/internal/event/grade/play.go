package grade

import (
	"context"
	"path/filepath"
	"slices"

	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// Progress counts a run's matches. Left falls without a rise in Played when one turns out to be stored.
type Progress struct{ Played, Stored, Left int }

// Play plays what is not stored, and gives each work its parts. It calls advanced at the start and after each match.
func (c *Class) Play(ctx context.Context, p pool.Pool, advanced func(Progress)) (err error) {
	if c.store, err = openStore(filepath.Join(c.Out, stateName, record.LogName), p, c.Course.Plans()); err != nil {
		return err
	}
	for _, w := range c.Works {
		w.Parts = c.Parts()
	}
	works := c.playing()
	if len(works) == 0 {
		return nil
	}
	sessions, err := c.prepareCases(ctx, works)
	if err != nil {
		return err
	}
	t, err := c.openTournament(ctx, works)
	if err != nil {
		return err
	}
	if t != nil {
		defer t.Close()
	}
	c.count(sessions, t, advanced)
	for _, session := range sessions {
		if err := c.playCases(ctx, session, works); err != nil {
			return err
		}
	}
	c.compareMoves()
	if t != nil {
		if err := t.Play(ctx, &publisher{Pool: c.store, works: byAlias(works)}, func() {}); err != nil {
			return err
		}
		c.Ranking = t.Result()
	}
	c.shareRankPoints(works)
	return nil
}

// prepareCases puts the withheld cases last, so that a bot which can keep a file cannot tell of them in a match that is shown.
func (c *Class) prepareCases(ctx context.Context, works []*Work) (sessions []*suite.Session, err error) {
	for _, withheld := range []bool{false, true} {
		cases := slices.DeleteFunc(slices.Clone(c.Course.Cases), func(one *suite.Case) bool { return one.Withheld != withheld })
		session := &suite.Session{Pool: c.store, Cases: cases, Graded: arguments(works)}
		if err := session.Prepare(ctx); err != nil {
			return nil, err
		}
		sessions = append(sessions, session)
	}
	return sessions, nil
}

// count reports progress. Which of a tournament's matches are stored shows only as they come.
func (c *Class) count(sessions []*suite.Session, t *tournament.Tournament, advanced func(Progress)) {
	var now Progress
	for _, session := range sessions {
		for job := range session.Jobs {
			if _, stored := c.store.line(job.Spec); stored {
				now.Stored++
			} else {
				now.Left++
			}
		}
	}
	foreseen := now.Stored
	if t != nil {
		_, total := t.Progress()
		now.Left += total
	}
	advanced(now)
	c.store.played = func(stored bool) {
		switch {
		case !stored:
			now.Played++
		case foreseen > 0:
			foreseen--
			return
		default:
			now.Stored++
		}
		now.Left = max(0, now.Left-1)
		advanced(now)
	}
}

func byAlias(works []*Work) map[string]*Work {
	found := map[string]*Work{}
	for _, w := range works {
		found[w.Alias] = w
	}
	return found
}

func (c *Class) playCases(ctx context.Context, session *suite.Session, works []*Work) error {
	found := byAlias(works)
	partOf := func(o *suite.Outcome) *Part { return found[o.Bot].Parts[slices.Index(c.Course.Cases, o.Case)] }
	session.Observe = func(o *suite.Outcome, m *record.Match) error {
		partOf(o).note(m, m.SeatOf(0))
		return found[o.Bot].moves.add(m)
	}
	return session.Play(ctx, func(o *suite.Outcome) error {
		part := partOf(o)
		part.Tally, part.Failures, part.Points = o.Tally, o.Failures, round(o.Points())
		if len(o.Case.Bots) == 1 && o.Failures == nil { // it has lost nothing, so one sample is enough
			part.Examples = part.Examples[:min(1, len(part.Examples))]
		}
		return nil
	})
}
