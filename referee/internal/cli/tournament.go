package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// shardSeed is the default where shards, which cannot ask each other, must agree.
const shardSeed = 1

func tournamentCommand() *cli.Command {
	flags := playFlags(
		&cli.BoolFlag{Name: "gauntlet", Usage: "play only the first bot against the rest"},
		&cli.BoolFlag{Name: "self-play", Usage: "each bot also plays itself"},
		&cli.IntFlag{Name: "players", Base: 10, Usage: "seat `N` bots at a table", DefaultText: "the game's usual table"},
		&cli.StringFlag{Name: "out", Usage: "store the matches in `DIR`; the same command then resumes"},
		&cli.BoolFlag{Name: "update", Usage: "with --out, play only the matches of new and changed bots"},
		&cli.StringFlag{Name: "shard", Usage: "play part `K/N` of the schedule; referee report merges the parts"},
		&cli.BoolFlag{Name: "dry-run", Usage: "count the matches and estimate the time, from a few trial matches"},
	)
	matches := flags[slices.IndexFunc(flags, named("matches"))].(*cli.IntFlag)
	matches.Usage, matches.DefaultText = "play `N` for each pairing on each map", "one for each seat"
	return &cli.Command{
		Name:      "tournament",
		Usage:     "rank bots by a round robin or a gauntlet, with ratings",
		UsageText: "referee tournament [flags] BOT...",
		Description: `Every pairing plays the same starts. A bot that does not build loses its matches.

Examples:
  referee tournament ./mybot tronbot wallbot randbot --map random --matches 20
  referee tournament submissions/* --sandbox --out results`,
		Flags:  append(flags, coordinatorFlags()...),
		Action: playTournament,
	}
}

func named(name string) func(cli.Flag) bool {
	return func(flag cli.Flag) bool { return flag.Names()[0] == name }
}

func playTournament(c *cli.Context) error {
	settings := readSettings(c)
	options, err := readTournament(c, &settings)
	if err != nil {
		return err
	}
	v, err := openVenue(c, settings, options.Style.Players, build.Options{KeepBroken: true, Hash: true})
	if err != nil {
		return err
	}
	defer v.close()
	options.Warn = warn
	t, err := tournament.Open(v.Plan, v.bots, options)
	if err != nil {
		return err
	}
	v.hide(options.Out)
	if options.ReadOnly {
		return printCost(c, t, v.pool)
	}
	announce(t, v.bots)
	v.meter.Start(t.Progress())
	err = t.Play(c.Context, v.pool, func(done int) { v.meter.Set(done, "") })
	v.meter.Stop()
	if err = errors.Join(err, t.Close()); err != nil && c.Err() == nil {
		return err
	}
	format := "text"
	if c.Bool("json") {
		format = "json"
	}
	printErr := printReport(t.Report(), format)
	if err != nil {
		fmt.Fprintln(os.Stderr, escape.Line(howToResume(c)))
	}
	return errors.Join(err, printErr)
}

// readTournament also fills in the settings whose defaults are a tournament's own.
func readTournament(c *cli.Context, settings *plan.Settings) (o tournament.Options, err error) {
	switch {
	case c.NArg() == 0:
		return o, usageError(c, "name the bots, as in `referee tournament ./mybot tronbot wallbot`")
	case c.IsSet("out") && c.String("out") == "":
		return o, usageError(c, "--out needs a folder's name")
	case c.Bool("update") && !c.IsSet("out"):
		return o, usageError(c, "--update needs the folder to update, as --out DIR")
	}
	o = tournament.Options{Out: c.String("out"), StoredSeed: settings.Seed == nil, Update: c.Bool("update"), ReadOnly: c.Bool("dry-run")}
	o.Style = tournament.Style{Gauntlet: c.Bool("gauntlet"), SelfPlay: c.Bool("self-play")}
	g, err := findGame(*settings)
	if err != nil {
		return o, err
	}
	usual := g.UsualPlayers
	if !o.Style.SelfPlay || c.NArg() > 1 {
		usual = min(usual, c.NArg())
	}
	if o.Style.Players, err = readPlayers(c, g, usual); err != nil {
		return o, err
	}
	if settings.Matches == nil {
		settings.Matches = new(o.Style.Players)
	}
	if c.IsSet("shard") {
		if o.Shard, err = tournament.ParseShard(c.String("shard")); err != nil {
			return o, err
		}
		if settings.Seed == nil {
			settings.Seed = new(uint64(shardSeed))
		}
	}
	return o, o.Style.Check(c.NArg())
}

func findGame(settings plan.Settings) (*game.Game, error) {
	p, err := plan.Settings{Game: settings.Game}.Resolve()
	if err != nil {
		return nil, err
	}
	return p.Game, nil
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

func warn(message string) { fmt.Fprintln(os.Stderr, "warning:", escape.Line(message)) }

func announce(t *tournament.Tournament, bots []build.Bot) {
	for _, bot := range bots {
		if cause, _, _ := strings.Cut(bot.Broken, "\n"); cause != "" {
			warn(bot.Label + " loses its matches: " + strings.TrimSuffix(cause, ":"))
		}
	}
	if t.Changes != "" {
		fmt.Fprintln(os.Stderr, escape.Line("updating: "+t.Changes))
	}
	done, total := t.Progress()
	stored := ""
	if done > 0 {
		stored = fmt.Sprintf(" (%d more are stored)", done)
	}
	fmt.Fprintf(os.Stderr, "playing %s%s among %s, seed %d\n", phrase.Count(total-done, "match"), stored, phrase.Count(len(bots), "bot"), t.Seed())
}

func printCost(c *cli.Context, t *tournament.Tournament, pool tournament.Pool) error {
	cost, err := t.Estimate(c.Context, pool)
	switch {
	case err != nil:
	case c.Bool("json"):
		err = escape.JSON(os.Stdout, cost)
	default:
		_, err = fmt.Println(cost)
	}
	return err
}

func howToResume(c *cli.Context) string {
	switch {
	case !c.IsSet("out"):
		return "These matches are not stored. With --out DIR, the same command would resume."
	case c.IsSet("cluster"): // the command may hold credentials
		return "To resume, run the same command again, with --out " + escape.Shell(c.String("out"))
	}
	return "To resume, run the same command again: " + escape.Shell(append([]string{"referee"}, os.Args[1:]...)...)
}
