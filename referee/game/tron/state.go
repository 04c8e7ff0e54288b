package tron

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

// headerRoom holds the lines of a request that come before the board.
const headerRoom = 80

type player struct {
	head, heading game.Point
	armor         bool
	speed         int    // further moves in a row, after the next one
	fate          string // how it lost, as in "moved UP into a wall"
}

type state struct {
	board
	request []byte // headerRoom, then the board's own cells, then the empty line
	trails  []byte // by index: the player that left the barrier there, or 0
	players [2]player
	rule    string // the variant, or ""
	mover   int
	turns   int // those that were begun
	duel    rules.Duel
	rng     *rand.Rand
}

func newState(setup game.Setup, rng *rand.Rand) (game.State, error) {
	s := &state{rng: rng}
	atOnce := setup.Options["moves"] == "simultaneous"
	var err error
	if setup.Map == (game.Map{Name: randomMap}) {
		s.board = drawMap(rng, !atOnce)
	} else if s.board, err = readMap(setup.Map, rng); err != nil {
		return nil, err
	}
	size := len(s.cells)
	s.request = append(append(make([]byte, headerRoom, headerRoom+size+1), s.cells...), '\n')
	s.cells = s.request[headerRoom : headerRoom+size]
	s.trails = make([]byte, size)
	for seat := range s.players {
		s.players[seat].head = s.find(seatNames[seat])
	}
	if atOnce {
		return newRace(s, setup.Map.Name)
	}
	if setup.Options["speed"] == "delayed" {
		s.rule = delayedSpeedRule
	}
	return s, nil
}

func (s *state) Next() (int, bool) { return s.mover, !s.duel.Over() }

func (s *state) InPlay(int) bool { return !s.duel.Over() }

func (s *state) Turn() int {
	if s.duel.Over() {
		return max(s.turns, 1)
	}
	return s.turns + 1
}

func (s *state) View() []byte           { return s.view(s.Turn()) }
func (s *state) Choices() []game.Choice { return s.choices(s.mover) }

// view writes the header just before the board, which is never copied.
func (s *state) view(turn int) []byte {
	var room [headerRoom]byte
	header := strconv.AppendInt(append(room[:0], "TRON\nTURN "...), int64(turn), 10)
	header = append(header, "\nARMOR"...)
	for _, p := range s.players {
		digit := byte('0')
		if p.armor {
			digit = '1'
		}
		header = append(header, ' ', digit)
	}
	header = append(header, "\nSPEED"...)
	for _, p := range s.players {
		header = append(header, ' ', '0'+byte(p.speed))
	}
	if s.rule != "" {
		header = append(append(header, "\nRULE "...), s.rule...)
	}
	header = append(header, "\nBOARD\n"...)
	view := s.request[headerRoom-len(header):]
	copy(view, header)
	return view
}

func (s *state) choices(seat int) []game.Choice {
	choices := make([]game.Choice, game.Directions)
	for d := range game.Directions {
		choices[d] = game.Choice{Move: d.String(), Arrow: d.String(), At: s.players[seat].head.Step(d)}
	}
	return choices
}

func (s *state) Play(move string) error {
	direction, err := game.ParseDirection(move)
	if err == nil {
		s.move(direction, "")
	}
	return err
}

func (s *state) PlayDefault(cause string) { s.move(game.Up, cause+", so ") }

func (s *state) Forfeit(f game.Forfeit) {
	if f.Asked && !s.duel.Over() {
		s.turns++
	}
	s.players[f.Seat].fate = f.Cause
	s.duel.Forfeit(f.Seat, s.reason(f.Seat))
}

func (s *state) Outcome() game.Outcome {
	return game.Outcome{
		Turns:  s.turns,
		Scores: s.duel.Scores(),
		Reason: s.duel.Reason(),
		Final:  string(s.cells[:len(s.cells)-1]),
	}
}

func (s *state) reason(seat int) string {
	return fmt.Sprintf("player %c %s", seatNames[seat], s.players[seat].fate)
}

// move plays one turn. If it loses, the reason gives the excuse first.
func (s *state) move(direction game.Direction, excuse string) {
	s.turns++
	p := &s.players[s.mover]
	target := p.head.Step(direction)
	cell := s.at(target)
	if obstacle := obstacle(cell, p.armor); obstacle != "" {
		p.fate = fmt.Sprintf("%smoved %s into %s", excuse, direction, obstacle)
		s.duel.Lose(s.mover, s.reason(s.mover))
		return
	}
	s.drive(s.mover, direction)
	bursting := p.speed > 0
	switch cell {
	case Barrier:
		p.armor = false
	case Armor:
		p.armor = true
	case Speed:
		p.speed = SpeedMoves
	case Bomb:
		s.explode(target)
	case Trap:
		s.springTrap(s.players[1-s.mover].head)
	}
	if bursting || p.speed > 0 && s.rule != delayedSpeedRule {
		p.speed--
	} else {
		s.mover = 1 - s.mover
	}
}

// drive moves a head by one cell, and leaves a barrier behind it.
func (s *state) drive(seat int, direction game.Direction) {
	p := &s.players[seat]
	s.set(p.head, Barrier)
	s.trails[s.index(p.head)] = seatNames[seat]
	p.head, p.heading = p.head.Step(direction), game.Point{}.Step(direction)
	s.set(p.head, seatNames[seat])
}

// obstacle names what a step onto the cell crashes into, or returns "".
func obstacle(cell byte, armor bool) string {
	switch {
	case cell == Wall:
		return "a wall"
	case cell == Barrier && !armor:
		return "a barrier"
	case cell == '1':
		return "player 1"
	case cell == '2':
		return "player 2"
	}
	return ""
}

func (s *state) explode(centre game.Point) {
	s.square(centre, BombRadius, func(at game.Point) {
		if s.at(at) == Barrier {
			s.set(at, Space)
			s.trails[s.index(at)] = 0
		}
	})
}

func (s *state) springTrap(victim game.Point) {
	rim := make([]game.Point, 0, 8*TrapRadius)
	s.square(victim, TrapRadius, func(at game.Point) {
		if max(abs(at.X-victim.X), abs(at.Y-victim.Y)) == TrapRadius && s.at(at) == Space {
			rim = append(rim, at)
		}
	})
	for range min(TrapCells, len(rim)) {
		i := s.rng.IntN(len(rim))
		s.set(rim[i], Barrier)
		rim[i], rim = rim[len(rim)-1], rim[:len(rim)-1]
	}
}
