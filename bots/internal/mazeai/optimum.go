package mazeai

import "math"

// coinCeiling returns the most coins a step that any bot can eat alone in the long run, with three coins and no gems.
// It is value iteration over every position, and so needs every cell to be a site. The bot may even pass over a coin.
//
// No strategy takes fewer steps for a coin than the least by which a sweep raises any position's cost, and the
// best takes no more than the most. The sweeps go on until those two are within the tolerance.
func coinCeiling(land *terrain, tolerance float64) float64 {
	n := len(land.sites)
	walk := make([]float32, n*n)
	for i, from := range land.sites {
		for j, to := range land.sites {
			walk[i*n+j] = float32(from.to(to))
		}
	}
	// cost[(p*n+a)*n+b] is for having just eaten at p, with coins left at a and b.
	cost, next, eatNew := make([]float32, n*n*n), make([]float32, n*n*n), make([]float32, n)
	for {
		least, most := float32(math.MaxFloat32), float32(0)
		for a := range n {
			for b := range a {
				eatA, eatB := cost[(a*n+b)*n:][:n], cost[(b*n+a)*n:][:n]
				for c := range n {
					eatNew[c] = cost[(c*n+a)*n+b]
				}
				for p := range n {
					if p == a || p == b {
						continue
					}
					from := walk[p*n:][:n]
					best := func(c int) float32 { return min(from[a]+eatA[c], from[b]+eatB[c], from[c]+eatNew[c]) }
					sum := -float64(best(p)) - float64(best(a)) - float64(best(b))
					for c := range n {
						sum += float64(best(c))
					}
					mean := float32(sum / float64(n-3))
					least, most = min(least, mean-eatNew[p]), max(most, mean-eatNew[p])
					next[(p*n+a)*n+b], next[(p*n+b)*n+a] = mean, mean
				}
			}
		}
		if float64(most-least) < tolerance*float64(least) {
			return 1 / float64(least)
		}
		cost, next = next, cost
	}
}
