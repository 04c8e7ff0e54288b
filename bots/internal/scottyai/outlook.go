package scottyai

const (
	spareMoves = 3 // an outlook counts what is within each of so many moves, from the fewest to the rim
	inputCount = 13 + 4*spareMoves
)

// outlook describes a step to the network.
type outlook struct {
	step   cell
	inputs [inputCount]float32
}

// outlooks describes Scotty's steps, leaving out those from which the rim cannot be reached. None may be on the rim.
func outlooks(b board, list []outlook) []outlook {
	var ways ladder
	ways.build(b.open, longestRun)
	for step := range b.steps().cells() {
		if o := (outlook{step: step}); o.fill(b.open, &ways) {
			list = append(list, o)
		}
	}
	return list
}

func (o *outlook) fill(open set, ways *ladder) bool {
	var rings [longestRun + spareMoves]set // by the moves from the step
	distance, last, unseen := 0, 0, open.minus(only(o.step))
	for rings[0] = only(o.step); distance == 0 || last < distance+spareMoves-1; last++ {
		ring := rings[last].minus(rim()).grown().and(unseen)
		if distance == 0 && (ring.empty() || last == longestRun) {
			return false
		}
		if distance == 0 && !ring.and(rim()).empty() {
			distance = last + 1
		}
		rings[last+1], unseen = ring, unseen.minus(ring)
	}

	// The widths of the shortest routes, from the rim back.
	routes := rings[distance].and(rim())
	first, narrowest, area := routes.count(), routes.count(), 0
	for k := distance - 1; k > 0; k-- {
		routes = routes.grown().and(rings[k]).minus(rim())
		first = routes.count()
		narrowest, area = min(narrowest, first), area+first
	}

	rung := 0
	for rung < ways.height && !ways.forks[rung].has(o.step) {
		rung++
	}
	onLadder, below := min(ways.height-rung, 1), func(rung int) set { return ways.within[min(rung, ways.height-1)] }
	inputs := append(o.inputs[:0], 1, few(distance-1), float32(distance)/8, few(first-1), few(narrowest-1), few(area/distance),
		float32(onLadder), float32(onLadder)*few(rung+1-distance), float32(onLadder)*few(rung),
		few(rings[1].and(below(rung)).count()), few(rings[1].and(below(rung+1)).count()),
		float32(rings[1].count())/8, float32(rings[2].count())/16)
	for k := distance; k < distance+spareMoves; k++ {
		inner := rings[k-1].minus(rim())
		inputs = append(inputs, few(rings[k].and(rim()).count()), few(inner.and(ways.forks[0]).count()),
			few(inner.and(ways.forks[0]).and(below(1).minus(rim()).doublyTouched()).count()),
			few(rings[max(k-2, 0)].minus(rim()).and(below(2)).count()))
	}
	return true
}

// few takes a count to below 2, keeping the small ones apart.
func few(count int) float32 { return float32(2*count) / float32(count+2) }
