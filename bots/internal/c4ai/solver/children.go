package solver

import "botmatch/bots/internal/c4ai/board"

// children describes the position after each safe move, by column. The other columns hold nothing of use.
// Finding them is most of the solver's work, so children_amd64.s does all columns at once where it can.
type children struct {
	threats [8]uint64 // the open ones of the player who made the move
	replies [8]uint64 // the safe ones
	hash    [8]uint64
	promise [8]int // for the threats alone
	fatal   uint64 // the moves that leave no safe reply
	bounded uint64 // the moves after which there may be a Ceiling
}

// findEach takes the safe moves one by one. It is given the other player's open threats.
func (c *children) findEach(b board.Board, other, moves uint64, o *order) {
	c.fatal, c.bounded = 0, 0
	for favoured := b.FavouredRows(); moves != 0; moves &= moves - 1 {
		move, column := moves&-moves, board.ColumnOf(moves)&7
		next := b.Play(move)
		threats := board.Threats(b.Own|move) &^ next.Taken
		replies := next.SafeMoves(threats)
		c.threats[column], c.replies[column], c.hash[column] = threats, replies, hashBoard(next)
		c.promise[column] = o.byThreats(move, threats&^(other<<1), replies, favoured) // a threat right over the other's is of no use
		if replies == 0 {
			c.fatal |= move
		} else if threats&replies == 0 {
			c.bounded |= move
		}
	}
}
