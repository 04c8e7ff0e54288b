package scottyai

import "fmt"

// An outlook is a list of counts, each in its place.
const (
	lonePlaces = 17
	ringPlaces = 7 // these repeat for each ring round the step, from the first that reaches the rim
	spareMoves = 5 // the number of those rings
	places     = lonePlaces + ringPlaces*spareMoves
	levels     = 10 // a count above the last is taken as the last
)

// placeNames lists an outlook's counts, in the order in which fill makes them.
func placeNames() []string {
	names := []string{
		"distance", "rung", "detour", "ways-down", "ways-along", "one-away", "two-away", "three-away",
		"first-width", "least-width", "first-gap", "second-gap", "least-gap", "pinch", "exits", "forks", "surplus",
	}
	for spare := range spareMoves {
		for _, name := range [ringPlaces]string{"exits", "lone-exits", "landings", "forks", "wide-forks", "linked-forks", "approaches"} {
			names = append(names, fmt.Sprintf("%s+%d", name, spare))
		}
	}
	return names
}

// outlook describes a step to the network.
type outlook struct {
	step   cell
	counts [places]uint8
}

// terrain marks the cells that matter near the rim, wherever Scotty is.
type terrain struct {
	ladder
	open        set
	loneExits   set // next to no fork
	landings    set // next to an exit
	forks       set // next to two, so that Scotty escapes from there
	wideForks   set // next to three
	linkedForks set // next to two other forks
}

// outlooks describes Scotty's steps, leaving out those from which the rim cannot be reached. None may be on the rim.
func outlooks(b board, list []outlook) []outlook {
	t := terrain{open: b.open}
	t.build(b.open, longestRun)
	exits, inland := b.open.and(rim()), b.open.minus(rim())
	t.landings, t.forks = exits.grown().and(inland), t.ladder.forks[0].and(inland)
	t.loneExits, t.linkedForks = exits.minus(t.forks.grown()), t.forks.and(t.forks.doublyTouched())
	for fork := range t.forks.cells() {
		if neighbours(fork).and(exits).count() > 2 {
			t.wideForks = t.wideForks.or(only(fork))
		}
	}
	for step := range b.steps().cells() {
		if o := (outlook{step: step}); o.fill(&t) {
			list = append(list, o)
		}
	}
	return list
}

// rings are the cells at each number of moves from a step. No way leads on from the rim.
type rings struct {
	at       [longestRun + spareMoves]set
	all      set
	distance int // to the rim
}

// spread fills the rings up to the last spare move, and reports whether the rim can be reached.
func (r *rings) spread(from cell, open set) bool {
	r.at[0], r.all = only(from), only(from)
	for k := 1; r.distance == 0 || k < r.distance+spareMoves; k++ {
		ring := r.at[k-1].minus(rim()).grown().and(open).minus(r.all)
		if r.distance == 0 && (ring.empty() || k > longestRun) {
			return false
		}
		if r.distance == 0 && !ring.and(rim()).empty() {
			r.distance = k
		}
		r.at[k], r.all = ring, r.all.or(ring)
	}
	return true
}

// appendWidths counts the cells in a ring that lie on a shortest route (a width), and on the way to any exit
// in the rings (a gap). The pinch is the ring with the least gap.
func (r *rings) appendWidths(counts []int) []int {
	var routes, ways set
	var gaps [len(r.at)]int
	width, leastWidth, pinch := 0, levels, r.distance
	for k := r.distance + spareMoves - 1; k > 0; k-- {
		ways = ways.grown().or(rim()).and(r.at[k])
		if k <= r.distance {
			routes = routes.grown().or(rim()).and(r.at[k])
			width, gaps[k] = routes.count(), ways.count()
			leastWidth = min(leastWidth, width)
			if gaps[k] <= gaps[pinch] {
				pinch = k
			}
		}
	}
	return append(counts, width, leastWidth, gaps[1], gaps[2], gaps[pinch], pinch)
}

func (l *ladder) below(rung int) set { return l.within[min(rung, l.height-1)] }

// appendRung says how high on the ladder a step is, or 0 if it is not on it, and how many ways lead on from there.
func (l *ladder) appendRung(counts []int, step cell, r *rings) []int {
	rung := 0
	for rung < l.height && !l.forks[rung].has(step) {
		rung++
	}
	down, along := r.at[1].and(l.below(rung)).count(), r.at[1].and(l.below(rung+1)).count()
	if rung == l.height {
		return append(counts, 0, 0, down, along)
	}
	return append(counts, rung+1, max(rung+2-r.distance, 1), down, along)
}

// fill reports whether the rim can be reached. Large counts are divided, to spread them over the levels.
func (o *outlook) fill(t *terrain) bool {
	var r rings
	if !r.spread(o.step, t.open) {
		return false
	}
	var room [places]int
	counts := t.appendRung(append(room[:0], r.distance), o.step, &r)
	counts = r.appendWidths(append(counts, r.at[1].count(), r.at[2].count()/2, r.at[3].count()/2))
	exits := r.all.and(rim()).count()
	counts = append(counts, exits/3, r.all.and(t.forks).count()/2, max(exits-r.distance+3, 0))
	for k := r.distance; k < r.distance+spareMoves; k++ {
		ring, inner := r.at[k], r.at[k-1]
		counts = append(counts, ring.and(rim()).count(), ring.and(t.loneExits).count(), inner.and(t.landings).count(),
			inner.and(t.forks).count(), inner.and(t.wideForks).count(), inner.and(t.linkedForks).count(),
			r.at[max(k-2, 0)].minus(rim()).and(t.below(2)).count())
	}
	for i, count := range counts {
		o.counts[i] = uint8(min(count, levels-1))
	}
	return true
}
