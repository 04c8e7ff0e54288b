package spaceships

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

// A reason tells the fates of this many ships at most.
const fatesTold = 3

type state struct {
	*rules.Simultaneous
	position Position
	flights  []flight // by seat
	view     []byte
}

// flight is what bots do not see of a ship.
type flight struct {
	start   game.Point
	move    game.Point // the one chosen for this turn, or else the previous one
	heading game.Point // the last one made
	lapse   string     // why the bot did not choose the move, if it did not
	fate    string     // how it crashed, as in "flew into the sun"
	crashed int        // the turn
}

func (s *state) View() []byte { return s.view }

func (s *state) Play(words string) error {
	var move game.Point
	if err := rules.Ints(words, &move.X, &move.Y); err != nil {
		return err
	}
	if moves := Moves(); !slices.Contains(moves[:], move) {
		return rules.Illegal("%.40s is not a knight's move: one of dx and dy must be 1 or -1, and the other 2 or -2", words)
	}
	f := &s.flights[s.Asked()]
	f.move, f.lapse = move, ""
	s.Answered()
	return nil
}

func (s *state) PlayDefault(cause string) {
	s.flights[s.Asked()].lapse = cause
	s.Answered()
}

func (s *state) resolve() (over bool) {
	p := &s.position
	for seat := range p.Ships {
		if !p.Ships[seat].Crashed() {
			s.fly(seat)
		}
	}
	s.collide()
	if p.Turn == p.Turns || s.allCrashed() {
		return true
	}
	p.Turn++
	s.view = p.appendTo(s.view[:0])
	return false
}

func (s *state) fly(seat int) {
	ship, f := &s.position.Ships[seat], &s.flights[seat]
	ship.At, f.heading = add(ship.At, f.move), f.move
	if InSun(ship.At) {
		s.crash(seat, "flew into the sun")
		return
	}
	// The score is the angle from the start plus whole laps, and a move is too
	// short to leave a doubt about how many. Summing the moves would gather
	// rounding errors, and let those rank two ships that have come equally far.
	part := float64(ship.Direction) * Angle(f.start, ship.At) / (2 * math.Pi)
	const grain = 1e11
	ship.Score = math.Round((math.Round(ship.Score-part)+part)*grain) / grain
	if ship.Score == 0 {
		ship.Score = 0 // not -0, which would print its sign
	}
}

func (s *state) collide() {
	ships := s.position.Ships
	for seat := range ships {
		for other := 0; other < len(ships) && !ships[seat].Crashed(); other++ {
			if other == seat || ships[other].At != ships[seat].At {
				continue
			}
			what := "ship"
			if ships[other].Crashed() && s.flights[other].crashed < s.position.Turn {
				what = "the wreck of ship"
			}
			s.crash(seat, fmt.Sprint("hit ", what, " ", other+1))
		}
	}
}

func (s *state) crash(seat int, fate string) {
	s.position.Ships[seat].Direction = 0
	s.flights[seat].fate, s.flights[seat].crashed = fate, s.position.Turn
	s.Retire(seat)
}

func (s *state) allCrashed() bool {
	return !slices.ContainsFunc(s.position.Ships, func(ship Ship) bool { return !ship.Crashed() })
}

func (s *state) Outcome() game.Outcome {
	outcome := game.Outcome{Turns: s.Turns()}
	for _, ship := range s.position.Ships {
		outcome.Scores = append(outcome.Scores, max(ship.Score, 0))
		outcome.Stats = append(outcome.Stats, map[string]any{"x": ship.At.X, "y": ship.At.Y, "crashed": ship.Crashed()})
	}
	if s.Over() {
		outcome.Reason = s.reason()
	}
	return outcome
}

// reason gives the ending, then the ships that were lost for want of an answer
// or whose crash ended the match.
func (s *state) reason() string {
	ending, wipedOut := fmt.Sprintf("all %d turns were played", s.position.Turns), s.allCrashed()
	if wipedOut {
		ending = "no ship is left"
	} else if s.position.Turns == 1 {
		ending = "the only turn was played"
	}
	var fates []string
	for seat, f := range s.flights {
		var fate string
		switch forfeit := s.Forfeited(seat); {
		case forfeit != "" && f.fate != "":
			fate = forfeit + ", so repeated its move from then on and " + f.fate
		case forfeit != "":
			fate = forfeit + ", so repeated its move from then on"
		case f.lapse != "" && f.fate != "":
			fate = f.lapse + ", so repeated its move and " + f.fate
		case wipedOut && f.crashed == s.position.Turn:
			fate = f.fate
		default:
			continue
		}
		fates = append(fates, fmt.Sprint("ship ", seat+1, " ", fate))
	}
	if untold := len(fates) - fatesTold; untold > 0 {
		fates = append(fates[:fatesTold], fmt.Sprintf("and %d more", untold))
	}
	return strings.Join(append([]string{ending}, fates...), "; ")
}

func add(a, b game.Point) game.Point { return game.Point{X: a.X + b.X, Y: a.Y + b.Y} }
