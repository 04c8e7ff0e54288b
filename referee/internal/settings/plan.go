package settings

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/dialect"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/text/escape"
)

// SeedRange keeps a seed exact in JSON readers that have only floating point.
const SeedRange = 1 << 53

// FreshSeed draws a seed that nobody can foresee.
func FreshSeed() uint64 { return rand.Uint64N(SeedRange) }

// Plan is checked settings.
type Plan struct {
	Game      *game.Game
	Own       *engine.Own // nil for a bundled game
	Maps      []game.Map  // at least one, which is the zero Map in a game that is played without
	Options   game.Options
	Seed      uint64
	Matches   int // on each map
	KeepSeats bool
	Jobs      int
	Timed     bool // the user chose the limit for a move, so no dialect's holds
	pool.Conditions
}

// Check reports whether the game starts with this many bots, on every map.
func (p *Plan) Check(players int) error {
	for _, m := range p.Maps {
		if _, err := p.Opening(players, m); err != nil {
			return err
		}
	}
	return nil
}

// Opening returns the first request of a match.
func (p *Plan) Opening(players int, m game.Map) (string, error) {
	setup := game.Setup{Players: players, Seed: p.Seed, Map: m, Options: p.Options}
	if p.Own != nil {
		return p.Own.Opening(setup)
	}
	_, state, err := engine.Start(p.Game.Name, setup)
	if err != nil {
		return "", err
	} else if _, more := state.Next(); !more {
		return "", nil
	}
	return string(state.View()), nil
}

// GameArg is what names the game after --game.
func (p *Plan) GameArg() string {
	if p.Own != nil {
		return p.Own.Arg
	}
	return p.Game.Name
}

// Spec describes one of the plan's matches.
func (p *Plan) Spec(index int, seed uint64, m game.Map, seats []match.Seat) match.Spec {
	spec := match.Spec{Index: index, Game: p.Game.Name, Own: p.Own, Seed: seed, Map: m, Options: p.Options, Seats: seats, Limits: p.Limits}
	spec.Adapt(p.Timed)
	return spec
}

// Admit says why a bot's dialect cannot tell it of the plan's matches among so many players.
func (p *Plan) Admit(bot build.Bot, players int) error {
	if bot.Dialect == "" {
		return nil
	} else if p.Own != nil {
		return fmt.Errorf("%s %w", bot.Label, dialect.Admit(bot.Dialect, p.Own.Arg, nil))
	}
	for _, m := range p.Maps {
		ledger, err := match.NewLedger(p.Spec(0, p.Seed, m, slices.Repeat([]match.Seat{match.NewSeat(0, bot)}, players)), engine.Conversation{})
		if err != nil {
			return err
		}
		if err := ledger.Admit(0); err != nil {
			return fmt.Errorf("%s %w", bot.Label, err)
		}
	}
	return nil
}

// Definition spells, by name, the settings that must be equal for matches to count
// together. [Values.Set] takes each spelling back.
func (p *Plan) Definition() map[string][]string {
	spelled := map[string][]string{}
	for _, s := range Table {
		if s.Reach <= Schedule {
			spelled[s.Name] = s.spell(p)
		}
	}
	return spelled
}

// Command returns the shell command that plays one of the plan's matches again, from
// the folder in which its bots and map were named. It leaves out what is the default.
func (p *Plan) Command(spec match.Spec) string {
	played := *p
	played.Maps, played.Options, played.Seed, played.Limits = []game.Map{spec.Map}, spec.Options, spec.Seed, spec.Limits
	usual := &Plan{Options: game.Options{}}
	words := []string{"referee", "run"}
	for _, s := range Table {
		_ = s.fill(usual, nil) // a default is always good
		values := s.spell(&played)
		isUsual := slices.Equal(values, s.spell(usual)) && (s.Name != "map" || spec.Map == usual.Maps[0]) // a file may have a bundled map's name
		if usual.Game = p.Game; s.Name == "timeout" && p.Timed {
			isUsual = false
		}
		switch {
		case isUsual || s.Reach == Schedule || s.Reach == Machine:
		case s.Type == Switch:
			words = append(words, "--"+s.Name)
		default:
			for _, value := range values {
				words = append(words, "--"+s.Name, value)
			}
		}
	}
	// A bot's seed depends on its label, so the labels are always given.
	for _, seat := range spec.Seats {
		words = append(words, seat.Label+"="+seat.Arg)
	}
	return escape.Shell(words...)
}
