package match

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"botmatch/protocol"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/text/phrase"
)

// Bank is a total of time for a seat's moves, which grows after each. The zero value is none.
type Bank struct {
	Total     time.Duration `json:"bank_ns,omitempty"`
	Increment time.Duration `json:"increment_ns,omitempty"`
}

// Remaining is what a seat has left in its bank.
func (l *Ledger) Remaining(seat int) time.Duration { return l.seats[seat].remaining }

// Request is the view of the seat that is asked, with its remaining time if its bot has asked for that.
func (l *Ledger) Request(readsClock bool) []byte {
	view := l.State.View()
	if !readsClock {
		return view
	}
	seat, _ := l.State.Next()
	heading := bytes.IndexByte(view, '\n') + 1
	return slices.Concat(view[:heading], []byte(protocol.ClockLine(l.Remaining(seat))), view[heading:])
}

// allowance is the limit for one move, with what sets it.
type allowance struct {
	limit    time.Duration // 0 is none, unless it is the bank's
	fromBank bool
}

// allow takes the limit for a move, and lowers it to what is in the bank.
func (b *bot) allow(limit time.Duration) {
	left := b.match.Remaining(b.seat)
	if b.allowed = (allowance{limit: limit}); b.limits.Total > 0 && left <= cmp.Or(limit, left) {
		b.allowed = allowance{left, true}
	}
}

// within ends the clause "did not answer".
func (b *bot) within() string {
	if b.allowed.fromBank {
		return "within the " + phrase.Span(b.allowed.limit.Round(time.Millisecond)) + " left in its bank"
	}
	return "within " + phrase.Span(b.allowed.limit)
}

func (b *bot) norAfter() string {
	return b.within() + ", nor in the " + phrase.Span(lateWait) + " after that"
}

// await sends a request, and waits for as long as is allowed and then for the overrun.
func (b *bot) await(request []byte, overrun time.Duration) (proc.Reply, error) {
	switch {
	case b.allowed.limit > 0:
		return b.process.Ask(request, b.allowed.limit+overrun)
	case b.allowed.fromBank:
		return b.process.Forgo(request), nil
	}
	return b.process.Ask(request, 0)
}
