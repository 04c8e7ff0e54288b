package mazeai

// goal is the best item that the bot would reach first, or failing that a
// post at which to wait for the next one. Each rival is taken to go to
// its nearest item and on from there. The bot moves first, so it wins a tie.
func (t *terrain) goal(w *temper, me int, rivals []int, s *items) *field {
	var taken [len(s.list)]int // the step by which a rival would have each item; 0 if none would
	var wanted [len(s.list)]bool
	for _, rival := range rivals {
		if first := s.nearest(rival); first != nil {
			for i, it := range s.all() {
				wanted[i] = wanted[i] || it.field == first
				if arrival := int(first.distance[rival]) + first.to(it.field); taken[i] == 0 || arrival < taken[i] {
					taken[i] = arrival
				}
			}
		}
	}
	var best *field
	least, sparseness := float32(forever), s.sparseness()
	for i, it := range s.all() {
		walk := int(it.distance[me])
		if walk > it.expires || taken[i] != 0 && walk > taken[i] {
			continue
		}
		cost := float32(walk) + float32(w.centrePull*sparseness*it.mean)
		if it.isGem() {
			cost -= float32(w.gemBonus * sparseness * t.centre.mean)
		}
		if wanted[i] {
			cost -= float32(w.denialBonus * sparseness * t.centre.mean)
		}
		if cost < least {
			best, least = it.field, cost
		}
	}
	if best == nil {
		return t.post(w, me, rivals)
	}
	return best
}

// post is a site that is not far off and has much territory: sites that are nearer to it than
// to any rival, so that a coin appearing there would be won. With no rivals it is the centre.
func (t *terrain) post(w *temper, me int, rivals []int) *field {
	if len(rivals) == 0 {
		return t.centre
	}
	var territory [maxSites]int32
	for _, spot := range t.sites {
		claim := uint16(unreachable)
		for _, rival := range rivals {
			claim = min(claim, spot.distance[rival])
		}
		for i, site := range t.sites {
			if spot.distance[site.cell] < claim {
				territory[i]++
			}
		}
	}
	best, most := t.centre, float32(0)
	for i, site := range t.sites {
		worth := float32(territory[i]) / (1 + float32(w.postDiscount*float32(site.distance[me])))
		if worth > most || worth == most && site.mean < best.mean {
			best, most = site, worth
		}
	}
	return best
}

// nearest returns nil if no item can be reached from the cell.
func (s *items) nearest(cell int) (best *field) {
	least := uint16(unreachable)
	for _, it := range s.all() {
		if it.distance[cell] < least {
			best, least = it.field, it.distance[cell]
		}
	}
	return best
}
