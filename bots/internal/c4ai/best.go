package c4ai

import (
	"math/bits"
	"time"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/book"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/solver"
)

// A unit of work is one node of the solver.
const (
	nodeTime           = 100 * time.Nanosecond // roughly; it only sizes the table
	nodesPerSimulation = 5
	rankingShare       = 3 // one part in this many of the effort goes to ranking the moves
	tableBytesPerNode  = 16
	maxTableBytes      = 64 << 20

	// Once the board is this full the solver nearly always finishes, and the ranking matters less.
	solvableFrom     = 10
	earlySimulations = 200_000
	lateSimulations  = 20_000
)

type champion struct {
	effort      botkit.Effort
	solver      *solver.Solver
	early, late *mcts.Informed
}

// Best plays from the book, and then as exactly as the effort allows.
func Best(config botkit.Config) botkit.Player {
	nodes := config.Effort.Work
	if nodes == 0 {
		nodes = int(config.Effort.Time / nodeTime)
	}
	tableBytes := min(nodes, maxTableBytes/tableBytesPerNode) * tableBytesPerNode
	c := champion{
		effort: config.Effort,
		solver: solver.New(tableBytes, tableBytes),
		early:  mcts.NewInformed(earlySimulations, config.Rand),
		late:   mcts.NewInformed(lateSimulations, config.Rand),
	}
	return player(c.choose)
}

func (c champion) choose(b board.Board, _ bool) int {
	moves := b.Sensible()
	if bits.OnesCount64(moves) == 1 || b.Wins() != 0 || b.SafeMoves(board.Threats(b.Other())) == 0 {
		return board.ColumnOf(moves)
	}
	if column, ok := book.Column(b); ok {
		return column
	}
	ranking, solving := botkit.Effort{Time: c.effort.Time / rankingShare}, c.effort
	if work := c.effort.Work; work > 0 {
		ranking.Work, solving.Work = max(work/rankingShare/nodesPerSimulation, 1), work-work/rankingShare
	}
	budget := solving.Begin(256) // now, so that it has whatever time the ranking leaves
	search := c.early
	if board.Cells-b.Empty() >= solvableFrom {
		search = c.late
	}
	ranked := search.Analyse(b, ranking.Begin(32)).Ranked(moves)
	return board.ColumnOf(c.solver.Choose(b, ranked, budget))
}
