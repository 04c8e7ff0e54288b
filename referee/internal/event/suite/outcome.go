package suite

import (
	"fmt"
	"strings"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/phrase"
)

// Outcome is how one bot did in one case. Its exported text is safe to print,
// but for the names of the suite, the case, the bot and the maps.
type Outcome struct {
	Suite  string `json:"suite"`
	Line   int    `json:"line"`
	Name   string `json:"name"`
	Game   string `json:"game"`
	Bot    string `json:"bot"`      // its label
	Arg    string `json:"arg"`      // what it was named by, which its author cannot choose
	Said   string `json:"bot_name"` // what followed I AM
	Passed bool   `json:"passed"`
	Tally
	Maps     []MapTally `json:"maps"`
	Failures []Failure  `json:"failures"`
	WallMS   float64    `json:"wall_ms"` // of its matches, added up
	Record   string     `json:"record,omitempty"`
	Updated  string     `json:"updated,omitempty"` // the golden file that was written

	of *Case
}

// Tally sums up matches, for the bot under test.
type Tally struct {
	Matches   int     `json:"matches"`
	Wins      int     `json:"wins"`
	Draws     int     `json:"draws"`
	Losses    int     `json:"losses"` // void matches too
	WinRate   float64 `json:"win_rate"`
	MeanScore float64 `json:"mean_score"`
	MaxMoveMS float64 `json:"max_move_ms"`
	Faults    int     `json:"faults"`
	Late      int     `json:"late"`
	Illegal   int     `json:"illegal"`

	points float64
}

// MapTally is the part of an outcome that was played on one map.
type MapTally struct {
	Map string `json:"map"`
	Tally
}

// Failure is an expectation that was not met.
type Failure struct {
	Check    string `json:"check"` // the suite's key
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
	Detail   string `json:"detail,omitempty"`
	Match    *int   `json:"match,omitempty"`   // one that shows it
	Command  string `json:"command,omitempty"` // plays that match again
	Replay   string `json:"replay,omitempty"`  // shows its record

	cause string // what a bot did wrong, in a line
}

func (t *Tally) add(result *match.Result, seat int) {
	p := &result.Players[seat]
	switch result.Standing(seat) {
	case match.Won:
		t.Wins++
	case match.Drew:
		t.Draws++
	default:
		t.Losses++
	}
	if p.Fault != nil {
		t.Faults++
	}
	t.Matches, t.points, t.Late, t.Illegal = t.Matches+1, t.points+p.Score, t.Late+p.Late, t.Illegal+p.Illegal
	t.WinRate, t.MeanScore = float64(t.Wins)/float64(t.Matches), t.points/float64(t.Matches)
	t.MaxMoveMS = max(t.MaxMoveMS, p.MoveMS.Max)
}

// figures sums the outcome up in a few words.
func (o *Outcome) figures() string {
	words := fmt.Sprintf("won %d of %d", o.Wins, o.Matches)
	if o.Draws > 0 {
		words += fmt.Sprintf(", drew %d", o.Draws)
	}
	if score := "mean score " + report.Score(o.MeanScore); len(o.of.Bots) == 1 {
		words = score + " in " + phrase.Count(o.Matches, "match")
	} else if o.of.Plan.Game.Points {
		words += ", " + score
	}
	return fmt.Sprintf("%s, slowest move %.1f ms", words, o.MaxMoveMS)
}

func (f *Failure) headline() string {
	return fmt.Sprintf("%s: expected %s, got %s", f.Check, f.Expected, f.Actual)
}

// explain writes out every failure. What the one before has shown is not repeated.
func (o *Outcome) explain() string {
	var lines []string
	var previous Failure
	for _, f := range o.Failures {
		lines = append(lines, f.headline())
		if f.Detail != "" && f.Detail != previous.Detail {
			lines = append(lines, phrase.Indent("  ", f.Detail))
		}
		if f.Command != "" && f.Command != previous.Command {
			lines = append(lines, "  to play it again:", "    "+f.Command)
			if f.Replay != "" {
				lines = append(lines, "  to watch it:", "    "+f.Replay)
			}
		}
		previous = f
	}
	return strings.Join(lines, "\n")
}
