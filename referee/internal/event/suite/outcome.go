package suite

import (
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
)

// Outcome is how one bot did in one case.
type Outcome struct {
	Case    *Case
	Bot     string // its label
	Arg     string // what it was named by
	Dialect string
	Said    string // what followed I AM
	standings.Tally
	Maps     []standings.Tally // for each of the case's
	Failures []Failure         // none if it passed
	WallMS   float64           // of its matches, added up
	Record   string            // the file that holds them, if any
	Updated  string            // the golden file that was written, if any
}

// Points are all of the case's if it passed, and otherwise in proportion to its worst shortfall.
func (o *Outcome) Points() float64 {
	share := 1.0
	for _, f := range o.Failures {
		share = min(share, f.Reached)
	}
	return o.Case.Points * max(0, share)
}

// Failure is an expectation that was not met.
type Failure struct {
	Check            string // the suite's key
	Expected, Actual string
	Reached          float64 // how much of the way to the bar the bot came, from 0 to 1
	Advice           string
	Example          *Example           // nil if no one match shows it
	Trouble          *standings.Trouble // what a bot did wrong in that match, if that is the failure
}

// Example is a match that shows a failure.
type Example struct {
	*match.Result
	Map     string // as the suite names it
	Command string // plays it again
}
