package rules

// Duel keeps the verdict of a two-seat game that is won, lost or drawn.
// The zero value is a match in progress.
type Duel struct {
	over      bool
	lost      [2]bool
	forfeited [2]bool
	reason    string
}

// Over reports whether there is a verdict.
func (d *Duel) Over() bool { return d.over }

// Lost reports whether the seat has lost, by the rules or by forfeit.
func (d *Duel) Lost(seat int) bool { return d.lost[seat] }

// Reason is why the match ended.
func (d *Duel) Reason() string { return d.reason }

// Lose ends the match against a seat.
func (d *Duel) Lose(seat int, reason string) {
	d.over, d.lost[seat], d.reason = true, true, reason
}

// Draw ends the match evenly.
func (d *Duel) Draw(reason string) { d.over, d.reason = true, reason }

// Forfeit ends the match against a seat. It overrules a verdict of the rules,
// and if the other seat has forfeited too, both lose.
func (d *Duel) Forfeit(seat int, reason string) {
	if d.forfeited[1-seat] {
		reason = d.reason + ", and " + reason
	}
	d.forfeited[seat] = true
	d.over, d.lost, d.reason = true, d.forfeited, reason
}

// Scores gives 1 for a win, 0 for a loss, and otherwise 0.5.
func (d *Duel) Scores() []float64 {
	scores := []float64{0.5, 0.5}
	for seat := range scores {
		if d.lost[seat] {
			scores[seat] = 0
		} else if d.lost[1-seat] {
			scores[seat] = 1
		}
	}
	return scores
}
