// Package report puts results into words, for people. All that it returns is safe to print.
package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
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
		return r.Players[0].Label + " scores " + Score(r.Players[0].Score)
	case r.Winner != nil:
		return first[0] + " wins"
	case !g.Points || len(first) == len(r.Players):
		return "a draw"
	}
	return strings.Join(first, ", ") + " share first place"
}

// reason is the result's reason with labels in place of seats. A seat that is a
// number is named with its noun, as in "player 1".
func reason(r *match.Result) string {
	var words []string
	for word := range strings.FieldsSeq(r.Reason) {
		name := strings.TrimRight(strings.TrimSuffix(word, "'s"), ",;:.")
		seat := slices.IndexFunc(r.Players, func(p match.Player) bool { return p.Seat == name })
		_, notNumber := strconv.Atoi(name)
		afterNoun := len(words) > 0 && slices.Contains([]string{"player", "ship"}, words[len(words)-1])
		if seat >= 0 && (notNumber != nil || afterNoun) {
			if word = r.Players[seat].Label + word[len(name):]; afterNoun {
				words = words[:len(words)-1]
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// Score writes a score with at most three decimals.
func Score(score float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(score, 'f', 3, 64), "0"), ".")
}

// Match is the whole account of one match: its verdict, a row a bot, and every fault explained.
func Match(g *game.Game, r *match.Result) string {
	var out strings.Builder
	where := r.Game
	if r.Map != "" {
		where += " on " + escape.Line(r.Map)
	}
	fmt.Fprintf(&out, "%s\n%s, seed %d\n\n", Verdict(g, r), where, r.Seed)
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "seat\tbot\tscore\tslowest move\tmemory\tnotes")
	for i := range r.Players {
		p := &r.Players[i]
		memory := "-"
		if p.PeakMemory > 0 {
			memory = phrase.Size(p.PeakMemory)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%.1f ms\t%s\t%s\n", escape.Line(p.Seat), escape.Line(p.Label), Score(p.Score), p.MoveMS.Max, memory, notes(p))
	}
	table.Flush()
	for i := range r.Players {
		if explanation := Trouble(&r.Players[i]); explanation != "" {
			out.WriteString("\n" + explanation + "\n")
		}
	}
	return trimLines(out.String())
}

func notes(p *match.Player) string {
	var all []string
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
	return escape.Line(strings.Join(all, ", "))
}

// Trouble explains a bot's fault, or else its first late or illegal answer. It is empty if there was none.
func Trouble(p *match.Player) string {
	var heading, detail string
	switch {
	case p.Fault != nil:
		heading, detail = fmt.Sprintf("%s was killed (%s): it ", p.Label, p.Fault.Kind), p.Fault.Detail
	case len(p.Warnings) > 0:
		heading, detail = p.Label+" ", p.Warnings[0].Detail
	default:
		return ""
	}
	return escape.Text(heading + strings.ReplaceAll(detail, "\n", "\n  "))
}

// trimLines drops the padding that an empty last column leaves.
func trimLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n")
}
