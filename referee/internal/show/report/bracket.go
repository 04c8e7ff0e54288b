package report

import (
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/text/table"
)

// Unless every round is asked for, text and Markdown show only so much.
const (
	listedTies  = 64 // of the Swiss rounds or the groups, together
	listedLines = 32 // of a first stage's table
	drawnPlaces = 16 // of a bracket's round
)

// roundsAcross is how many rounds of a bracket stand side by side on a terminal.
const roundsAcross = 3

// Brackets gives a knockout's rounds, by part: the winners' bracket, the losers', and the grand final.
func (s *Standings) Brackets() (brackets [][]*Round) {
	for _, part := range []schedule.Part{schedule.BracketPart, schedule.LosersPart, schedule.FinalPart} {
		if rounds := slices.DeleteFunc(slices.Clone(s.Rounds), func(r *Round) bool { return r.Part != part }); len(rounds) > 0 {
			brackets = append(brackets, rounds)
		}
	}
	return brackets
}

// roundParts gives the rounds as paragraphs.
func (s *Standings) roundParts(f form) (parts []string) {
	ties, cut := 0, false
	for _, r := range s.Rounds {
		if !r.InBracket() {
			ties += len(r.Ties)
		}
	}
	fits := func(size, most int) bool {
		cut = cut || !s.EveryRound && size > most
		return s.EveryRound || size <= most
	}
	add := func(rows table.Table) { parts = append(parts, strings.Trim(f.draw(rows), "\n")) }
	for _, r := range s.Rounds {
		if !r.InBracket() && fits(ties, listedTies) {
			add(r.tieRows())
		}
		if r.Table != nil && fits(len(r.Table), listedLines) {
			add(r.tableRows())
		}
	}
	for _, rounds := range s.Brackets() {
		rounds = slices.DeleteFunc(rounds, func(r *Round) bool { return !fits(len(r.Places), drawnPlaces) })
		for len(rounds) > 0 {
			across := 1
			if f.drawsBrackets {
				across = (len(rounds)-1)%roundsAcross + 1 // so that the last rounds stand together
				add(bracketRows(rounds[:across]))
			} else {
				add(rounds[0].tieRows())
			}
			rounds = rounds[across:]
		}
	}
	if cut {
		parts = append(parts, "Not every round is shown here. JSON, the site and `referee report --rounds` have them all.")
	}
	return parts
}

func (r *Round) tieRows() table.Table {
	rows := table.Table{{r.Name, "points", "", ""}}
	for _, t := range r.Ties {
		note := t.Note()
		if t.Over && note != "" {
			note = t.Winner + " wins " + note
		}
		rows.Add(t.Bots[0], fmt.Sprint(t.Points[0], " - ", t.Points[1]), t.Bots[1], note)
	}
	for _, label := range r.Byes {
		rows.Add(label, "bye", "", "")
	}
	return rows
}

func (r *Round) tableRows() table.Table {
	rows := table.Table{{"place", r.TableName(), "points", "matches", ""}}
	for _, line := range r.Table {
		fate := ""
		if line.Advances {
			fate = "advances"
		}
		rows.Add(line.Place, line.Label, line.Points, line.Matches, fate)
	}
	return rows
}

// TableName heads the round's table.
func (r *Round) TableName() string {
	if r.Part == schedule.SwissPart {
		return "First stage"
	}
	return r.Name
}

// bracketRows sets rounds side by side, with each tie midway between those that feed it.
func bracketRows(rounds []*Round) table.Table {
	const tieHeight = 3 // its two bots, and a note
	height := tieHeight * len(rounds[0].Places)
	rows := make(table.Table, 1+height)
	for i := range rows {
		rows[i] = make([]string, 2*len(rounds))
	}
	for i, r := range rounds {
		names, points, span := 2*i, 2*i+1, height/len(r.Places)
		rows[0][names] = strings.Replace(r.Name, " bracket,", "", 1)
		for place, t := range r.Places {
			top := 1 + place*span + (span-tieHeight+1)/2
			if len(t.Bots) == 1 {
				rows[top][names], rows[top][points] = "─ "+t.Bots[0], "bye"
			}
			if len(t.Bots) < 2 {
				continue
			}
			for side, corner := range []string{"┌ ", "└ "} {
				rows[top+side][names], rows[top+side][points] = corner+t.Bots[side], fmt.Sprint(t.Points[side])
				if t.Bots[side] == t.Winner {
					rows[top+side][points] += " >"
				}
			}
			rows[top+2][names] = "  " + t.Note()
		}
	}
	return rows
}
