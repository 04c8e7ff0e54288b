package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/event/compare"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// Comparison is a comparison's result, as --json prints it. All of it is from the new bot's side.
type Comparison struct {
	Format  int             `json:"format"`
	Verdict compare.Verdict `json:"verdict"`
	Matches int             `json:"matches"`
	LLR     float64         `json:"llr"`
	stats.Rating
	Superiority float64 `json:"los"`

	Wins   int          `json:"wins"`
	Draws  int          `json:"draws"`
	Losses int          `json:"losses"`
	Void   int          `json:"void"`
	Pairs  stats.Counts `json:"pairs"`

	Elo0     float64 `json:"elo0"`
	Elo1     float64 `json:"elo1"`
	LLRLower float64 `json:"llr_lower"`
	LLRUpper float64 `json:"llr_upper"`

	Game     string       `json:"game"`
	Seed     uint64       `json:"seed"`
	Limits   match.Limits `json:"limits"`
	New      Side         `json:"new"`
	Old      Side         `json:"old"`
	Telling  []Loss       `json:"telling_losses,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`

	stop compare.Stop
}

// Side is how one of the compared bots behaved.
type Side struct {
	Label   string `json:"label"`
	Faults  int    `json:"faults"`
	Late    int    `json:"late"`
	Illegal int    `json:"illegal"`
	Trouble string `json:"trouble,omitempty"`
}

// Loss is a match that the new bot's author should look at.
type Loss struct {
	Match   int    `json:"match"`
	Why     string `json:"why"`
	Command string `json:"command"` // that shows it if it is stored, and otherwise plays it again
}

func newLoss(r *compare.Result, l *compare.Loss, replay Replay) Loss {
	loss := Loss{Match: l.Result.Index, Why: Verdict(r.Plan.Game, &l.Result), Command: r.Plan.Command(l.Spec)}
	words := slices.Concat(replay, []string{"--match", strconv.Itoa(loss.Match)})
	switch {
	case l.Fault != nil:
		loss.Why = fmt.Sprintf("%s %s, on turn %d", r.Bots[compare.New].Label, l.Fault.Cause, l.Fault.Turn)
		words = append(words, "--turn", strconv.Itoa(min(l.Fault.Turn, l.Result.Turns)))
	case r.Players == 1:
		loss.Why = fmt.Sprintf("%s scores %s more on this start; %s", r.Bots[compare.Old].Label, phrase.Score(l.Margin), loss.Why)
	case l.Twice:
		loss.Why = "this start was lost from both sides; " + loss.Why
	}
	if replay != nil {
		loss.Command = escape.Shell(words...)
	}
	return loss
}

// NewComparison reports a test that has ended.
func NewComparison(r *compare.Result) *Comparison {
	var replay Replay
	if r.Out != "" {
		replay = Replay{"referee", "replay", r.Out}
	}
	side := func(bot int) Side {
		t := r.Sides[bot]
		return Side{r.Bots[bot].Label, t.Faults, t.Late, t.Illegal, FirstFault(t.Trouble, replay)}
	}
	rating, superiority := r.Evidence.Difference()
	c := &Comparison{
		Format: 1, Verdict: r.Verdict, Matches: r.Matches, LLR: r.LLR, Rating: rating.Rounded(), Superiority: stats.Round(superiority, 4),
		Wins: r.Outcome.Wins, Draws: r.Outcome.Draws, Losses: r.Outcome.Losses, Void: r.Outcome.Void, Pairs: r.Pairs,
		Elo0: r.Elo0, Elo1: r.Elo1, Game: r.Plan.Game.Name, Seed: r.Plan.Seed, Limits: r.Plan.Limits, New: side(compare.New), Old: side(compare.Old),
		Warnings: repeatWarnings(r.Repeated, r.Matches), stop: r.Stop,
	}
	c.LLRLower, c.LLRUpper = r.Bounds()
	for i := range r.Losses {
		c.Telling = append(c.Telling, newLoss(r, &r.Losses[i], replay))
	}
	return c
}

// ComparisonStatus is a few words for a progress line.
func ComparisonStatus(r *compare.Result) string {
	lower, upper := r.Bounds()
	return fmt.Sprintf(", %d-%d-%d, LLR %.2f (stops at %.2f or %.2f)", r.Outcome.Wins, r.Outcome.Draws, r.Outcome.Losses, r.LLR, lower, upper)
}

// Text gives the verdict in words, and then the figures.
func (c *Comparison) Text() string {
	return escape.Text(fmt.Sprintf("%s: %s\n\n%s%s", c.Verdict, c.meaning(), c.figures(), c.advice()))
}

func (c *Comparison) figures() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s of %s, seed %d\n", phrase.Count(c.Matches, "match"), c.Game, c.Seed)
	fmt.Fprintf(&out, "%s: %s, %s, %s", c.New.Label, phrase.Count(c.Wins, "win"), phrase.Count(c.Draws, "draw"), phrase.Count(c.Losses, "loss"))
	if c.Void > 0 {
		fmt.Fprintf(&out, ", %d void", c.Void)
	}
	fmt.Fprintf(&out, "\nElo %+.1f (95%% interval %+.1f to %+.1f); it is %s likely to be the stronger\n", c.Elo, c.Low, c.High, certainty(c.Superiority))
	fmt.Fprintf(&out, "LLR %.2f, for %+g Elo against %+g; the test rejects at %.2f and accepts at %.2f\n", c.LLR, c.Elo1, c.Elo0, c.LLRLower, c.LLRUpper)
	return out.String()
}

// advice is what the author should look into. Each part begins with an empty line.
func (c *Comparison) advice() string {
	var out strings.Builder
	for _, s := range []Side{c.New, c.Old} {
		if s.Trouble != "" {
			fmt.Fprintf(&out, "\n%s had %s, %s and %s.\n%s\n", s.Label,
				phrase.Count(s.Faults, "fault"), phrase.Count(s.Late, "late answer"), phrase.Count(s.Illegal, "illegal move"), s.Trouble)
		}
	}
	if c.Telling != nil {
		fmt.Fprintf(&out, "\nThe most telling losses of %s:\n", c.New.Label)
	}
	for _, l := range c.Telling {
		fmt.Fprintf(&out, "  match %d: %s\n    %s\n", l.Match, l.Why, l.Command)
	}
	return out.String()
}

func (c *Comparison) meaning() string {
	say := func(claim string, args ...any) string {
		return c.New.Label + " " + fmt.Sprintf(claim, append([]any{c.Old.Label}, args...)...)
	}
	switch {
	case c.Verdict == compare.Inconclusive:
		return map[compare.Stop]string{
			compare.Interrupted:  "the test was stopped before it could tell.",
			compare.OutOfMatches: phrase.Count(c.Matches, "match") + " were too few to tell; raise --max-matches.",
			compare.AllVoid:      "both bots were killed in every pair of matches, so nothing can be told.",
			compare.OnlyRepeats:  "the bots only repeat their games on these starts, which are too few to tell.",
		}[c.stop]
	case c.Verdict == compare.Accepted && c.Elo0 < 0:
		return say("is no worse than %s, to within %g Elo.", -c.Elo0)
	case c.Verdict == compare.Accepted && c.Elo0 > 0:
		return say("is stronger than %s by more than %g Elo.", c.Elo0)
	case c.Verdict == compare.Accepted:
		return say("is stronger than %s.")
	case c.Elo1 <= 0 || c.High < 0:
		return say("is weaker than %s.")
	}
	return say("is not stronger than %s by as much as %g Elo.", c.Elo1)
}
