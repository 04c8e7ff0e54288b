package match

import (
	"maps"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/dialect"
	"botmatch/referee/internal/play/engine"
)

// Adapt gives a seat its limits. With them come the limits and the options of its bot's own contest,
// so far as the user has not chosen others. Timed says that the user chose how long it may think.
func (s *Spec) Adapt(seat int, limits SeatLimits, timed bool) {
	if d := s.DialectOf(seat); d != nil {
		s.adopt(d.Options)
		limits.Pipe, limits.KillLate = limits.Pipe || d.Pipe, limits.KillLate || d.KillLate
		if d.NoGrace {
			limits.Grace = 0
		}
		if d.Timeout > 0 && !timed {
			limits.Timeout, limits.FirstTimeout = d.Timeout, d.FirstTimeout
		}
	}
	if s.Seats[seat].Limits = nil; limits != s.Limits.SeatLimits {
		s.Seats[seat].Limits = new(limits)
	}
}

// adopt leaves out options that the map does not allow, so that it is the bot that is refused, and not the match.
func (s *Spec) adopt(defaults game.Options) {
	if defaults == nil {
		return
	}
	options := maps.Clone(defaults)
	maps.Copy(options, s.Options)
	if _, _, err := engine.Start(s.Game, game.Setup{Players: len(s.Seats), Seed: s.Seed, Map: s.Map, Options: options}); err == nil {
		s.Options = options
	}
}

// DialectOf returns nil for a seat that speaks the referee's own protocol, or cannot play the game.
func (s *Spec) DialectOf(seat int) *dialect.Dialect {
	if s.Own != nil {
		return nil
	}
	return dialect.Find(s.Seats[seat].Dialect, s.Game)
}

// Admit says why a seat's bot cannot be told of this match, in words that read on from its name.
func (l *Ledger) Admit(seat int) error {
	if name := l.spec.Seats[seat].Dialect; name != "" && l.spec.Own != nil {
		return dialect.Admit(name, l.spec.Own.Arg, nil)
	} else if name != "" {
		return dialect.Admit(name, l.spec.Game, l.State.View())
	}
	return nil
}

// onIllegal is what a seat does after an illegal move, or "" if its bot is killed.
func (l *Ledger) onIllegal(seat int) string {
	if d := l.spec.DialectOf(seat); d != nil && d.OnIllegal != "" {
		return d.OnIllegal
	}
	return l.Game.OnIllegal
}
