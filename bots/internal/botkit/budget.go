package botkit

import "time"

// Effort is how hard a search may think about one move.
type Effort struct {
	Time time.Duration // already safely inside the referee's limit
	Work int           // if above 0, this many of the search's own units, whatever the time

	share *time.Duration // of a bank, for the present move; nil without one
}

// Budget is what is left of an [Effort].
type Budget struct {
	deadline  time.Time
	fixed     bool // the work decides, and not the clock
	spent     int
	stride    int
	nextCheck int
	exhausted bool
}

// Begin starts one move's budget. The clock is read once every stride units,
// which should take well under a millisecond.
func (e Effort) Begin(stride int) *Budget {
	if e.Work > 0 {
		return &Budget{fixed: true, nextCheck: e.Work + 1}
	}
	if e.share != nil {
		e.Time = *e.share
	}
	return &Budget{deadline: time.Now().Add(e.Time), stride: stride, nextCheck: stride}
}

// Spend counts units of work and reports whether the search may go on.
// Once it has said no, it always does.
func (b *Budget) Spend(units int) bool {
	b.spent += units
	return b.spent < b.nextCheck || b.check()
}

// Exhausted reports whether Spend has said no.
func (b *Budget) Exhausted() bool { return b.exhausted }

func (b *Budget) check() bool {
	b.exhausted = b.fixed || !time.Now().Before(b.deadline)
	if !b.exhausted {
		b.nextCheck = b.spent + b.stride
	}
	return !b.exhausted
}
