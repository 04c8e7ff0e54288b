package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/show/page"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/show/terminal"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

func replayCommand() *cli.Command {
	return &cli.Command{
		Name:      "replay",
		Usage:     "watch or verify a recorded match",
		UsageText: "referee replay [flags] [PATH]",
		Description: `PATH is a record or a tournament's folder. Without one, the last run is opened.
On a terminal the match plays under your keys; elsewhere every frame is printed.

Examples:
  referee replay
  referee replay ladder --match 17 --html match.html
  referee replay lost.jsonl --input 1 --turn 40 | ./mybot`,
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "match", Base: 10, Usage: "the match whose index is `K`", DefaultText: "the first"},
			&cli.IntFlag{Name: "turn", Base: 10, Usage: "show turn `N`; with --input, stop after it", DefaultText: "all"},
			&cli.StringFlag{Name: "delay", Usage: "the `TIME` between turns on a terminal", DefaultText: "125ms"},
			&cli.StringFlag{Name: "html", Usage: "write a web page that stands alone to `FILE`"},
			&cli.BoolFlag{Name: "verify", Usage: "play the moves through the rules, and exit with status 1 on any difference"},
			&cli.StringFlag{Name: "game", Usage: "with --verify, the `PATH` of a user's game"},
			&cli.StringFlag{Name: "input", Usage: "print exactly what the bot in `SEAT` was sent"},
		},
		Action: replayAction,
	}
}

func replayAction(c *cli.Context) error {
	source, err := replaySource(c)
	if err != nil {
		return err
	}
	if c.Bool("verify") {
		return verify(c, source)
	}
	m, err := source.Pick(c.Context)
	if err != nil {
		return err
	}
	turn := ifSet(c, "turn", c.Int)
	if turn != nil && (*turn < 0 || *turn > m.LastTurn()) {
		return fmt.Errorf("--turn: this match has turns 0 to %d, and no turn %d", m.LastTurn(), *turn)
	}
	if c.IsSet("input") {
		return m.WriteInput(os.Stdout, os.Stderr, c.String("input"), turn)
	}
	f, err := frames.Of(c.Context, m)
	if err != nil {
		return err
	}
	if c.IsSet("html") {
		return writeReplayPage(c.String("html"), source.Path, f)
	}
	return watch(c, f, turn, report.Replay{"referee", "replay", source.Path})
}

func replaySource(c *cli.Context) (record.Source, error) {
	source := record.Source{Path: c.Args().First(), Index: ifSet(c, "match", c.Int), Notes: os.Stderr}
	for _, pair := range [][2]string{{"verify", "html"}, {"verify", "input"}, {"verify", "turn"}, {"html", "input"}} {
		if c.IsSet(pair[0]) && c.IsSet(pair[1]) {
			return source, usageError(c, "--%s and --%s cannot be used together", pair[0], pair[1])
		}
	}
	switch {
	case c.IsSet("html") && c.IsSet("turn"):
		return source, usageError(c, "a page holds every turn: put #turn=%d after its address in place of --turn", c.Int("turn"))
	case c.NArg() > 1:
		return source, usageError(c, "name one record, not %d", c.NArg())
	case c.NArg() == 1:
		return source, nil
	}
	var err error
	if source.Path, err = record.LastRunPath(); err == nil {
		_, err = os.Stat(source.Path)
	}
	if source.Path == "" || errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no last run to replay: play one with `referee run`, or name a record")
	}
	return source, err
}

func verify(c *cli.Context, source record.Source) error {
	var count int
	var own *engine.Own
	var err error
	if c.IsSet("game") {
		_, own, err = engine.Find(c.String("game"), "")
	}
	if own != nil {
		err = own.Alone(c.Context, func(p *engine.Process) (err error) {
			source.Game = p
			count, err = source.Verify(c.Context)
			return err
		})
	} else if err == nil {
		count, err = source.Verify(c.Context)
	}
	if _, differs := errors.AsType[*record.Mismatch](err); differs {
		return unmet(err)
	} else if err != nil {
		return err
	}
	_, err = fmt.Printf("verified %s: the rules give what is recorded\n", phrase.Count(count, "match"))
	return err
}

func writeReplayPage(path, recordPath string, f *frames.Sequence) error {
	target, _ := os.Stat(path)
	if source, _ := os.Stat(record.File(recordPath)); os.SameFile(target, source) {
		return fmt.Errorf("--html: %s is the record itself", path)
	}
	page, err := page.Page(f, page.Options{})
	if err != nil {
		return err
	}
	if path == "-" {
		_, err = os.Stdout.Write(page)
		return err
	}
	if err := os.WriteFile(path, page, 0o666); err != nil {
		return fmt.Errorf("cannot write the page: %w", err)
	}
	fmt.Fprintln(os.Stderr, "wrote", escape.Line(path))
	return nil
}

func watch(c *cli.Context, f *frames.Sequence, turn *int, replay report.Replay) error {
	pace, err := readPace(c, false)
	if err != nil {
		return err
	}
	first, last := 0, len(f.Frames)-1
	if turn != nil {
		first, last = f.FrameOf(*turn), f.FrameOf(*turn)
	}
	if terminal.Animates(os.Stdout) && term.IsTerminal(int(os.Stdin.Fd())) {
		err = terminal.Play(c.Context, f, terminal.PlayerOptions{Frame: first, Paused: turn != nil, Delay: pace(0)})
	} else if err = terminal.PrintFrames(c.Context, os.Stdout, f, first, last); turn != nil {
		return err
	}
	if err != nil {
		return err
	}
	if f.Match.Unfinished == "" {
		_, err = fmt.Print(report.Match(f.Game, &f.Match.Result, replay))
	} else {
		_, err = fmt.Println(frames.Verdict(f.Game, f.Match))
	}
	return err
}

func ifSet[T any](c *cli.Context, name string, read func(string) T) *T {
	if !c.IsSet(name) {
		return nil
	}
	return new(read(name))
}
