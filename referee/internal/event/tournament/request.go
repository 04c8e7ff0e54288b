package tournament

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
)

// Request is a tournament as the user asked for it, in flags or in a suite.
type Request struct {
	Shared settings.Values // of [settings.Table]
	Own    Values          // of [Settings]

	// SwissAbove, unless it is 0, makes Swiss the default for more bots than this, where
	// they play in twos and the other settings allow it.
	SwissAbove int

	// These are as in [Options]. Warn may be nil.
	Out              string
	Update, ReadOnly bool
	Shard            Shard
	Warn             func(string)
}

// Settle checks the request for so many bots, and gives what [Open] takes. It changes nothing, on disk or in the request.
func (r Request) Settle(bots int) (Options, *settings.Plan, error) {
	o := Options{Out: r.Out, Update: r.Update, ReadOnly: r.ReadOnly, Shard: r.Shard, Warn: r.Warn}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	values := settings.Values{}
	maps.Copy(values, r.Shared)
	g, err := values.Game()
	if err != nil {
		return o, nil, err
	}
	if err := r.Own.Check(); err != nil {
		return o, nil, err
	}
	system := r.systemName(g, bots)
	if err := r.refuseMisfits(system); err != nil {
		return o, nil, err
	}
	if system == schedule.AllPlayAll {
		o.Style, err = r.style(g, bots)
	} else if o.Style, err = r.styleInTwos(g, system); err == nil {
		o.System, o.SeedsFrom, err = r.system(system, bots)
	}
	if err != nil {
		return o, nil, err
	}
	p, err := o.Plan(values, bots)
	return o, p, err
}

func (r Request) style(g *game.Game, bots int) (schedule.Style, error) {
	s := schedule.Style{Gauntlet: r.Own.on("gauntlet"), SelfPlay: r.Own.on("self-play"), OwnStarts: !r.Own.on("shared-starts")}
	usual := g.UsualPlayers
	if !s.SelfPlay || bots > 1 {
		usual = min(usual, bots)
	}
	s.Players = r.Own.number("players", max(g.MinPlayers, min(usual, len(g.Seats))))
	if s.Players < g.MinPlayers || s.Players > len(g.Seats) {
		return s, fmt.Errorf("--players: %s, not %d", seats(g), s.Players)
	}
	return s, s.Check(bots)
}

func (r Request) styleInTwos(g *game.Game, system string) (schedule.Style, error) {
	const instead = "play a round robin, which at such a table stays small in a large field"
	s := schedule.Style{Players: r.Own.number("players", 2), OwnStarts: !r.Own.on("shared-starts")}
	switch {
	case g.MinPlayers > 2 || len(g.Seats) < 2:
		return s, fmt.Errorf("--system %s has bots meet in twos, and %s; %s", system, seats(g), instead)
	case s.Players != 2:
		return s, fmt.Errorf("--system %s has bots meet in twos, and --players is %d; %s", system, s.Players, instead)
	}
	return s, nil
}

func seats(g *game.Game) string {
	if g.MinPlayers == len(g.Seats) {
		return fmt.Sprintf("%s seats %d bots", g.Name, g.MinPlayers)
	}
	return fmt.Sprintf("%s seats %d to %d bots", g.Name, g.MinPlayers, len(g.Seats))
}

// Run plays what is left of the tournament. The bots come from the pool's Enter, with
// their hashes and under the conditions of the plan that [Request.Settle] gives. Unless it
// is nil, advanced is called at the start and after each match; the total may change.
// If play is stopped, the standings so far come with the error.
func (r Request) Run(ctx context.Context, p pool.Pool, bots []build.Bot, advanced func(done, total int)) (*Result, error) {
	o, plan, err := r.Settle(len(bots))
	if err != nil {
		return nil, err
	}
	if err := plan.Check(o.Style.Players); err != nil {
		return nil, err
	}
	t, err := Open(plan, bots, o)
	if err != nil {
		return nil, err
	}
	if o.Out != "" {
		p.Hide(o.Out)
	}
	tell := func() {
		if advanced != nil {
			advanced(t.Progress())
		}
	}
	tell()
	err = t.Play(ctx, p, tell)
	return t.Result(), errors.Join(err, t.Close())
}
