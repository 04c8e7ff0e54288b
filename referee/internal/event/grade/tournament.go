package grade

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// swissAbove is the largest class that plays a round robin by default.
const swissAbove = 40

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
