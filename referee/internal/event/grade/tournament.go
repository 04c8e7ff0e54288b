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
	"botmatch/referee/internal/settings"
)

// swissAbove is the largest class that plays a round robin by default.
const swissAbove = 40

// TournamentDir holds the tournament as it may be published, from the end of Play until Close.
func (c *Class) TournamentDir() string { return filepath.Join(c.Out, stateName, "tournament") }

// settleTournament gives no plan if the suite has no tournament, or too few can play.
func (c *Class) settleTournament(bots int) (options tournament.Options, plan *settings.Plan, err error) {
	rules := c.Course.Tournament
	if rules == nil || bots < max(2, rules.Plan.Game.MinPlayers) {
		return options, nil, nil
	}
	// Its folder starts empty, so whatever has changed since the last run, the store alone says what is played already.
	if err := os.RemoveAll(c.TournamentDir()); err != nil {
		return options, nil, err
	}
	options, plan, err = tournament.Request{Shared: rules.Shared, Own: rules.Own, SwissAbove: swissAbove, Out: c.TournamentDir()}.Settle(bots)
	if err == nil {
		err = plan.Check(options.Style.Players)
	}
	if err != nil {
		return options, nil, fmt.Errorf("%s: [tournament]: %w", c.Suite, err)
	}
	return options, plan, nil
}

// openTournament returns nil if none is to be played.
func (c *Class) openTournament(ctx context.Context, works []*Work) (*tournament.Tournament, error) {
	options, plan, err := c.settleTournament(len(works))
	if plan == nil {
		return nil, err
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
