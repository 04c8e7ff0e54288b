package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// longestGist is how many characters of a bot's output go into its reason. The referee's own advice fits.
const longestGist = 300

// outcome is how one bot did in one case, as --json prints it. Its failures are safe to print.
type outcome struct {
	Suite     string       `json:"suite"`
	Line      int          `json:"line"`
	Name      string       `json:"name"`
	Game      string       `json:"game"`
	Seed      uint64       `json:"seed"`
	Limits    match.Limits `json:"limits"`
	Bot       string       `json:"bot"`
	Arg       string       `json:"arg"`
	Said      string       `json:"bot_name"`
	Passed    bool         `json:"passed"`
	Dialect   string       `json:"dialect,omitempty"`
	Points    float64      `json:"points"`
	MaxPoints float64      `json:"max_points"`
	figures
	Maps     []mapFigures `json:"maps"`
	Failures []failure    `json:"failures"`
	WallMS   float64      `json:"wall_ms"`
	Record   string       `json:"record,omitempty"`
	Updated  string       `json:"updated,omitempty"`

	of *suite.Case
}

type figures struct {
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
}

type mapFigures struct {
	Map string `json:"map"`
	figures
}

type failure struct {
	Check    string `json:"check"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
	Detail   string `json:"detail,omitempty"`
	Match    *int   `json:"match,omitempty"`   // one that shows it
	Command  string `json:"command,omitempty"` // plays that match again
	Replay   string `json:"replay,omitempty"`  // shows its record

	cause string // what a bot did wrong, in a line
}

func figuresOf(t *standings.Tally) figures {
	return figures{t.Matches, t.Wins, t.Draws, t.Losses + t.Void, float64(t.Wins) / float64(t.Matches), t.MeanScore(), t.SlowestMS, t.Faults, t.Late, t.Illegal}
}

func newOutcome(played *suite.Outcome) *outcome {
	c := played.Case
	o := &outcome{
		Suite: c.Suite, Line: c.Line, Name: c.Name, Game: c.Plan.Game.Name, Seed: c.Plan.Seed, Limits: c.Plan.Limits,
		Bot: played.Bot, Arg: played.Arg, Said: played.Said, Passed: played.Failures == nil, figures: figuresOf(&played.Tally),
		Failures: []failure{}, WallMS: played.WallMS, Record: played.Record, Updated: played.Updated, of: c,
		Dialect: played.Dialect, Points: played.Points(), MaxPoints: c.Points,
	}
	for i, name := range c.MapNames {
		o.Maps = append(o.Maps, mapFigures{name, figuresOf(&played.Maps[i])})
	}
	for _, f := range played.Failures {
		o.Failures = append(o.Failures, o.newFailure(f))
	}
	return o
}

func (o *outcome) newFailure(unmet suite.Failure) failure {
	f := failure{Check: unmet.Check, Expected: escape.Line(unmet.Expected), Actual: escape.Line(unmet.Actual)}
	var replay Replay
	var lines []string
	if m := unmet.Example; m != nil {
		where := fmt.Sprint("match ", m.Index)
		if m.Map != "" {
			where += ", on " + m.Map
		}
		lines = append(lines, where+": "+Verdict(o.of.Plan.Game, m.Result)+strings.TrimRight(final(o.of.Plan.Game, m.Result), "\n"))
		f.Match, f.Command = &m.Index, escape.Line(m.Command)
		if o.Record != "" {
			replay = Replay{"referee", "replay", o.Record}
			f.Replay = escape.Line(escape.Shell(replay...)) + fmt.Sprint(" --match ", m.Index)
		}
	}
	if unmet.Trouble != nil {
		lines, f.cause = append(lines, Fault(unmet.Trouble, replay)), gist(unmet.Trouble)
	}
	f.Detail = escape.Text(strings.TrimSpace(strings.Join(append(lines, unmet.Advice), "\n")))
	return f
}

// gist is a fault's first line, and the line of the bot's stderr or build output that most likely says why.
func gist(t *standings.Trouble) string {
	first, _, _ := strings.Cut(Fault(t, nil), "\n")
	lines := strings.Split(strings.TrimSpace(cmp.Or(t.BuildOutput, t.Stderr)), "\n")
	telling := lines[len(lines)-1]
	if i := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error:") }); i >= 0 {
		telling = lines[i]
	} else if t.BuildOutput != "" {
		telling = lines[0]
	}
	runes := []rune(escape.Line(strings.TrimSpace(telling)))
	switch {
	case len(runes) > longestGist:
		return first + ": " + string(runes[:longestGist]) + "..."
	case len(runes) > 0:
		return first + ": " + string(runes)
	}
	return first
}

// inBrief sums the outcome up in a few words.
func (o *outcome) inBrief() string {
	words := fmt.Sprintf("won %d of %d", o.Wins, o.Matches)
	if o.Draws > 0 {
		words += fmt.Sprintf(", drew %d", o.Draws)
	}
	if score := "mean score " + phrase.Score(o.MeanScore); len(o.of.Bots) == 1 {
		words = score + " in " + phrase.Count(o.Matches, "match")
	} else if o.of.Plan.Game.Points {
		words += ", " + score
	}
	if o.MaxPoints > 0 {
		words = points([]*outcome{o}) + " points, " + words
	}
	return fmt.Sprintf("%s, slowest move %.1f ms", words, o.MaxMoveMS)
}

func (f *failure) headline() string {
	return fmt.Sprintf("%s: expected %s, got %s", f.Check, f.Expected, f.Actual)
}

// explain writes out every failure. What the one before has shown is not repeated.
func (o *outcome) explain() string {
	var lines []string
	var previous failure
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
