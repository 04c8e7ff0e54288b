package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

const (
	shownEndings = 8
	keptEndings  = 1000
	shownLosses  = 3
)

// Series sums up several matches among the same bots, in bounded memory.
type Series struct {
	plan    *settings.Plan
	bots    []build.Bot
	tallies []standings.Tally // by bot
	matches int
	void    int
	endings map[string]int
	losses  []string // commands
}

// NewSeries takes the bots in the order of the command line.
func NewSeries(p *settings.Plan, bots []build.Bot) *Series {
	return &Series{plan: p, bots: bots, tallies: make([]standings.Tally, len(bots)), endings: map[string]int{}}
}

// Add counts a match.
func (s *Series) Add(m *record.Match) {
	s.matches++
	if m.Void {
		s.void++
	}
	if ending := escape.Line(reason(&m.Result)); s.endings[ending] > 0 || len(s.endings) < keptEndings {
		s.endings[ending]++
	}
	for seat, p := range m.Players {
		s.tallies[p.Bot].Add(&m.Result, seat)
		if p.Bot == 0 && m.Standing(seat) == match.Lost && len(s.losses) < shownLosses {
			s.losses = append(s.losses, escape.Line(s.plan.Command(m.Spec)))
		}
	}
}

// Clean reports whether there was no fault, late answer or illegal move.
func (s *Series) Clean() bool {
	return !slices.ContainsFunc(s.tallies, func(t standings.Tally) bool { return t.Trouble != nil })
}

// Text is empty if no match was counted. Replay says how to open the match with an index.
func (s *Series) Text(replay func(index int) Replay) string {
	if s.matches == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "\n%s of %s, seed %d", phrase.Count(s.matches, "match"), s.plan.Game.Name, s.plan.Seed)
	if s.void > 0 {
		fmt.Fprintf(&out, "; %d void", s.void)
	}
	rows := table.Table{{"bot", "wins", "draws", "losses", "mean score", "faults", "late", "illegal", "slowest move"}}
	for i, t := range s.tallies {
		rows.Add(s.bots[i].Label, t.Wins, t.Draws, t.Losses, phrase.Score(t.MeanScore()), t.Faults, t.Late, t.Illegal, fmt.Sprintf("%.1f ms", t.SlowestMS))
	}
	out.WriteString("\n\n" + rows.Text())
	for _, bot := range s.bots {
		if bot.Dialect != "" {
			fmt.Fprintf(&out, "%s played in the %s dialect\n", escape.Line(bot.Label), bot.Dialect)
		}
	}
	s.writeEndings(&out)
	for _, t := range s.tallies {
		if t.Trouble != nil {
			out.WriteString("\n" + FirstFault(t.Trouble, replay(t.Trouble.Match)) + "\n")
		}
	}
	if s.losses != nil {
		fmt.Fprintf(&out, "\nTo replay the first losses of %s:\n%s\n", escape.Line(s.bots[0].Label), phrase.Indent("  ", strings.Join(s.losses, "\n")))
	}
	return out.String()
}

func (s *Series) writeEndings(out *strings.Builder) {
	endings := slices.SortedFunc(maps.Keys(s.endings), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.endings[b], s.endings[a]), cmp.Compare(a, b))
	})
	out.WriteString("\nHow they ended:\n")
	others := s.matches
	for _, ending := range endings[:min(len(endings), shownEndings)] {
		fmt.Fprintf(out, "%6d  %s\n", s.endings[ending], ending)
		others -= s.endings[ending]
	}
	if others > 0 {
		fmt.Fprintf(out, "%6d  in other ways\n", others)
	}
}
