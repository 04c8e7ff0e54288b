package schedule

import "iter"

// nearest gives the other places of a table by their distance from one, the lower first.
func nearest(place, size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for reach := 1; reach < size; reach++ {
			if place+reach < size && !yield(place+reach) || place >= reach && !yield(place-reach) {
				return
			}
		}
	}
}

// matching pairs the places of a table.
type matching struct {
	partner []int
	moving  []bool // is in the chain of displacements that is being tried
	allowed func(i, j int) bool
}

// fill seats each place from the top, breaking up as few pairs as it can, and at most so many.
func (m *matching) fill(displaced int) {
	for i := range m.partner {
		for depth := 0; depth <= displaced && m.partner[i] == Nobody; depth++ {
			m.seat(i, depth)
		}
	}
}

// seat finds a partner for a free place, by taking one from each of exactly so many pairs.
func (m *matching) seat(i, depth int) bool {
	m.moving[i] = true
	defer func() { m.moving[i] = false }()
	for j := range nearest(i, len(m.partner)) {
		left := m.partner[j]
		if m.moving[j] || (left == Nobody) != (depth == 0) || !m.allowed(i, j) {
			continue
		}
		if left != Nobody {
			m.moving[j] = true
			found := m.seat(left, depth-1)
			if m.moving[j] = false; !found {
				continue
			}
		}
		m.partner[i], m.partner[j] = j, i
		return true
	}
	return false
}
