// Package report puts results into words and tables, for people and for their tools.
//
// The packages that play return values, and only this one makes sentences of them:
// [Match] for one match, [Series] for a run of several, [Fault] for what a bot did
// wrong, and a file each for a check, a suite, a comparison and a tournament.
// All that it returns is safe to print.
package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

// Verdict says in one line who won and why.
func Verdict(g *game.Game, r *match.Result) string {
	when := "after " + phrase.Count(r.Turns, "turn")
	if r.Turns == 0 {
		when = "before the first turn"
	}
	return escape.Line(fmt.Sprintf("%s %s: %s", headline(g, r), when, reason(r)))
}

func headline(g *game.Game, r *match.Result) string {
	var first []string
	for _, p := range r.Players {
		if p.Rank == 1 {
			first = append(first, p.Label)
		}
	}
	switch {
	case r.Void:
		return "void, with every bot killed,"
	case len(r.Players) == 1:
		return r.Players[0].Label + " scores " + phrase.Score(r.Players[0].Score)
	case r.Winner != nil:
		return first[0] + " wins"
	case !g.Points || len(first) == len(r.Players):
		return "a draw"
	}
	return strings.Join(first, ", ") + " share first place"
}

// reason is the result's reason with labels in place of seats, except where it quotes
// a fault. A seat that is a number is named with its noun, as in "player 1".
func reason(r *match.Result) string {
	var words []string
	quoted := 0 // words that are left of a fault's cause
	all := strings.Fields(r.Reason)
	for i, word := range all {
		for _, p := range r.Players {
			if p.Fault != nil && strings.HasPrefix(strings.Join(all[i:], " "), p.Fault.Cause) {
				quoted = max(quoted, len(strings.Fields(p.Fault.Cause)))
			}
		}
		name := strings.TrimRight(strings.TrimSuffix(word, "'s"), ",;:.")
		seat := slices.IndexFunc(r.Players, func(p match.Player) bool { return p.Seat == name })
		_, notNumber := strconv.Atoi(name)
		afterNoun := len(words) > 0 && slices.Contains([]string{"player", "ship"}, words[len(words)-1])
		if seat >= 0 && quoted == 0 && (notNumber != nil || afterNoun) {
			word = r.Players[seat].Label + word[len(name):]
			if afterNoun {
				words = words[:len(words)-1]
			}
		}
		words, quoted = append(words, word), max(0, quoted-1)
	}
	return strings.Join(words, " ")
}

// Match is the whole account of one match: its verdict, a row a bot, and every fault explained.
func Match(g *game.Game, r *match.Result, replay Replay) string {
	where := r.Game
	if r.Map != "" {
		where += " on " + escape.Line(r.Map)
	}
	rows := table.Table{{"seat", "bot", "score", "slowest move", "memory", "notes"}}
	troubles := ""
	for seat := range r.Players {
		p := &r.Players[seat]
		memory := "-"
		if p.PeakMemory > 0 {
			memory = phrase.Size(p.PeakMemory)
		}
		rows.Add(p.Seat, p.Label, phrase.Score(p.Score), fmt.Sprintf("%.1f ms", p.MoveMS.Max), memory, notes(p))
		if trouble := standings.TroubleOf(r, seat); trouble != nil {
			troubles += "\n" + Fault(trouble, replay) + "\n"
		}
	}
	return fmt.Sprintf("%s\n%s, seed %d\n\n%s%s", Verdict(g, r), where, r.Seed, rows.Text(), final(g, r)+troubles)
}

// final is the last board, in a game where that explains the verdict.
func final(g *game.Game, r *match.Result) string {
	if !g.ShowsFinal || r.Final == "" {
		return ""
	}
	return "\n" + escape.Text(r.Final) + "\n"
}

func notes(p *match.Player) string {
	var all []string
	if p.Dialect != "" {
		all = append(all, p.Dialect+" dialect")
	}
	for _, key := range slices.Sorted(maps.Keys(p.Stats)) {
		switch p.Stats[key] {
		case true:
			all = append(all, key)
		case false:
			all = append(all, "not "+key)
		default:
			all = append(all, fmt.Sprint(key, " ", p.Stats[key]))
		}
	}
	if p.Late > 0 {
		all = append(all, phrase.Count(p.Late, "late answer"))
	}
	if p.Illegal > 0 {
		all = append(all, phrase.Count(p.Illegal, "illegal move"))
	}
	if p.Fault != nil {
		all = append(all, "killed: "+string(p.Fault.Kind))
	}
	return strings.Join(all, ", ")
}
