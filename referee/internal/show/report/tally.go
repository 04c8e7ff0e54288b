package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

const (
	shownEndings = 8
	keptEndings  = 1000
	shownLosses  = 3
)

// Tally sums up several matches among the same bots, in bounded memory.
type Tally struct {
	game    *game.Game
	bots    []botTally
	matches int
	void    int
	unclean bool
	endings map[string]int
	losses  []string // commands
}

type botTally struct {
	label                 string
	standings             [match.Voided + 1]int
	score, slowest        float64
	faults, late, illegal int
	trouble               string // the first, explained
}

// NewTally starts a tally of the bots, in the order of the command line.
func NewTally(g *game.Game, bots []build.Bot) *Tally {
	t := &Tally{game: g, endings: map[string]int{}}
	for _, bot := range bots {
		t.bots = append(t.bots, botTally{label: bot.Label})
	}
	return t
}

// Add counts a match.
func (t *Tally) Add(spec match.Spec, r *match.Result) {
	t.matches++
	t.unclean = t.unclean || !r.Clean()
	if r.Void {
		t.void++
	}
	if ending := escape.Line(reason(r)); t.endings[ending] > 0 || len(t.endings) < keptEndings {
		t.endings[ending]++
	}
	for seat := range r.Players {
		p, standing := &r.Players[seat], r.Standing(seat)
		b := &t.bots[p.Bot]
		b.standings[standing]++
		b.score, b.slowest = b.score+p.Score, max(b.slowest, p.MoveMS.Max)
		b.late, b.illegal = b.late+p.Late, b.illegal+p.Illegal
		if p.Fault != nil {
			b.faults++
		}
		if b.trouble == "" && (p.Fault != nil || p.Warnings != nil) {
			b.trouble = fmt.Sprintf("In match %d, %s", r.Index, Trouble(p))
		}
		if p.Bot == 0 && standing == match.Lost && len(t.losses) < shownLosses {
			t.losses = append(t.losses, escape.Line(plan.Command(spec)))
		}
	}
}

// Clean reports whether there was no fault, late answer or illegal move.
func (t *Tally) Clean() bool { return !t.unclean }

// Text is the summary of a run with this seed. It is empty if no match was counted.
func (t *Tally) Text(seed uint64) string {
	if t.matches == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\n%s of %s, seed %d", phrase.Count(t.matches, "match"), t.game.Name, seed)
	if t.void > 0 {
		fmt.Fprintf(&out, "; %d void", t.void)
	}
	out.WriteString("\n\n")
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "bot\twins\tdraws\tlosses\tmean score\tfaults\tlate\tillegal\tslowest move")
	for _, b := range t.bots {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\t%d\t%d\t%d\t%.1f ms\n", escape.Line(b.label),
			b.standings[match.Won], b.standings[match.Drew], b.standings[match.Lost],
			Score(b.score/float64(t.matches)), b.faults, b.late, b.illegal, b.slowest)
	}
	table.Flush()
	t.writeEndings(&out)
	for _, b := range t.bots {
		if b.trouble != "" {
			out.WriteString("\n" + b.trouble + "\n")
		}
	}
	if t.losses != nil {
		fmt.Fprintf(&out, "\nTo replay the first losses of %s:\n%s\n", escape.Line(t.bots[0].label), phrase.Indent("  ", strings.Join(t.losses, "\n")))
	}
	return out.String()
}

func (t *Tally) writeEndings(out *strings.Builder) {
	endings := slices.SortedFunc(maps.Keys(t.endings), func(a, b string) int {
		return cmp.Or(cmp.Compare(t.endings[b], t.endings[a]), cmp.Compare(a, b))
	})
	out.WriteString("\nHow they ended:\n")
	others := t.matches
	for _, ending := range endings[:min(len(endings), shownEndings)] {
		fmt.Fprintf(out, "%6d  %s\n", t.endings[ending], ending)
		others -= t.endings[ending]
	}
	if others > 0 {
		fmt.Fprintf(out, "%6d  in other ways\n", others)
	}
}
