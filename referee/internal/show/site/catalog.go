package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/show/page"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

const (
	keptTroubles = 50 // for each bot, of faults, and again of late and illegal answers
	longestSlug  = 60
)

// catalog keeps what the lists need of each match, which is little.
type catalog struct {
	game    string          // its title; "" until there is a match
	bots    map[string]*bot // by label
	slugs   map[string]bool // in lower case, as some file systems compare them
	matches []*listing
	ranked  []*bot   // best first, once it is complete
	rounds  []*round // of a system, likewise
}

type bot struct {
	report.Standing
	Title string // its label, safe to show
	Slug  string // names its files
	Names []string

	place    int // in catalog.ranked
	matches  []*listing
	ties     []ownTie
	troubles []trouble
	kept     map[bool]int // troubles, by whether it was killed
}

// Page is the bot's page in the site.
func (b *bot) Page() string { return botsDir + b.Slug + ".html" }

type trouble struct {
	*match.Fault
	Match  int
	Killed bool
}

type listing struct {
	Index        int
	Map, Verdict string
	Seats        []seating
	seed         uint64
}

type seating struct {
	Bot      *bot
	standing match.Standing
	score    float64
	Trouble  string // its fault's kind, or else "late" or "illegal"
	Killed   bool
}

// Outcome is the word for how it went.
func (s *seating) Outcome() string { return page.Outcome(s.standing) }

func (s *seating) player() *match.Player {
	if s.Killed {
		return &match.Player{Score: s.score, Fault: &match.Fault{}}
	}
	return &match.Player{Score: s.score}
}

func newCatalog() *catalog { return &catalog{bots: map[string]*bot{}, slugs: map[string]bool{}} }

func (c *catalog) bot(label string) *bot {
	if c.bots[label] == nil {
		c.bots[label] = &bot{Title: escape.Line(label), Slug: c.newSlug(label), kept: map[bool]int{}}
	}
	return c.bots[label]
}

// newSlug makes a label safe as a file's name and in a URL.
func (c *catalog) newSlug(label string) string {
	safe := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, label))
	base := cmp.Or(strings.Trim(string(safe[:min(len(safe), longestSlug)]), "."), "bot")
	slug := base
	for n := 2; c.slugs[strings.ToLower(slug)]; n++ {
		slug = fmt.Sprint(base, "-", n)
	}
	c.slugs[strings.ToLower(slug)] = true
	return slug
}

func (c *catalog) add(m *record.Match) (*listing, error) {
	g, err := m.Spec.Rules()
	if err != nil {
		return nil, err
	}
	c.game = g.Title
	listed := &listing{Index: m.Index, Map: escape.Line(m.Map), Verdict: frames.Verdict(g, m), seed: m.Seed}
	for seat := range m.Players {
		p := &m.Players[seat]
		b := c.bot(m.Spec.Seats[seat].Label)
		s := seating{Bot: b, standing: m.Standing(seat), score: p.Score, Killed: p.Fault != nil}
		if p.Fault != nil {
			s.Trouble = string(p.Fault.Kind)
			b.keep(trouble{p.Fault, m.Index, true})
		} else if len(p.Warnings) > 0 {
			s.Trouble = warningName(p.Warnings[0].Kind)
			b.keep(trouble{p.Warnings[0], m.Index, false})
		}
		if name := escape.Line(p.Name); name != "" && len(b.Names) < 3 && !slices.Contains(b.Names, name) {
			b.Names = append(b.Names, name)
		}
		if listed.seatOf(b) == nil {
			b.matches = append(b.matches, listed)
		}
		listed.Seats = append(listed.Seats, s)
	}
	c.matches = append(c.matches, listed)
	return listed, nil
}

func warningName(kind match.FaultKind) string {
	if kind == match.FaultTimeout {
		return string(match.Late)
	}
	return string(match.Illegal)
}

// keep drops a trouble that is spelled like one that it has, as every failed build is.
func (b *bot) keep(t trouble) {
	if b.kept[t.Killed] < keptTroubles && !slices.ContainsFunc(b.troubles, func(other trouble) bool { return other.Turn == t.Turn && other.Detail() == t.Detail() }) {
		b.kept[t.Killed]++
		b.troubles = append(b.troubles, t)
	}
}

// complete puts everything in order, once all the matches are added.
func (c *catalog) complete(ranking *report.Standings) {
	byIndex := func(a, b *listing) int { return cmp.Compare(a.Index, b.Index) }
	slices.SortFunc(c.matches, byIndex)
	if ranking.Players == 1 {
		c.compareSolos()
	}
	for place, standing := range slices.Concat(ranking.Standings, ranking.Unranked) {
		b := c.bot(standing.Label)
		b.Standing, b.place = standing, place
		slices.SortFunc(b.matches, byIndex)
		slices.SortFunc(b.troubles, func(x, y trouble) int { return cmp.Compare(x.Match, y.Match) })
		c.ranked = append(c.ranked, b)
	}
	if ranking.Unranked == nil {
		c.addRounds(ranking.Rounds)
	}
}

// compareSolos ranks a bot that played alone against all who had the same start, as the standings do.
func (c *catalog) compareSolos() {
	type start struct {
		seed    uint64
		mapName string
	}
	tables := map[start][]*seating{}
	for _, m := range c.matches {
		key := start{m.seed, m.Map}
		tables[key] = append(tables[key], &m.Seats[0])
	}
	for _, table := range tables {
		for _, s := range table {
			for _, other := range table {
				if other.Bot != s.Bot {
					s.standing = min(s.standing, standings.Against(s.player(), other.player()))
				}
			}
		}
	}
}

func (l *listing) seatOf(b *bot) *seating {
	if i := slices.IndexFunc(l.Seats, func(s seating) bool { return s.Bot == b }); i >= 0 {
		return &l.Seats[i]
	}
	return nil
}

// recipients are the authors who get the match back: those who lost it or had
// trouble in it, and one who played alone.
func (l *listing) recipients() []*bot {
	var authors []*bot
	for _, s := range l.Seats {
		if (s.standing == match.Lost || s.Trouble != "" || len(l.Seats) == 1) && !slices.Contains(authors, s.Bot) {
			authors = append(authors, s.Bot)
		}
	}
	return authors
}
