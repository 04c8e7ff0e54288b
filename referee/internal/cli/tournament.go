package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// timingSpan is how long a tournament plays before it says how long it will take, unless enough matches end sooner.
const timingSpan = 2 * time.Second

func tournamentCommand() *cli.Command {
	shown := map[string]string{"map": "varied", "matches": "at least 100 a bot in a round robin, 40 a bot in Swiss, 10 a tie in a knockout", "sandbox": "on with two bots that are not bundled"}
	flags := append(slices.Concat(settingFlags(allBut(), shown), tournamentFlags()), jsonFlag(),
		&cli.StringFlag{Name: "out", Usage: "store the matches in `DIR`; the same command then resumes"},
		&cli.BoolFlag{Name: "update", Usage: "with --out, play only the matches of new and changed bots, or of a higher --matches"},
		&cli.StringFlag{Name: "shard", Usage: "play part `K/N` of the schedule; referee report merges the parts"},
		&cli.BoolFlag{Name: "dry-run", Usage: "count the matches and estimate the time, from a few trial matches"},
	)
	return &cli.Command{
		Name:      "tournament",
		Usage:     "rank bots by a round robin, Swiss rounds or a knockout, with ratings",
		UsageText: "referee tournament [flags] BOT...",
		Description: `Each pairing plays --matches on each map, from starts of its own and from every seat.
A bot that does not build loses its matches.

Examples:
  referee tournament ./mybot tronbot wallbot randbot
  referee tournament submissions/* --out results
  referee tournament submissions/* --system swiss --out league
  referee tournament submissions/* --system knockout --seeding league --advance 8`,
		Flags:  append(flags, coordinatorFlags()...),
		Action: playTournament,
	}
}

func tournamentFlags() (flags []cli.Flag) {
	for _, s := range tournament.Settings {
		if s.Type == settings.Switch {
			flags = append(flags, &cli.BoolFlag{Name: s.Name, Usage: s.Help})
		} else {
			flags = append(flags, &cli.StringFlag{Name: s.Name, Usage: s.Help, DefaultText: cmp.Or(s.Shown, s.Default)})
		}
	}
	return flags
}

func playTournament(c *cli.Context) error {
	options, p, err := readTournament(c, c.NArg())
	if err != nil {
		return err
	}
	s, err := prepare(c, p, options.Style.Players, c.Args().Slice(), build.Options{KeepBroken: true, Hash: true})
	if err != nil {
		return err
	}
	defer s.Close()
	firstLacks, leftOut := s.bots[0].Lacks, error(nil)
	if s.bots, leftOut = build.SetAside(s.bots); leftOut != nil { // the rest play, unless that would be another kind of tournament
		players := options.Style.Players
		if options, p, err = readTournament(c, len(s.bots)); err != nil || options.Style.Players != players || options.Style.Gauntlet && firstLacks {
			return leftOut
		}
		s.plan = p
		fmt.Fprintln(os.Stderr, "warning:", escape.Text(leftOut.Error()))
	}
	t, err := tournament.Open(p, s.bots, options)
	if err != nil {
		return err
	}
	var replay report.Replay
	if options.Out != "" {
		s.Hide(options.Out)
		replay = report.Replay{"referee", "replay", options.Out}
	}
	if options.ReadOnly {
		return printCost(c, t, s)
	}
	announce(t, s)
	s.meter.Start(t.Progress())
	err = t.Play(c.Context, s.Pool, watchProgress(t, s))
	s.meter.Stop()
	if err = errors.Join(err, t.Close()); err != nil && c.Err() == nil {
		return err
	}
	format, result := "text", t.Result()
	if c.Bool("json") {
		format = "json"
	}
	printErr := printReport(report.NewStandings(result, replay), format)
	if err != nil {
		fmt.Fprintln(os.Stderr, escape.Line(howToResume(c)))
	} else if result.Nobody {
		err = errors.New("no bot could play")
	}
	return errors.Join(err, printErr, leftOut)
}

func readTournament(c *cli.Context, bots int) (o tournament.Options, p *settings.Plan, err error) {
	switch {
	case bots == 0:
		return o, nil, usageError(c, "name the bots, as in `referee tournament ./mybot tronbot wallbot`")
	case c.IsSet("out") && c.String("out") == "":
		return o, nil, usageError(c, "--out needs a folder's name")
	case c.Bool("update") && !c.IsSet("out"):
		return o, nil, usageError(c, "--update needs the folder to update, as --out DIR")
	}
	r := tournament.Request{
		Shared: readSettings(c), Own: tournament.Values{},
		Out: c.String("out"), Update: c.Bool("update"), ReadOnly: c.Bool("dry-run"), Warn: warn,
	}
	for _, s := range tournament.Settings {
		if c.IsSet(s.Name) {
			r.Own[s.Name] = settings.Value{Text: c.String(s.Name)}
		}
	}
	if len(slices.DeleteFunc(c.Args().Slice(), build.IsBundled)) >= 2 {
		r.Shared.Default("sandbox", "true")
	}
	if c.IsSet("shard") {
		if r.Shard, err = tournament.ParseShard(c.String("shard")); err != nil {
			return o, nil, err
		}
	}
	return r.Settle(bots)
}

func warn(message string) { fmt.Fprintln(os.Stderr, "warning:", escape.Line(message)) }

func announce(t *tournament.Tournament, s *session) {
	for _, bot := range s.bots {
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
	fmt.Fprintf(os.Stderr, "playing %s%s among %s, seed %d\n", phrase.Count(total-done, "match"), stored, phrase.Count(len(s.bots), "bot"), s.plan.Seed)
	fmt.Fprintln(os.Stderr, report.Schedule(t))
}

// watchProgress returns what to call after each match. It tells the likely duration
// once: at once where stored matches show it, and otherwise from the first that are played.
func watchProgress(t *tournament.Tournament, s *session) func() {
	began, told := time.Now(), false
	tell := func() {
		done, total := t.Progress()
		detail := ""
		if system, _ := t.System(); system != nil {
			detail = ", " + report.Stage(system, t.Round())
		}
		s.meter.SetTotal(total)
		if s.meter.Set(done, detail); !told && done < total && s.jobs() > 0 && (done >= tournament.EnoughToTime || time.Since(began) > timingSpan) {
			told = true
			s.meter.Say(report.Duration(t.Cost(s.jobs())))
		}
	}
	tell()
	return tell
}

func printCost(c *cli.Context, t *tournament.Tournament, s *session) error {
	cost, err := t.Estimate(c.Context, s.Pool)
	switch {
	case err != nil:
	case c.Bool("json"):
		err = escape.JSON(os.Stdout, cost)
	case cost.Matches == 0:
		_, err = fmt.Println(report.ToPlay(cost))
	default:
		_, err = fmt.Printf("%s\n%s\n%s\n", report.ToPlay(cost), report.Schedule(t), report.Duration(cost))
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
	return "To resume, run the same command again: " + escape.Shell(commandLine()...)
}
