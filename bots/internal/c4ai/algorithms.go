package c4ai

import (
	"fmt"
	"math/rand/v2"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/minimax"
	"botmatch/protocol"
)

// Analyser values the columns of a game that is not over.
type Analyser func(b board.Board, yellowMoves bool) board.Analysis

// Algorithm is a search of a fixed size N, which takes no notice of the clock.
type Algorithm struct {
	Name     string
	DefaultN int // 0 if it searches nothing, and so has no values

	help  string
	build builder
}

type builder func(n int, rng *rand.Rand, trace mcts.Tracer) Analyser

const (
	defaultDepth       = 5
	defaultSimulations = 500
)

// Algorithms lists the baselines and their improved forms.
func Algorithms() []Algorithm {
	return []Algorithm{
		{"ur", 0, "a uniformly random legal column", buildRandom},
		{"dlmm", defaultDepth, "minimax to depth N", buildMinimax(minimax.Plain)},
		{"pmcgs", defaultSimulations, "N simulations of Monte Carlo tree search, with every move random", buildPlain(mcts.NewPMCGS)},
		{"uct", defaultSimulations, "N simulations, following the best upper confidence bound", buildPlain(mcts.NewUCT)},
		{"dlmm-plus", defaultDepth, "dlmm that understands threats and forced moves", buildMinimax(minimax.Informed)},
		{"uct-plus", defaultSimulations, "uct with sensible rollouts, and proofs in its tree", buildInformed},
	}
}

// New prepares the search. Only pmcgs and uct write to the trace, which may be nil.
func (a Algorithm) New(n int, rng *rand.Rand, trace mcts.Tracer) (Analyser, error) {
	if a.DefaultN != 0 && (n < 1 || n > mcts.MaxSimulations) {
		return nil, fmt.Errorf("%s needs an N from 1 to %d, not %d", a.Name, mcts.MaxSimulations, n)
	}
	return a.build(n, rng, trace), nil
}

// Player plays matches with the search.
func (a Algorithm) Player(config botkit.Config) botkit.Player {
	analyse, err := a.New(config.N, config.Rand, nil)
	if err != nil {
		return func(protocol.Request) (string, error) { return "", err }
	}
	return player(func(b board.Board, yellowMoves bool) int { return analyse(b, yellowMoves).Column })
}

func buildRandom(_ int, rng *rand.Rand, _ mcts.Tracer) Analyser {
	return func(b board.Board, _ bool) board.Analysis { return board.Analysis{Column: randomColumn(b, rng)} }
}

func buildMinimax(newSearch func() minimax.Search) builder {
	return func(depth int, rng *rand.Rand, _ mcts.Tracer) Analyser {
		search := newSearch()
		return func(b board.Board, _ bool) board.Analysis { return search.Analyse(b, depth, rng) }
	}
}

func buildPlain(newSearch func(int, *rand.Rand) *mcts.Plain) builder {
	return func(simulations int, rng *rand.Rand, trace mcts.Tracer) Analyser {
		search := newSearch(simulations, rng)
		search.Trace = trace
		return search.Analyse
	}
}

func buildInformed(simulations int, rng *rand.Rand, _ mcts.Tracer) Analyser {
	search := mcts.NewInformed(simulations, rng)
	return func(b board.Board, _ bool) board.Analysis {
		return search.Analyse(b, botkit.Effort{Work: simulations}.Begin(0))
	}
}
