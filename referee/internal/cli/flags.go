package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/game"
	"botmatch/referee/internal/settings"
)

// settingFlags makes the flags of the settings that the predicate picks. Shown replaces,
// by name, the default that the help gives, where it is the command's own.
func settingFlags(picks func(*settings.Setting) bool, shown map[string]string) (flags []cli.Flag) {
	for _, s := range settings.Table {
		if !picks(s) {
			continue
		}
		category, otherwise := "Matches:", cmp.Or(shown[s.Name], s.Shown, s.Default)
		if isLimit(s) {
			category = "Limits:"
		}
		switch s.Type {
		case settings.Switch:
			flags = append(flags, &cli.BoolFlag{Name: s.Name, Category: category, Usage: s.Help, DefaultText: shown[s.Name]})
		case settings.List, settings.Pairs, settings.Amounts:
			flags = append(flags, &cli.StringSliceFlag{Name: s.Name, Category: category, Usage: s.Help, DefaultText: otherwise, KeepSpace: s.Type == settings.List})
		default:
			flags = append(flags, &cli.StringFlag{Name: s.Name, Category: category, Usage: s.Help, DefaultText: otherwise})
		}
		if s.Opposite != "" {
			flags = append(flags, &cli.BoolFlag{Name: "no-" + s.Name, Category: category, Usage: s.Opposite})
		}
	}
	return flags
}

func isLimit(s *settings.Setting) bool {
	return s.Reach == settings.Limit || s.Reach == settings.Confinement
}

func allBut(names ...string) func(*settings.Setting) bool {
	return func(s *settings.Setting) bool { return !slices.Contains(names, s.Name) }
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print results for programs, and nothing else, on stdout"}
}

func refuseOpposites(c *cli.Context) error {
	for _, s := range settings.Table {
		if s.Opposite != "" && c.IsSet(s.Name) && c.Bool(s.Name) && c.Bool("no-"+s.Name) {
			return usageError(c, "--%s and --no-%[1]s contradict each other", s.Name)
		}
	}
	return nil
}

// readSettings gathers the settings that were given as flags.
func readSettings(c *cli.Context) settings.Values {
	values := settings.Values{}
	for _, s := range settings.Table {
		switch {
		case s.Opposite != "" && c.Bool("no-"+s.Name):
			values.Set(s.Name, "false")
		case !c.IsSet(s.Name):
		case s.Type == settings.List || s.Type == settings.Pairs || s.Type == settings.Amounts:
			values.Set(s.Name, c.StringSlice(s.Name)...)
		default:
			values.Set(s.Name, c.String(s.Name))
		}
	}
	return values
}

// readPlayers returns --players, or else the table that the game allows which is nearest to the usual.
func readPlayers(c *cli.Context, g *game.Game, usual int) (int, error) {
	players := c.Int("players")
	if !c.IsSet("players") {
		return max(g.MinPlayers, min(usual, len(g.Seats))), nil
	}
	if players < g.MinPlayers || players > len(g.Seats) {
		return 0, fmt.Errorf("--players: %s seats %s bots, not %d", g.Name, playerRange(g), players)
	}
	return players, nil
}
