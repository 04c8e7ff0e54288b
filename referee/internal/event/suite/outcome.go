package suite

import (
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
)

// Outcome is how one bot did in one case.
type Outcome struct {
	Case *Case
	Bot  string // its label
	Arg  string // what it was named by
	Said string // what followed I AM
	standings.Tally
	Maps     []standings.Tally // for each of the case's
	Failures []Failure         // none if it passed
	WallMS   float64           // of its matches, added up
	Record   string            // the file that holds them, if any
	Updated  string            // the golden file that was written, if any
}

// Failure is an expectation that was not met.
type Failure struct {
	Check            string // the suite's key
	Expected, Actual string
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
