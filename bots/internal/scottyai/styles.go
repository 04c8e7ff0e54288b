package scottyai

// style is a way in which a fallible Trapper may play.
type style int

const (
	baitsExit   style = iota // as Deferred does
	blocksExit               // of a shortest route
	blocksRoute              // at any cell
	blocksNear               // next to Scotty
	readsAhead               // stops short forced escapes, and otherwise blocks the exit
	styles
)

const (
	readAhead    = 5  // the moves that readsAhead sees, which is what defines that style
	styleSamples = 64 // enough that a barrier which a style places one time in ten is missed once in 800
)

// suspect is what Scotty makes of the Trapper.
type suspect struct {
	temper
	solver *solver
	plain  *deferred
	belief [styles]float64 // sums to 1
	left   board           // after Scotty's last move
}

func newSuspect(s *solver, plain *deferred, numbers temper) suspect {
	t := suspect{temper: numbers, solver: s, plain: plain}
	for i := range t.belief {
		t.belief[i] = 1 / float64(styles)
	}
	return t
}

// observe weighs each style by how often it places the barrier that has just appeared.
func (t *suspect) observe(b board) {
	placed := t.left.open.minus(b.open)
	if t.left.dog != b.dog || placed.count() != 1 {
		return
	}
	sum := 0.0
	for s := range styles {
		hits := 0.0
		for range styleSamples {
			if placed.has(t.trap(t.left, s)) {
				hits++
			}
		}
		t.belief[s] = float64(t.belief[s] * (hits/styleSamples + t.surprise))
		sum += t.belief[s]
	}
	for s := range t.belief {
		t.belief[s] /= sum
	}
}

func (t *suspect) drawStyle() style {
	luck := t.plain.rng.Float64()
	for s, share := range t.belief {
		luck -= share
		if luck < 0 {
			return style(s)
		}
	}
	return readsAhead
}

// answer is trap, with a lapse now and then.
func (t *suspect) answer(b board, s style) cell {
	if t.plain.rng.Float64() < t.lapses {
		s = style(t.plain.rng.IntN(int(styles)))
	}
	return t.trap(b, s)
}

// trap returns nowhere if Scotty is cut off.
func (t *suspect) trap(b board, s style) cell {
	route := t.plain.route(b)
	switch {
	case len(route) == 0:
		return nowhere
	case s == baitsExit:
		return t.plain.bait(b, route)
	case s == blocksRoute:
		return route[t.plain.rng.IntN(len(route))]
	case s == blocksNear:
		return route[0]
	}
	exit := route[len(route)-1]
	if s == readsAhead && len(route) <= readAhead && !t.solver.holds(b.blocking(exit), readAhead) {
		if barrier, _, held := t.solver.fence(b.dog, b.vacant(), readAhead); held && barrier != nowhere {
			return barrier
		}
	}
	return exit
}
