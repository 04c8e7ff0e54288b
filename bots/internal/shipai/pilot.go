package shipai

// The kinds of pilot that another ship may have. All but the last are exact.
const (
	fliesAtRandom = iota
	fliesCircle
	fliesDeferred
	repeatsMove // as a killed bot does
	hasLeanings
	kinds
)

// A leaning is a set of moves that a pilot may tend to keep to.
const (
	toSafe = iota
	toForward
	toUncontested
	toUnlikelyContested
	toBestSafe
	toBestTwo
	toSharpest
	toDeferred
	toHabit
	leanings
)

const (
	negligible   = 1e-5             // of belief in a kind; it is then left out, which saves time
	changeOfKind = negligible / 100 // keeps a refuted kind out of every prediction, yet able to come back
)

// odds are the chances of each move.
type odds [8]float64

func (o *odds) spread(over moves, chance float64) {
	each := chance / float64(over.count())
	for ; over != 0; over &= over - 1 {
		o[over.first()] += each
	}
}

func (o *odds) draw(luck float64) int {
	likeliest := 0
	for move, chance := range o {
		luck -= chance
		if luck < 0 {
			return move
		}
		if chance > o[likeliest] {
			likeliest = move
		}
	}
	return likeliest
}

// pilot is a belief about how one other ship is flown.
type pilot struct {
	// A ship whose every move is contested may act quite otherwise, so that is learned apart.
	free, cornered manner
}

func newPilot(evidence float64) *pilot { return &pilot{newManner(evidence), newManner(evidence)} }

func (p *pilot) manner(f *flier, c contest) *manner {
	if f.safe&^c.byAny == 0 {
		return &p.cornered
	}
	return &p.free
}

func (p *pilot) predict(f *flier, c contest) odds      { return p.manner(f, c).predict(f, c) }
func (p *pilot) observe(f *flier, c contest, move int) { p.manner(f, c).observe(f, c, move) }

// manner is a pilot's way of flying in one kind of situation.
type manner struct {
	belief   [kinds]float64
	evidence float64 // as in temper
	// For each leaning: how often the pilot strayed from it, how often it would have
	// if it had only the other leanings, and the factor on a stray move's odds.
	strayed, expected, factor [leanings]float64
	habits                    [chartSide * chartSide]moves // the last move from each cell
}

// newManner favours no kind.
func newManner(evidence float64) manner {
	m := manner{evidence: evidence}
	for kind := range m.belief {
		m.belief[kind] = 1.0 / kinds
	}
	for l := range m.factor {
		m.factor[l] = 1
	}
	return m
}

func (f *flier) exactMoves(c contest) [hasLeanings]moves {
	return [...]moves{
		fliesAtRandom: f.safe.or(allMoves),
		fliesCircle:   f.circle,
		fliesDeferred: f.deferredMoves(c),
		repeatsMove:   f.trail.last().or(allMoves),
	}
}

// leaningsOf gives each leaning's moves; all of them where it does not apply.
func (m *manner) leaningsOf(f *flier, c contest) [leanings]moves {
	best := f.best(f.safe)
	sets := [leanings]moves{
		toSafe:              f.safe,
		toForward:           f.safe & f.forward,
		toUncontested:       f.safe &^ c.byAny,
		toUnlikelyContested: f.safe &^ c.byForward,
		toBestSafe:          best,
		toBestTwo:           best | f.best(f.safe&^best),
		toSharpest:          f.sharpest,
		toDeferred:          f.deferredMoves(c),
	}
	if i, ok := chartIndex(f.at); ok {
		sets[toHabit] = m.habits[i] & f.safe
	}
	for l := range sets {
		sets[l] = sets[l].or(allMoves)
	}
	return sets
}

// leaningOdds multiplies the factors of the leanings that each move strays from.
func (m *manner) leaningOdds(sets *[leanings]moves) (o odds, sum float64) {
	o = odds{1, 1, 1, 1, 1, 1, 1, 1}
	for l, set := range sets {
		for stray := ^set; stray != 0; stray &= stray - 1 {
			o[stray.first()] *= m.factor[l]
		}
	}
	for _, weight := range o {
		sum += weight
	}
	return o, sum
}

func (m *manner) predict(f *flier, c contest) (o odds) {
	if share := m.belief[hasLeanings]; share > negligible {
		sets := m.leaningsOf(f, c)
		weights, sum := m.leaningOdds(&sets)
		share /= sum
		for move := range o {
			o[move] = weights[move] * share
		}
	}
	for kind, set := range f.exactMoves(c) {
		if m.belief[kind] > negligible {
			o.spread(set, m.belief[kind])
		}
	}
	return o
}

// observe applies Bayes' rule to a move, and refits the leanings.
func (m *manner) observe(f *flier, c contest, move int) {
	for kind, set := range f.exactMoves(c) {
		var o odds
		o.spread(set, 1)
		m.belief[kind] *= o[move]
	}
	sets := m.leaningsOf(f, c)
	weights, sum := m.leaningOdds(&sets)
	m.belief[hasLeanings] *= weights[move] / sum
	total := 0.0
	for _, share := range m.belief {
		total += share
	}
	for kind := range m.belief {
		m.belief[kind] = m.belief[kind]/total + changeOfKind
	}

	for l, set := range sets {
		var within, beyond float64
		for other, weight := range weights {
			if set.has(other) {
				within += weight
			} else {
				beyond += weight
			}
		}
		// Fitting the factor by proportion: observed strays over those expected at a factor of 1.
		m.expected[l] += beyond / m.factor[l] / (within + beyond)
		if !set.has(move) {
			m.strayed[l]++
		}
	}
	for l := range sets {
		m.factor[l] = (m.strayed[l] + m.evidence) / (m.expected[l] + m.evidence)
	}
	if i, ok := chartIndex(f.at); ok {
		m.habits[i] = 1 << move
	}
}
