package tronai

import (
	"errors"
	"slices"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai/network"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

// mostSolvedCells bounds a position to be solved. So many can take minutes, and most of a gigabyte.
const mostSolvedCells = 81

// solver tries every line of play. The champion only orders the moves, so the answer does not depend on its weights.
type solver struct {
	*champion
	won   map[uint64]bool // by key: whether the mover wins
	stuck map[uint64]int  // by key: a number of steps that the mover cannot make
}

// Solve reports whether the first player wins with best play. The position must be small, with alternating moves and no power-ups.
func Solve(position tron.Position) (bool, error) {
	weights, err := network.Decode(fittedWeights)
	if err != nil {
		return false, err
	}
	s := solver{newChampion(nil, botkit.Effort{Work: 1}, weights, make([]entry, tableSize)), map[uint64]bool{}, map[uint64]int{}}
	s.duel.pruning = TunedPruning()
	s.prepare(position, 0)
	view := s.look()
	switch {
	case position.Simultaneous || s.speed+s.saved > 0 || !view.own.plain() || !view.other.plain():
		return false, errors.New("only alternating moves without power-ups can be solved")
	case view.own.cells+view.other.cells > mostSolvedCells:
		return false, errors.New("a room larger than 9 by 9 cannot be solved")
	}
	return s.wins(), nil
}

func (s *solver) wins() bool {
	key := s.key()
	if wins, known := s.won[key]; known {
		return wins
	}
	view := s.look()
	if view.apart() {
		return s.outlasts(view.other.fill)
	}
	moves := s.moves(make([]game.Direction, 0, game.Directions))
	if len(moves) > 1 {
		// A wrong first try costs more the larger the space is.
		s.duel.budget = botkit.Effort{Work: 16 + 1<<((view.own.cells+view.other.cells)/6)/16}.Begin(1)
		s.duel.choose(moves)
	}
	s.won[key] = slices.ContainsFunc(moves, func(d game.Direction) bool {
		defer s.undo(s.play(d))
		return !s.wins()
	})
	return s.won[key]
}

// outlasts reports whether the mover has a longer path than the other player, who has none of more than most steps.
func (s *solver) outlasts(most int) bool {
	for steps := most; ; steps-- {
		if s.lasts(s.mover, steps+1) {
			return true
		}
		if s.lasts(1-s.mover, steps) {
			return false
		}
	}
}

// lasts reports whether a seat can make so many steps while the other stands still. It tries the narrowest cells first.
func (s *solver) lasts(seat, steps int) bool {
	if steps == 0 {
		return true
	}
	defer s.undo(s.snapshot())
	s.mover = seat
	key := s.key()
	if least, known := s.stuck[key]; known && least <= steps || s.surveyor.measureAlone(&s.board).fill < steps {
		return false
	}
	shut := func(d game.Direction) (sides int) {
		for _, step := range s.steps {
			sides += int(s.solid[s.target(d)+step])
		}
		return sides
	}
	moves := s.moves(make([]game.Direction, 0, game.Directions))
	slices.SortFunc(moves, func(a, b game.Direction) int { return shut(b) - shut(a) })
	lasts := slices.ContainsFunc(moves, func(d game.Direction) bool {
		defer s.undo(s.play(d))
		return s.lasts(seat, steps-1)
	})
	if !lasts {
		s.stuck[key] = steps
	}
	return lasts
}
