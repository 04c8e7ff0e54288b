package compare

import (
	"fmt"
	"strings"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// The verdicts.
const (
	Accepted     = "accepted"
	Rejected     = "rejected"
	Inconclusive = "inconclusive"
)

// Result is what --json prints. All of it is from the new bot's side.
type Result struct {
	Format  int     `json:"format"`
	Verdict string  `json:"verdict"`
	Matches int     `json:"matches"`
	LLR     float64 `json:"llr"`
	stats.Rating
	Superiority float64 `json:"los"`

	Wins   int          `json:"wins"`
	Draws  int          `json:"draws"`
	Losses int          `json:"losses"`
	Void   int          `json:"void"`
	Pairs  stats.Counts `json:"pairs"` // that scored 0, ½, 1, 1½ and 2; one with a void match is left out

	Elo0     float64 `json:"elo0"`
	Elo1     float64 `json:"elo1"`
	LLRLower float64 `json:"llr_lower"`
	LLRUpper float64 `json:"llr_upper"`

	Game     string   `json:"game"`
	Seed     uint64   `json:"seed"`
	New      Side     `json:"new"`
	Old      Side     `json:"old"`
	Warnings []string `json:"warnings,omitempty"`

	test      *Test
	standings [match.Voided + 1]int
	repeats   tournament.Repeats
}

// Side is how one of the bots behaved.
type Side struct {
	Label   string `json:"label"`
	Faults  int    `json:"faults"`
	Late    int    `json:"late"`
	Illegal int    `json:"illegal"`
	Trouble string `json:"trouble,omitempty"` // the first, explained
}

func (s *Side) add(index int, p *match.Player) {
	if s.Late, s.Illegal = s.Late+p.Late, s.Illegal+p.Illegal; p.Fault != nil {
		s.Faults++
	}
	if s.Trouble == "" && (p.Fault != nil || len(p.Warnings) > 0) {
		s.Trouble = fmt.Sprintf("In match %d, %s", index, report.Trouble(p))
	}
}

func (r *Result) finish() {
	r.Wins, r.Draws, r.Losses, r.Void = r.standings[match.Won], r.standings[match.Drew], r.standings[match.Lost], r.standings[match.Voided]
	r.Rating, r.Superiority = r.Pairs.Difference()
	r.Rating, r.Superiority = r.Rounded(), stats.Round(r.Superiority, 4)
	if warning := r.repeats.Warning(r.test.Plan.Game); warning != "" {
		r.Warnings = append(r.Warnings, warning)
	}
}

// Status is a few words for a progress line.
func (r *Result) Status() string {
	return fmt.Sprintf(", %d-%d-%d, LLR %.2f (stops at %.2f or %.2f)",
		r.standings[match.Won], r.standings[match.Drew], r.standings[match.Lost], r.LLR, r.LLRLower, r.LLRUpper)
}

// Text gives the verdict in words, and then the figures.
func (r *Result) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n\n", r.Verdict, r.meaning())
	fmt.Fprintf(&out, "%s of %s, seed %d\n", phrase.Count(r.Matches, "match"), r.Game, r.Seed)
	fmt.Fprintf(&out, "%s: %s, %s, %s", r.New.Label, phrase.Count(r.Wins, "win"), phrase.Count(r.Draws, "draw"), phrase.Count(r.Losses, "loss"))
	if r.Void > 0 {
		fmt.Fprintf(&out, ", %d void", r.Void)
	}
	fmt.Fprintf(&out, "\nElo %+.1f (95%% interval %+.1f to %+.1f); it is %s likely to be the stronger\n", r.Elo, r.Low, r.High, stats.Certainty(r.Superiority))
	fmt.Fprintf(&out, "LLR %.2f, for %+g Elo against %+g; the test rejects at %.2f and accepts at %.2f\n", r.LLR, r.Elo1, r.Elo0, r.LLRLower, r.LLRUpper)
	for _, s := range []Side{r.New, r.Old} {
		if s.Trouble != "" {
			fmt.Fprintf(&out, "\n%s had %s, %s and %s.\n%s\n", s.Label,
				phrase.Count(s.Faults, "fault"), phrase.Count(s.Late, "late answer"), phrase.Count(s.Illegal, "illegal move"), s.Trouble)
		}
	}
	return escape.Text(out.String())
}

func (r *Result) meaning() string {
	say := func(claim string, args ...any) string {
		return r.New.Label + " " + fmt.Sprintf(claim, append([]any{r.Old.Label}, args...)...)
	}
	switch {
	case r.hopeless():
		return "both bots were killed in every pair of matches, so nothing can be told."
	case r.Verdict == Inconclusive && r.Matches < r.test.MaxMatches&^1:
		return "the test was stopped before it could tell."
	case r.Verdict == Inconclusive:
		return fmt.Sprintf("%s were too few to tell; raise --max-matches.", phrase.Count(r.Matches, "match"))
	case r.Verdict == Accepted && r.Elo0 < 0:
		return say("is no worse than %s, to within %g Elo.", -r.Elo0)
	case r.Verdict == Accepted && r.Elo0 > 0:
		return say("is stronger than %s by more than %g Elo.", r.Elo0)
	case r.Verdict == Accepted:
		return say("is stronger than %s.")
	case r.Elo1 <= 0 || r.High < 0:
		return say("is weaker than %s.")
	}
	return say("is not stronger than %s by as much as %g Elo.", r.Elo1)
}
