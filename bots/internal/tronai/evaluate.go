package tronai

import (
	_ "embed"
	"math"

	"botmatch/bots/internal/tronai/network"
)

//go:embed weights.bin
var fittedWeights []byte

// judge evaluates positions, and holds the scratch space for that. [Fit] makes its network.
type judge struct {
	lookout lookout
	network *network.Network
	view    survey
	sketch  sketch
	input   network.Input
}

// evaluate returns the log odds that the mover wins, in thousandths.
func (j *judge) evaluate(b *board) int {
	return int(min(max(1000*j.network.LogOdds(j.describe(b)), -surestScore), surestScore))
}

// describe returns an input that holds until the next call.
func (j *judge) describe(b *board) *network.Input {
	var numbers [network.Numbers]float32
	j.lookout.survey(b, &j.view)
	j.view.describe(&numbers)
	j.input.Begin(&numbers)
	j.sketch.draw(b, j.lookout.chart(b), j.view.span(), &j.input)
	return &j.input
}

// span is the side of a square as large as the space in play.
func (v *survey) span() float32 { return float32(math.Sqrt(float64(v.own.cells + v.other.cells + 2))) }

const (
	sideInputs   = 42
	sharedInputs = network.Numbers - 2*sideInputs
)

// describe lists the mover's leads, then the position as a whole, and then each side. Most counts
// are divided by the span, so that a large room looks like a small one.
// The other factors only bring the numbers to a like size.
func (v *survey) describe(in *[network.Numbers]float32) {
	a, b := &v.own, &v.other
	span := v.span()
	per := 1 / span
	*(*[sharedInputs]float32)(in[:]) = [...]float32{
		times(a.fill-b.fill, per),
		times(a.held-b.held, per),
		times(a.cells-b.cells, per),
		times(a.edges-4*a.cells-b.edges+4*b.cells, per/2),
		times(a.narrow-b.narrow, per*2),
		times(a.deadEnds-b.deadEnds, per*4),
		times(a.distances-b.distances, per*per),
		times(a.close[0], per),
		times(b.close[0], per),
		times(a.close[1]-b.close[1], per),
		times(a.close[2]-b.close[2], per/2),
		times(a.chased-b.chased, per/2),
		times(a.exposed-b.exposed, per/4),
		times(a.front, per),
		times(a.near[0]-b.near[0], per*4),
		times(a.near[2]-b.near[2], per),
		times(max(a.surplus, -a.surplus)-max(b.surplus, -b.surplus), per*4),
		times(a.armor-b.armor, 1),
		times(min(a.prizes[armors].count, 2)-min(b.prizes[armors].count, 2), 1),
		times(min(a.prizes[speeds].count, 4)-min(b.prizes[speeds].count, 4), 0.5),
		times(min(a.prizes[traps].count, 4)-min(b.prizes[traps].count, 4), 0.5),
		times(min(a.prizes[bombs].count, 4)-min(b.prizes[bombs].count, 4), 0.5),
		times(a.refund-b.refund, per/2),
		times(a.rubble-b.rubble, per/2),
		times(a.dash-b.dash, per),
		times(a.breach-b.breach, per),
		times(a.blast-b.blast, per),
		times(a.pockets-b.pockets, per),
		times(a.exposure-b.exposure, per),
		per * 4, // the worth of the move

		span / 16,
		times(1-(v.dx+v.dy)&1, 2), // heads on one colour have cells that are as near to one as to the other
		times(v.speed, 0.5),
		times(oneIf(v.apart()), 2),
		times(oneIf(v.apart() && a.plain() && b.plain()), 2),
		times(a.front, 0.25),
		times(min(v.dx, v.dy), 0.5),
		times(max(v.dx, v.dy), 0.25),
		times(min(v.dx, v.dy), per*4),
		times(max(v.dx, v.dy), per*2),
		times(2*(a.fill-b.fill)-1, 0.25),
		times(2*(a.held-b.held)-1, 0.125),
		times(a.front-a.frontCells, per*4),
		times(a.fill-a.refund-b.fill+b.refund, per),
	}
	a.describe((*[sideInputs]float32)(in[sharedInputs:]), per)
	b.describe((*[sideInputs]float32)(in[sharedInputs+sideInputs:]), per)
}

func (s *side) describe(in *[sideInputs]float32, per float32) {
	perCell, p := 1/float32(s.cells+1), &s.prizes
	*in = [...]float32{
		times(s.fill, 2*per*per) - 1,
		times(s.cells+s.refund-s.fill, per*2),
		times(s.fill-s.held, per),
		times(s.surplus, 0.5),
		times(4*s.cells-s.edges, per/4) - 1,
		times(s.narrow, per),
		times(s.deadEnds, 0.5),
		times(s.near[0]-2, 1),
		times(s.near[1]-5, 0.4),
		times(s.near[2]-14, 0.15),
		times(s.distances, perCell*per*4) - 2,
		times(s.toFront, 0.25),
		times(s.toFront, per*2),
		times(s.farFront, per),
		times(s.frontDistances, per*2) / float32(max(s.frontCells, 1)),
		times(s.close[0], per),
		times(s.close[1]-s.close[0], per),
		times(s.close[2]-s.close[1], per),
		times(s.chased, perCell*2),
		times(s.exposed, perCell*2),
		times(s.armor, 2),
		times(p[armors].count, 1), times(p[armors].close, 1), p[armors].soon(),
		times(p[speeds].count, 1), times(p[speeds].close, 1), p[speeds].soon(),
		times(p[traps].count, 1), times(p[traps].close, 1), p[traps].soon(),
		times(p[bombs].count, 1), times(p[bombs].close, 1), p[bombs].soon(),
		times(s.dash, per),
		times(s.breach, per),
		times(s.blast, per),
		times(s.pockets, per*2),
		times(s.refund, per/4),
		times(s.rubble, per/2),
		times(s.leak, per),
		times(s.exposure, per*2),
		times(s.gates, 0.25),
	}
}

func times(n int, factor float32) float32 { return float32(float32(n) * factor) }

// soon is higher when the nearest is fewer steps away, and 0 for none.
func (p *prize) soon() float32 {
	if p.count == 0 {
		return 0
	}
	return 6 / float32(p.steps+2)
}
