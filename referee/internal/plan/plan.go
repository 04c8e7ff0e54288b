package plan

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"iter"
	"math/rand/v2"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/match"
)

// seedRange keeps a seed exact in JSON readers that have only floating point.
const seedRange = 1 << 53

// Plan is checked settings.
type Plan struct {
	Game      *game.Game
	Maps      []game.Map // at least one, which is the zero Map in a game that is played without
	Options   game.Options
	Seed      uint64
	Matches   int // on each map
	KeepSeats bool
	Jobs      int
	Limits    match.Limits
}

// Resolve checks the settings, reads the maps and fills in the defaults.
// What depends on the number of bots is left to [Plan.Check].
func (s Settings) Resolve() (*Plan, error) {
	g, err := all.Find(cmp.Or(s.Game, defaultGame))
	if err != nil {
		return nil, err
	}
	var c checker
	p := &Plan{Game: g, Options: game.Options{}, Seed: rand.Uint64N(seedRange), KeepSeats: s.KeepSeats, Limits: s.limits(&c, g)}
	p.Matches = c.count("matches", s.Matches, 1, 1)
	p.Jobs = c.count("jobs", s.Jobs, 1, proc.DefaultJobs(p.Limits.Cores))
	if s.Seed != nil {
		p.Seed = *s.Seed
	}
	for _, pair := range s.Set {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			c.fail("set", fmt.Errorf("%q is not KEY=VALUE; `referee games %s` lists the options", pair, g.Name))
		}
		p.Options[strings.TrimSpace(key)] = value
	}
	if c.err != nil {
		return nil, c.err
	}
	p.Maps, err = s.loadMaps(g)
	return p, err
}

// Check reports whether the game starts with this many bots, on every map.
func (p *Plan) Check(players int) error {
	for _, m := range p.Maps {
		if _, err := p.Game.Start(game.Setup{Players: players, Seed: p.Seed, Map: m, Options: p.Options}); err != nil {
			return err
		}
	}
	return nil
}

// SeedAt is the seed of the k-th start. It is the plan's own for 0, and
// otherwise depends on that and k alone.
func (p *Plan) SeedAt(k int) uint64 {
	if k == 0 {
		return p.Seed
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "match\x00%d\x00%d", p.Seed, k))
	return binary.BigEndian.Uint64(sum[:]) % seedRange
}

// Spec describes one match. Order gives, for each seat, its bot's position in bots.
func (p *Plan) Spec(index int, seed uint64, m game.Map, bots []build.Bot, order []int) match.Spec {
	spec := match.Spec{Index: index, Game: p.Game.Name, Seed: seed, Map: m, Options: p.Options, Limits: p.Limits}
	for _, position := range order {
		spec.Seats = append(spec.Seats, match.Seat{Position: position, Bot: bots[position]})
	}
	return spec
}

// Total is the length of a [Plan.Series].
func (p *Plan) Total() int { return p.Matches * len(p.Maps) }

// Series yields the plan's matches among these bots, map by map. Seats rotate
// unless they are kept, and a full rotation shares one seed.
func (p *Plan) Series(bots []build.Bot) iter.Seq[match.Spec] {
	return func(yield func(match.Spec) bool) {
		order := make([]int, len(bots))
		for i, m := range p.Maps {
			for k := range p.Matches {
				index, shift := i*p.Matches+k, k%len(bots)
				if p.KeepSeats {
					shift = 0
				}
				for position := range bots {
					order[(position+shift)%len(bots)] = position
				}
				if !yield(p.Spec(index, p.SeedAt(index-shift), m, bots, order)) {
					return
				}
			}
		}
	}
}
