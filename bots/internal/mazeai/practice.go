package mazeai

// practice is an endless match alone on one board.
type practice struct {
	tourPlanner
	walk     tour
	dice     dice
	coinCost float32 // the mean cost from one coin to the next, in spans
}

func newPractice(land *terrain, n *network, coins int, seed uint64) *practice {
	p := &practice{tourPlanner: tourPlanner{terrain: land}, walk: tour{at: land.centre}, dice: dice(seed), coinCost: networkPointWorth}
	p.network, p.pointWorth = n, networkPointWorth*land.span
	for range coins {
		p.walk.items.add(item{p.walk.items.vacant(land.sites, land.centre.cell, &p.dice), forever})
	}
	p.follow(fittedRule(), &p.walk.items)
	return p
}

// pointsPerStep is what the planner's first guesses earn over many meals.
func (p *practice) pointsPerStep(meals int) float64 {
	for range meals {
		next, _ := p.guess(&p.walk)
		p.walk.visit(next, p.sites, &p.dice)
	}
	return float64(p.walk.points) / float64(p.walk.steps)
}
