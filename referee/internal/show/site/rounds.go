package site

import (
	"fmt"
	"slices"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/show/report"
)

// round is a system's round, with its bots as the pages know them.
type round struct {
	*report.Round
	Number int // among all the rounds, from 1
	Places []*tie
	Table  []line
	Halves bool // the next round of its bracket has half the places
}

// Page is the round's page in the site.
func (r *round) Page() string { return fmt.Sprint(roundsDir, r.Number, ".html") }

// tie has one side if it is a bye, and none if it is an empty place of a bracket.
type tie struct {
	*report.Tie
	Round *round
	Sides []side
}

type side struct {
	Bot    *bot
	Points float64
	Won    bool
}

type line struct {
	report.Line
	Bot *bot
}

// ownTie is a tie as one of its bots had it.
type ownTie struct {
	*tie
	Own, Other side
}

// Outcome is the word for how it went.
func (t ownTie) Outcome() string {
	switch {
	case t.Other.Bot == nil:
		return "bye"
	case !t.Over:
		return ""
	case t.Own.Won:
		return "won"
	case t.Other.Won:
		return "lost"
	}
	return "level"
}

// addRounds also gives each bot its ties.
func (c *catalog) addRounds(rounds []*report.Round) {
	for i, played := range rounds {
		r := &round{Round: played, Number: i + 1}
		for _, place := range played.Places {
			t := &tie{Tie: place, Round: r}
			var sides [2]side
			for k, label := range place.Bots {
				sides[k] = side{c.bot(label), place.Points[k], label == place.Winner}
			}
			t.Sides = sides[:len(place.Bots)]
			for k, own := range t.Sides {
				own.Bot.ties = append(own.Bot.ties, ownTie{t, own, sides[1-k]})
			}
			r.Places = append(r.Places, t)
		}
		for _, row := range played.Table {
			r.Table = append(r.Table, line{row, c.bot(row.Label)})
		}
		c.rounds = append(c.rounds, r)
	}
}

// overview shows the brackets and the first stage's tables, and leads to each round's page.
func (p *pages) overview() content {
	var brackets [][]*round
	for _, rounds := range p.report.Brackets() {
		bracket := slices.DeleteFunc(slices.Clone(p.rounds), func(r *round) bool { return r.Part != rounds[0].Part })
		for i, next := range bracket[1:] {
			bracket[i].Halves = len(next.Places) < len(bracket[i].Places)
		}
		brackets = append(brackets, bracket)
	}
	return content{template: "overview", Title: p.title + ": rounds", InSite: true, Body: map[string]any{
		"Report": p.report, "Brackets": brackets,
		"Tables": slices.DeleteFunc(slices.Clone(p.rounds), func(r *round) bool { return r.Table == nil }),
		"Listed": slices.DeleteFunc(slices.Clone(p.rounds), func(r *round) bool { return r.Part != schedule.SwissPart && (r.InBracket() || r.Table != nil) }),
	}}
}

func (p *pages) round(r *round) content {
	body := map[string]any{"Round": r}
	if r.Number > 1 {
		body["Previous"] = p.rounds[r.Number-2]
	}
	if r.Number < len(p.rounds) {
		body["Next"] = p.rounds[r.Number]
	}
	return content{template: "round", Title: r.Name, Root: "../", InSite: true, Body: body}
}

// roundNumbers gives, by a match's index, the number of its round.
func (c *catalog) roundNumbers() map[int]int {
	numbers := map[int]int{}
	for _, r := range c.rounds {
		for _, t := range r.Ties {
			for _, index := range t.Matches {
				numbers[index] = r.Number
			}
		}
	}
	return numbers
}
