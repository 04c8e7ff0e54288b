package tronai

import (
	_ "embed"
	"math"

	"botmatch/bots/internal/tronai/network"
)

//go:embed weights.bin
var fittedWeights []byte

// survey is a board divided between the mover and the other player.
type survey struct {
	own, other territory
	whole      bool // the horizon hid nothing
	speed      int  // the mover's further moves in a row
	dx, dy     int  // between the heads
}

func (s *surveyor) survey(b *board, v *survey) {
	v.whole, v.speed = s.divide(b), b.speed
	dx, dy := b.heads[0]%b.stride-b.heads[1]%b.stride, b.heads[0]/b.stride-b.heads[1]/b.stride
	v.dx, v.dy = max(dx, -dx), max(dy, -dy)
	v.own, v.other = s.measure(b, b.mover, duelBombShare), s.measure(b, 1-b.mover, duelBombShare)
	if v.own.front > 0 {
		v.own.contest, v.other.contest = s.measureContest(b, b.mover, 0), s.measureContest(b, 1-b.mover, 1)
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

// The phases of a match, each of which has a network of its own.
const (
	inContact = iota
	parted
	phases
)

func (v *survey) phase() int {
	if v.apart() {
		return parted
	}
	return inContact
}

// The rooms that the networks are fitted on have these sides, within their walls, and so at most largestFitted cells.
const (
	shortestSide  = 7
	longestSide   = 21
	largestFitted = longestSide * longestSide
)

// judge evaluates surveys. [Fit] makes its weights.
type judge [phases]network.Network

func fittedJudge() (*judge, error) {
	var j judge
	return &j, network.Decode(fittedWeights, j[:])
}

// score is the log odds that the mover wins, in thousandths.
func (j *judge) score(v *survey) int {
	in, n := v.describe(), &j[v.phase()]
	if v.own.cells+v.other.cells > largestFitted {
		// The hidden layer misjudges so much space. The lead holds, and a long front puts it in doubt.
		return int(800 * n.LeadOf(&in) / float32(v.own.front+8))
	}
	return int(min(max(1000*n.LogOdds(&in), -proven/2), proven/2))
}

// describe lists first what may add to the mover's lead, and then what may put
// a lead in doubt. The divisors only bring the numbers to a like size.
func (v *survey) describe() network.Input {
	a, b := &v.own, &v.other
	side, front := root(a.cells+b.cells), root(a.front)
	// Heads on one colour have cells that are as near to one as to the other.
	sameColour := 1 - (v.dx+v.dy)&1
	return network.Input{
		over(a.held-b.held, 4),
		over(a.fill-b.fill, 4),
		over(a.cells-b.cells, 8),
		over(a.edges-b.edges, 32),
		over(a.narrow-b.narrow, 4),
		over(a.deadEnds-b.deadEnds, 2),
		over(a.distances-b.distances, 8) / (side + 1),
		over(a.ways-b.ways, 1),
		over(a.close, 8),
		over(b.close, 8),
		over(a.pressure-b.pressure, 32),
		over(a.exposed-b.exposed, 16),
		over(a.front, 8),
		over(a.front*sameColour, 8),
		over(sameColour, 1),
		1,
		over(v.speed, 2),
		over(a.armor-b.armor, 1),
		over(a.armor-b.armor, 8) * side,
		over(min(a.armors, 2)-min(b.armors, 2), 8) * side,
		over(a.breach-b.breach, 8),
		over(a.traps-b.traps, 1),
		over(a.speeds-b.speeds, 1),
		over(min(a.speeds, 2)-min(b.speeds, 2), 2) * front,
		(soon(a.toSpeed) - soon(b.toSpeed)) * front,
		over(a.bombs-b.bombs, 1),
		over(a.refund-b.refund, 32),
		over(a.prizes-b.prizes, 1),

		side / 8,
		over(a.toFront, 4),
		over(b.toFront, 4),
		over(a.frontDistances, 8) / float32(max(a.front, 1)),
		over(min(v.dx, v.dy), 2),
		over(max(v.dx, v.dy), 4),
		over(a.fill-a.held, 8),
		over(b.fill-b.held, 8),
		over(a.cells-a.fill, 4),
		over(b.cells-b.fill, 4),
		over(a.exposed+b.exposed, 64),
		over(a.narrow+b.narrow, 16),
		over(a.ways+b.ways-4, 1),
		over(a.held, 16),
		over(b.held, 16),
		over(a.armor+b.armor, 1),
		over(a.armors+b.armors, 1),
		over(a.armors-b.armors, 1),
		over(max(a.breach, b.breach), 8),
		over(a.refund, 32),
		over(b.refund, 32),
		over(a.speeds+b.speeds, 1),
		over(a.traps+b.traps, 1),
		over(a.prizes+b.prizes, 1),
		soon(a.toTrap),
		soon(b.toTrap),
		soon(a.toSpeed),
		soon(b.toSpeed),
	}
}

func over(n int, divisor float32) float32 { return float32(n) / divisor }

func root(n int) float32 { return float32(math.Sqrt(float64(max(n, 0)))) }

// soon is higher for a power-up that is fewer steps away, and 0 for none.
func soon(steps int) float32 {
	if steps == 0 {
		return 0
	}
	return 4 / float32(steps+2)
}
