package match

import (
	"maps"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/dialect"
	"botmatch/referee/internal/play/engine"
)

// Adapt gives the match the options, and each seat the limits, that the bots' own contests had,
// so far as the user has not chosen others. Timed says that the user chose the limit for a move.
func (s *Spec) Adapt(timed bool) {
	for seat := range s.Seats {
		d := s.DialectOf(seat)
		if d == nil {
			continue
		}
		if d.Options != nil {
			options := maps.Clone(d.Options)
			maps.Copy(options, s.Options)
			// Where the map does not allow them, it is the bot that is refused, and not the match.
			if _, _, err := engine.Start(s.Game, game.Setup{Players: len(s.Seats), Seed: s.Seed, Map: s.Map, Options: options}); err == nil {
				s.Options = options
			}
		}
		limits := s.Limits.SeatLimits
		limits.Pipe, limits.KillLate = limits.Pipe || d.Pipe, limits.KillLate || d.KillLate
		if d.NoGrace {
			limits.Grace = 0
		}
		if d.Timeout > 0 && !timed {
			limits.Timeout, limits.FirstTimeout = d.Timeout, d.FirstTimeout
		}
		if s.Seats[seat].Limits = nil; limits != s.Limits.SeatLimits {
			s.Seats[seat].Limits = &limits
		}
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
