package grade

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// swissAbove is the largest class that plays a round robin by default.
const swissAbove = 40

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
	session := &suite.Session{Pool: c.store, Cases: c.Course.Cases, Graded: arguments(works)}
	if err := session.Prepare(ctx); err != nil {
		return err
	}
	t, err := c.openTournament(ctx, works)
	if err != nil {
		return err
	}
	if t != nil {
		defer t.Close()
	}
	c.count(session, t, advanced)
	if err := c.playCases(ctx, session, works); err != nil {
		return err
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

// count reports progress. Which of a tournament's matches are stored shows only as they come.
func (c *Class) count(session *suite.Session, t *tournament.Tournament, advanced func(Progress)) {
	var now Progress
	for job := range session.Jobs {
		if _, stored := c.store.line(job.Spec); stored {
			now.Stored++
		} else {
			now.Left++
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
		return nil
	})
}

// TournamentDir holds the tournament as it may be published, from the end of Play until Close.
func (c *Class) TournamentDir() string { return filepath.Join(c.Out, stateName, "tournament") }

// openTournament returns nil if the suite has none, or too few can play. Its folder
// starts empty, so whatever has changed since the last run, the store alone says what is played already.
func (c *Class) openTournament(ctx context.Context, works []*Work) (*tournament.Tournament, error) {
	rules := c.Course.Tournament
	if rules == nil || len(works) < max(2, rules.Plan.Game.MinPlayers) {
		return nil, nil
	}
	request := tournament.Request{Shared: rules.Shared, Own: rules.Own, SwissAbove: swissAbove, Out: c.TournamentDir()}
	if err := os.RemoveAll(request.Out); err != nil {
		return nil, err
	}
	options, plan, err := request.Settle(len(works))
	if err == nil {
		err = plan.Check(options.Style.Players)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: [tournament]: %w", c.Suite, err)
	}
	bots, err := c.store.Enter(ctx, arguments(works), plan.Conditions, build.Options{KeepBroken: true})
	if err != nil {
		return nil, err
	}
	return tournament.Open(plan, bots, options)
}

// publisher is the pool of the tournament, which it shows only what anyone may see.
type publisher struct {
	pool.Pool
	mu    sync.Mutex
	works map[string]*Work
}

func (p *publisher) Play(ctx context.Context, job pool.Job) (*record.Match, error) {
	m, err := p.Pool.Play(ctx, job)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	for seat, player := range m.Players {
		parts := p.works[player.Label].Parts
		parts[len(parts)-1].note(m, seat)
	}
	p.mu.Unlock()
	return anonymous(m, "")
}

// anonymous shows a match as the bot with this alias may see it, or with "" as anyone may.
func anonymous(m *record.Match, alias string) (*record.Match, error) {
	shown := *m
	if m.Map != "" { // the teacher's folders are nobody's business
		shown.Map = filepath.Base(m.Map)
		shown.Spec.Map.Name = shown.Map
	}
	return shown.Anonymous(func(seat int) bool { return m.Spec.Seats[seat].Label == alias })
}
