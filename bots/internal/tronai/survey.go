package tronai

// survey is a board divided between the mover and the other player.
type survey struct {
	own, other side
	whole      bool // the horizon hid nothing
	speed      int  // the mover's further moves in a row
	dx, dy     int  // between the heads
}

// lookout makes surveys. It must be given the board again after each load.
type lookout interface {
	load(b *board)
	survey(b *board, v *survey)
	chart(b *board) *chart // of the position last surveyed; it holds until the next call
}

// side describes a seat's territory: the cells that it reaches first, and its head.
type side struct {
	cells     int    // without the head
	surplus   int    // by how many the cells of the head's colour are outnumbered
	edges     int    // between its cells, each counted from both ends
	narrow    int    // cells with at most two neighbours in it
	deadEnds  int    // those with at most one
	distances int    // from the head, summed over the cells
	near      [3]int // cells within 1, 2 and 4 steps
	fill      int    // the longest path, estimated by chambers
	held      int    // the same, for a player that must hurry to the front

	front          int // edges that lead to the opponent's territory
	frontCells     int // that have such an edge
	toFront        int // steps to the nearest of them
	farFront       int // and to the furthest
	frontDistances int // and summed over them

	close   [3]int // cells that the opponent would have with a start of 2, 4 and 8 steps
	chased  int    // those that it would have at twice its pace
	exposed int    // those that it can reach at all

	armor  int // 1 if the seat holds armor
	prizes [kinds]prize

	dash     int // cells that it would take from the opponent by way of a speed
	breach   int // the same with armor
	blast    int // the same by way of a bomb
	pockets  int // cells that nobody can reach, but that armor or a bomb would open to it
	refund   int // cells that its bombs would give back, if taken last
	rubble   int // barriers that they would clear now
	leak     int // cells of the opponent's that are in their range, or next to it
	exposure int // of fill, that a trap sprung now would cut off on average
	gates    int // its cells on the rim where that trap would fall
}

// The kinds of power-up.
const (
	armors = iota
	speeds
	traps
	bombs
	kinds
)

// prize describes the power-ups of one kind in a territory.
type prize struct {
	count int
	close int // that the opponent would have with a start of 4 steps
	steps int // to the nearest
}

// begin notes what needs no look at the cells, and forgets the rest.
func (v *survey) begin(b *board) {
	dx, dy := b.gap()
	*v = survey{whole: true, speed: b.speed, dx: dx, dy: dy}
	v.own.armor, v.other.armor = oneIf(b.armor[b.mover]), oneIf(b.armor[1-b.mover])
}

func oneIf(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// apart reports whether the players have no cell left to race for.
func (v *survey) apart() bool { return v.whole && v.own.front == 0 }

// canRejoin reports whether a power-up might open a way between the territories.
func (v *survey) canRejoin() bool { return v.own.breakers()+v.other.breakers() > 0 }

func (s *side) breakers() int { return s.armor + s.prizes[armors].count + s.prizes[bombs].count }

// plain reports whether the seat has no use of any power-up.
func (s *side) plain() bool { return s.armor == 0 && s.prizes == [kinds]prize{} }
