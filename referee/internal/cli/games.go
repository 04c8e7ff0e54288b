package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

func gamesCommand() *cli.Command {
	return &cli.Command{
		Name:        "games",
		Usage:       "list the games, or show one's messages, options and maps",
		UsageText:   "referee games [GAME]",
		Description: "Example:\n  referee games tron",
		Action: func(c *cli.Context) error {
			if c.NArg() > 1 {
				return usageError(c, "name one game at most")
			}
			text, err := gameList(), error(nil)
			if c.NArg() == 1 {
				text, err = gamePage(c.Args().First())
			}
			if err == nil {
				_, err = fmt.Print(text)
			}
			return err
		},
	}
}

func gameList() string {
	var out strings.Builder
	rows := table.Table{{"game", "bots", "a move"}}
	for _, g := range all.Games() {
		rows.Add(g.Name, playerRange(g), phrase.Span(g.Timeout), g.Summary)
	}
	out.WriteString(rows.Text())
	return out.String() + "\n`referee games GAME` shows a game's messages, options and maps.\n"
}

func playerRange(g *game.Game) string {
	if g.MinPlayers == len(g.Seats) {
		return fmt.Sprint(g.MinPlayers)
	}
	return fmt.Sprint(g.MinPlayers, " to ", len(g.Seats))
}

func gamePage(name string) (string, error) {
	values := settings.Values{}
	values.Set("game", name)
	values.Set("seed", "1")
	p, err := values.Resolve()
	if err != nil {
		return "", err
	}
	g := p.Game
	opening, err := p.Opening(max(g.MinPlayers, min(2, len(g.Seats))), p.Maps[0])
	if _, failed := errors.AsType[*engine.Error](err); failed {
		return "", err
	} else if err != nil { // as for a game that needs a map
		opening = "(" + err.Error() + ")"
	}
	seats := strings.Join(g.Seats, ", ")
	if len(g.Seats) > 4 {
		seats = g.Seats[0] + " to " + g.Seats[len(g.Seats)-1]
	}
	var out strings.Builder
	out.WriteString(strings.TrimSuffix(g.Title+": "+strings.TrimSuffix(g.Summary, "."), ": ") + ".\n")
	if g.Credit != "" {
		out.WriteString("It comes from " + g.Credit + ".\n")
	}
	if g.Rules != "" {
		out.WriteString("\n" + strings.TrimSpace(g.Rules) + "\n")
	}
	out.WriteString("\n")
	fmt.Fprintf(&out, "Bots:     %s, in seats %s\nA move:   %s\n", playerRange(g), seats, phrase.Span(g.Timeout))
	if g.Simultaneous {
		out.WriteString("Moves:    all at once\n")
	}
	fmt.Fprintf(&out, "If late:  a bot %s\n", cmp.Or(g.OnLate, "is killed"))
	if g.OnIllegal != "" {
		fmt.Fprintf(&out, "Illegal:  a bot %s\n", g.OnIllegal)
	}
	fmt.Fprintf(&out, "\nEvery message ends with an empty line. To HELLO a bot answers I AM <name>, and\nto YOU ARE %s it answers OK. Then each request looks like this:\n\n", g.Seats[0])
	fmt.Fprintf(&out, "%s\n\n%s\n\nAnswer: %s\n", phrase.Indent("  ", strings.TrimSpace(opening)), strings.TrimSpace(g.Position), g.Answer)
	describeOptions(&out, g)
	describeMaps(&out, g)
	return escape.Text(out.String()), nil
}

func describeOptions(out *strings.Builder, g *game.Game) {
	if len(g.Options) == 0 {
		out.WriteString("\nOptions: none\n")
		return
	}
	out.WriteString("\nOptions (--set KEY=VALUE):\n")
	var rows table.Table
	for _, option := range g.Options {
		var notes []string
		if option.Max != 0 {
			notes = append(notes, fmt.Sprint(option.Min, " to ", option.Max))
		} else if option.Choices != nil {
			notes = append(notes, strings.Join(option.Choices, ", "))
		}
		notes = append(notes, "default "+cmp.Or(option.Default, "none"))
		rows.Add("  "+option.Name, option.Help+" ("+strings.Join(notes, "; ")+")")
	}
	out.WriteString(rows.Text())
}

func describeMaps(out *strings.Builder, g *game.Game) {
	if !g.TakesMap {
		return
	}
	var names []string
	for _, m := range g.Maps {
		names = append(names, m.Name)
	}
	if names != nil {
		names[0] += " (default)"
	}
	fmt.Fprintf(out, "\nMaps (--map): %s\n", strings.Join(append(names, "a file of your own"), ", "))
}
