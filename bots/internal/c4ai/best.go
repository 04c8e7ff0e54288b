package c4ai

import (
	"math/bits"
	"time"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/book"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/solver"
	"botmatch/bots/internal/c4ai/trap"
)

// A unit of work is one node of the solver.
const (
	nodeTime          = 100 * time.Nanosecond // roughly; it only sizes the table
	tableBytesPerNode = 2
	maxTableBytes     = 16 << 20
	clockStride       = 256

	// The shares of a move's effort, in percent. Time that one stage leaves goes to the next.
	winningShare = 55
	rankingShare = 20

	rankingSimulations = 200_000 // at most
)

type champion struct {
	effort botkit.Effort
	solver *solver.Solver
	search *mcts.Informed
	setter *trap.Setter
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
		search: mcts.NewInformed(rankingSimulations, config.Rand),
	}
	c.setter = trap.NewSetter(c.solver, config.Rand)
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
	whole, winning := c.effort.Begin(clockStride), c.share(winningShare, 1).Begin(clockStride)
	start := c.solver.Nodes
	if win := c.solver.Win(b, winning); win != 0 {
		return board.ColumnOf(win)
	}
	ranking := c.share(rankingShare, trap.NodesPerSimulation)
	if !winning.Exhausted() {
		ranking = c.share(rankingShare/4, trap.NodesPerSimulation) // the solver will have the last word
	}
	ranked := c.search.Analyse(b, ranking.Begin(32)).Ranked(moves)
	whole.Spend(c.solver.Nodes - start + ranking.Work*trap.NodesPerSimulation)
	if winning.Exhausted() {
		return board.ColumnOf(c.solver.Choose(b, ranked, whole))
	}
	return board.ColumnOf(c.setter.Choose(b, ranked, whole))
}

// share is a percentage of the effort, for a search whose unit of work takes as long as so many nodes.
func (c champion) share(percent, nodes int) botkit.Effort {
	part := botkit.Effort{Time: c.effort.Time / 100 * time.Duration(percent)}
	if c.effort.Work > 0 {
		part.Work = max(c.effort.Work/100*percent/nodes, 1)
	}
	return part
}
