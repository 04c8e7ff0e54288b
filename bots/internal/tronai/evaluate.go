package tronai

import "math"

// survey is a board divided between the mover and the other player.
type survey struct {
	own, other territory
	whole      bool // the horizon hid nothing
	speed      int  // the mover's further moves in a row
	sameColour bool // of the heads, so that some cells are as near to one as to the other
}

func (s *surveyor) survey(b *board, v *survey) {
	v.whole, v.speed, v.sameColour = s.divide(b), b.speed, (b.heads[0]^b.heads[1])&1 == 0
	v.own, v.other = s.measure(b, b.mover, duelBombShare), s.measure(b, 1-b.mover, duelBombShare)
	if v.own.front > 0 {
		v.own.close, v.other.close = s.countClose(b, b.mover, 1), s.countClose(b, 1-b.mover, 2)
	}
	if b.armor[0] || b.armor[1] {
		cells := s.armoredCells(b)
		v.own.breach, v.other.breach = cells[b.mover]-v.own.cells, cells[1-b.mover]-v.other.cells
	}
}

// apart reports whether the players have no cell left to race for.
func (v *survey) apart() bool { return v.whole && v.own.front == 0 }

// canRejoin reports whether a power-up might open a way between the territories.
func (v *survey) canRejoin() bool {
	return v.own.armor+v.own.armors+v.own.bombs+v.other.armor+v.other.armors+v.other.bombs > 0
}

// score is the log odds that the mover wins, in thousandths: its lead, over the
// doubt that hangs on any lead here. So the champion closes the board when it
// is ahead, and keeps it open when it is behind.
//
// The weights, also in thousandths, are a logistic regression on about 200,000
// positions of 2,000 matches against itself at --work 600, with one move in 40
// random. The maps were joust, hunger_games, random with and without power-ups,
// and plain symmetric boards of 9 to 25 cells a side. A position's target was
// its TD(0.75) return over the search's later scores. The fitting program is
// not in the repository.
func (v *survey) score() int {
	weigh := (*survey).weighContact
	if v.apart() {
		weigh = (*survey).weighApart
	}
	lead, doubt := weigh(v)
	return min(max(1000*lead/doubt, -proven), proven)
}

func (v *survey) weighContact() (lead, doubt int) {
	a, b := &v.own, &v.other
	area := a.cells + b.cells
	worth := func(t *territory) int {
		return 211*t.fill + 374*t.held - 693*t.cells + 141*t.edges + 192*t.distances/(timesRoot(1, area)+1) +
			530*t.armor + timesRoot(470*t.armor+269*min(t.armors, 2), area) + 290*t.breach + 354*min(t.armors, 2) +
			957*t.traps + timesRoot(1856*min(t.speeds, 2), a.front) - 280*t.speeds + 1201*t.bombs - 37*t.refund
	}
	lead = worth(a) - worth(b) - 213*a.close + 55*b.close - 422*a.front - 1363*v.speed
	if v.sameColour {
		lead += 679*a.front + 300
	}
	doubt = 1000 + 1105*a.front + timesRoot(850, a.close+b.close) + timesRoot(259, a.fill-a.held+b.fill-b.held) +
		timesRoot(756, max(a.breach, b.breach)) + 1798*min(a.armors+b.armors, 1) +
		timesRoot(2140, a.refund+b.refund) + 1697*min(a.speeds+b.speeds, 2) + 1090*min(a.traps+b.traps, 1)
	return lead, doubt
}

func (v *survey) weighApart() (lead, doubt int) {
	a, b := &v.own, &v.other
	worth := func(t *territory) int {
		return 1479*t.fill + 24*t.edges + timesRoot(959*t.armor+834*min(t.armors, 2), a.cells+b.cells) + 1058*t.breach +
			5839*t.traps - 2693*t.speeds + 741*t.refund
	}
	lead = worth(a) - worth(b) - 794 - 789*v.speed
	doubt = 1000 + 829*max(a.armor, b.armor) + timesRoot(3052, max(a.breach, b.breach)) + 3668*min(a.armors+b.armors, 1) +
		timesRoot(4559, a.refund+b.refund) + 2625*min(a.speeds+b.speeds, 2) + 10090*min(a.traps+b.traps, 1)
	return lead, doubt
}

// timesRoot is weight times the square root of n, or 0 if n is negative.
func timesRoot(weight, n int) int { return int(float64(weight) * math.Sqrt(float64(max(n, 0)))) }
