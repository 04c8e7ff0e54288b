// Package standings turns records into counts and ranks.
//
// A [Tally] is one bot's account, and is the only place where wins, faults and
// scores are added up, whichever command played the matches. A [Field] holds a tally
// for each of many bots and ranks them, with intervals that allow for matches on one
// start being alike, and for the [Repeats] of deterministic bots.
package standings

import (
	"math"

	"botmatch/referee/internal/play/match"
)

// scoreUnit keeps scores as whole numbers, whose sum is the same in any order.
const scoreUnit = 1e-6

// Tally sums up one bot's matches. Their order does not matter. The zero value is ready.
type Tally struct {
	Matches                   int // seats that it took
	Wins, Draws, Losses, Void int
	Faults                    int // that it was killed for
	FaultsByKind              map[match.FaultKind]int
	Late, Illegal             int
	SlowestMS                 float64

	// Trouble is its earliest fault, or else its earliest late or illegal answer, or nil.
	Trouble *Trouble

	score int64
}

// Trouble is a fault, and where to find it.
type Trouble struct {
	Match       int // the index
	Label, Seat string
	Killed      bool
	*match.Fault
}

// TroubleOf is that of one seat in a match, or nil.
func TroubleOf(r *match.Result, seat int) *Trouble {
	p := &r.Players[seat]
	if p.Trouble() == nil {
		return nil
	}
	return &Trouble{Match: r.Index, Label: p.Label, Seat: p.Seat, Killed: p.Fault != nil, Fault: p.Trouble()}
}

// Add counts a seat's part in a match.
func (t *Tally) Add(r *match.Result, seat int) {
	t.AddConduct(r, seat)
	t.AddStanding(r.Standing(seat))
}

// AddStanding counts a win, a draw, a loss or a void match. With [Tally.AddConduct]
// it serves where that is decided by other matches too, as when bots play alone.
func (t *Tally) AddStanding(standing match.Standing) {
	*[]*int{match.Won: &t.Wins, match.Drew: &t.Draws, match.Lost: &t.Losses, match.Voided: &t.Void}[standing]++
}

// AddConduct counts all but the standing.
func (t *Tally) AddConduct(r *match.Result, seat int) {
	p := &r.Players[seat]
	t.Matches++
	t.score += int64(math.Round(p.Score / scoreUnit))
	t.Late += p.Late
	t.Illegal += p.Illegal
	t.SlowestMS = max(t.SlowestMS, p.MoveMS.Max)
	if p.Fault != nil {
		if t.FaultsByKind == nil {
			t.FaultsByKind = map[match.FaultKind]int{}
		}
		t.Faults++
		t.FaultsByKind[p.Fault.Kind]++
	}
	if found := TroubleOf(r, seat); found != nil && found.precedes(t.Trouble) {
		t.Trouble = found
	}
}

func (t *Trouble) precedes(other *Trouble) bool {
	return other == nil || t.Killed && !other.Killed || t.Killed == other.Killed && t.Match < other.Match
}

// MeanScore is 0 with no match.
func (t *Tally) MeanScore() float64 {
	return float64(t.score) / (1 / scoreUnit) / float64(max(1, t.Matches))
}
