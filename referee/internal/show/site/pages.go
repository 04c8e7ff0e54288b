package site

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

//go:embed *.html
var templates embed.FS

// linkedBots is the size of the largest cross table whose cells are links, which would make a larger one slow.
const linkedBots = 40

// pages makes every page but the replays.
type pages struct {
	*catalog
	report    *report.Standings
	templates *template.Template
	title     string
	low, high float64 // the ends of the ratings' axis
}

// content is what a template is given.
type content struct {
	template  string
	Title     string
	About     string
	Root      string // the way to the top folder
	InSite    bool
	HasRounds bool
	Body      any
}

func newPages(ranking *report.Standings, c *catalog) (*pages, error) {
	p := &pages{catalog: c, report: ranking, title: "Tournament", low: -50, high: 50}
	if c.game != "" {
		p.title = c.game + " tournament"
	}
	for _, b := range c.ranked {
		p.low, p.high = min(p.low, b.Low), max(p.high, b.High)
	}
	var err error
	p.templates, err = template.New("").Funcs(template.FuncMap{
		"elo":       func(x float64) string { return fmt.Sprintf("%+.0f", stats.Round(x, 0)) },
		"score":     phrase.Score,
		"line":      escape.Line,
		"along":     func(x float64) float64 { return stats.Round(100*(x-p.low)/(p.high-p.low), 2) },
		"faults":    faults,
		"matchPage": matchPage,
	}).ParseFS(templates, "pages.html", "rounds.html")
	return p, err
}

func (p *pages) write(to *folder, name string, shown content) error {
	var out bytes.Buffer
	shown.About, shown.HasRounds = escape.Line(p.report.Title()), p.rounds != nil
	if err := p.templates.ExecuteTemplate(&out, shown.template, shown); err != nil {
		return err
	}
	return to.write(name, out.Bytes())
}

func faults(b *bot) string {
	var kinds []string
	for _, kind := range match.FaultKinds {
		if count := b.FaultsByKind[kind]; count > 0 {
			kinds = append(kinds, fmt.Sprint(count, " ", kind))
		}
	}
	return strings.Join(kinds, ", ")
}

// meeting is how one bot fared against another.
type meeting struct {
	standings.Outcomes
	Other   *bot
	Met     bool
	Percent int // won
}

// Heat is the share won, in tenths.
func (m meeting) Heat() int { return (m.Percent + 5) / 10 }

func (p *pages) meetings(b *bot) []meeting {
	row := make([]meeting, len(p.ranked))
	for i, other := range p.ranked {
		outcomes, met := p.report.Pairs[b.Label][other.Label]
		row[i] = meeting{Outcomes: outcomes, Other: other, Met: met, Percent: int(math.Round(100 * p.report.Table[b.Label][other.Label]))}
	}
	return row
}

func (p *pages) standings() content {
	type crossRow struct {
		Bot   *bot
		Cells []meeting
	}
	var cross []crossRow
	ranked := p.ranked[:len(p.report.Standings)]
	for _, b := range ranked {
		if !p.report.HasKnockout() { // in which few bots meet
			cross = append(cross, crossRow{b, p.meetings(b)})
		}
	}
	return content{template: "standings", Title: p.title, InSite: true, Body: map[string]any{
		"Report": p.report, "Bots": ranked, "Cross": cross, "Linked": len(p.ranked) <= linkedBots, "Meet": p.report.Players > 1,
		"Voids": slices.ContainsFunc(p.ranked, func(b *bot) bool { return b.Void > 0 }),
	}}
}

// matchList's data is described in the page package's assets/matches.js.
func (p *pages) matchList() content {
	bots, matches, rounds, roundOf := [][]string{}, [][]any{}, []string{}, p.roundNumbers()
	for _, r := range p.rounds {
		rounds = append(rounds, r.Name)
	}
	for _, b := range p.ranked {
		bots = append(bots, []string{b.Slug, b.Title})
	}
	for _, m := range p.matches {
		var seats [][]any
		for _, s := range m.Seats {
			seats = append(seats, []any{s.Bot.place, s.Outcome(), s.Trouble, s.Killed})
		}
		matches = append(matches, []any{m.Index, m.Map, m.Verdict, seats, roundOf[m.Index]})
	}
	return content{template: "matches", Title: p.title + ": matches", InSite: true, Body: map[string]any{"bots": bots, "matches": matches, "rounds": rounds}}
}

type botBody struct {
	Bot      *bot
	Of       int
	Ties     []ownTie
	Meetings []meeting
	Troubles []shownTrouble
	Matches  []ownMatch // only for its author
	HasFiles bool       // some match was handed back
}

type shownTrouble struct {
	Match, Turn int
	Kind, Text  string
}

type ownMatch struct {
	*listing
	Own    *seating
	Handed bool
}

func (p *pages) botBody(b *bot, withStderr bool) botBody {
	body := botBody{Bot: b, Of: len(p.ranked), Ties: b.ties, Meetings: slices.DeleteFunc(p.meetings(b), func(m meeting) bool { return !m.Met })}
	for _, t := range b.troubles {
		kind := warningName(t.Kind)
		if t.Killed {
			kind = fmt.Sprintf("killed (%s)", escape.Line(string(t.Kind)))
		}
		if !withStderr {
			t.Fault = t.Public()
		}
		body.Troubles = append(body.Troubles, shownTrouble{t.Match, t.Turn, kind, escape.Text(t.Detail())})
	}
	return body
}

func (p *pages) bot(b *bot, withStderr bool) content {
	return content{template: "bot", Title: b.Title, Root: "../", InSite: true, Body: p.botBody(b, withStderr)}
}

func (p *pages) author(b *bot) content {
	body := p.botBody(b, true)
	for _, m := range b.matches {
		handed := slices.Contains(m.recipients(), b)
		body.Matches, body.HasFiles = append(body.Matches, ownMatch{m, m.seatOf(b), handed}), body.HasFiles || handed
	}
	return content{template: "bot", Title: b.Title, Body: body}
}
