package rules

import (
	"fmt"
	"strings"
	"testing"

	"botmatch/referee/game"
)

func TestSimultaneous(t *testing.T) {
	// A step is "." for an answer, "!" for a forfeit in its place, or a seat
	// that forfeits out of turn. The log has each seat asked, and each turn resolved.
	for _, c := range []struct {
		name, steps string
		endsMatch   bool
		log         string
		turns       int
	}{
		{"all answer", ".........", false, "0 1 2 [1] 0 1 2 [2] 0 1 2 [3]", 3},
		{"the others play on", ".!.....", false, "0 1 2 [1] 0 2 [2] 0 2 [3]", 3},
		{"the last seat goes out of turn", "..2....", false, "0 1 [1] 0 1 [2] 0 1 [3]", 3},
		{"nobody is left to ask", "012", false, "[1] [2] [3]", 3},
		{"a begun turn is finished", "!..", true, "0 1 2 [1]", 1},
		{"even by a forfeit out of turn", ".0..", true, "0 1 2 [1]", 1},
		{"between turns it ends at once", "...1", true, "0 1 2 [1]", 1},
		{"in the handshake no turn counts", "02", true, "", 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			var log []string
			var s *Simultaneous
			s = NewSimultaneous(3, func() bool {
				log = append(log, fmt.Sprintf("[%d]", s.Turn()))
				return s.Turn() == 3
			})
			forfeit := s.Forfeit
			if c.endsMatch {
				forfeit = s.ForfeitMatch
			}
			for _, step := range c.steps {
				if step != '.' && step != '!' {
					forfeit(game.Forfeit{Seat: int(step - '0'), Cause: "exited"})
					continue
				}
				seat, ok := s.Next()
				if !ok {
					t.Fatalf("over too soon, after %v", log)
				}
				log = append(log, fmt.Sprint(seat))
				if step == '!' {
					forfeit(game.Forfeit{Seat: seat, Asked: true, Cause: "crashed"})
				} else {
					s.Answered()
				}
			}
			if got := strings.Join(log, " "); got != c.log || s.Turns() != c.turns || !s.Over() {
				t.Errorf("got %q, %d turns, over: %t; want %q, %d turns", got, s.Turns(), s.Over(), c.log, c.turns)
			}
		})
	}
}
