package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"botmatch/referee/game"
	"botmatch/referee/game/maze"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/terminal"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

func mazeCommand() *cli.Command {
	return &cli.Command{
		Name:      "maze",
		Usage:     "play the maze with the flags and output of its original machine",
		UsageText: "referee maze [flags] IA1 [IA2 ... IA26]",
		Description: `Prints the board after every move, and at the end each bot's score.

Examples:
  referee maze ./maze_ia.py
  referee maze --show -k doors -l 200 ./maze_ia.py "mazebot --strategy nearest"`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "size", Aliases: []string{"s"}, Value: "m", Usage: "the board's `SIZE`: s, m, l, xl or xxl"},
			&cli.IntFlag{Name: "coins", Aliases: []string{"c"}, Value: 3, Base: 10, Usage: "keep `N` coins on the board; above 0"},
			&cli.IntFlag{Name: "loop", Aliases: []string{"l"}, Value: 1000, Base: 10, Usage: "each bot moves `N` times; above 10"},
			&cli.StringFlag{Name: "kind", Aliases: []string{"k"}, Value: "empty", Usage: "the board's `KIND`: empty, line, doors, columns or maze"},
			&cli.IntFlag{Name: "sleep", Aliases: []string{"z"}, Value: 100, Base: 10, Usage: "wait `MS` milliseconds after each move"},
			&cli.BoolFlag{Name: "debug", Aliases: []string{"d"}, Usage: "show every message, both ways, on stderr"},
			&cli.BoolFlag{Name: "show", Usage: "redraw the board in place"},
			&cli.StringSliceFlag{Name: "map", KeepSpace: true, Usage: "play on the board in `FILE`, whatever the size and kind"},
			&cli.Uint64Flag{Name: "seed", Base: 10, Usage: "the same `N` gives the same match", DefaultText: "random, and printed on stderr"},
		}, settingFlags(isLimit, nil)...),
		Action: playMaze,
	}
}

func playMaze(c *cli.Context) error {
	switch {
	case c.NArg() == 0:
		return usageError(c, "name the bots, as in `referee maze ./maze_ia.py`")
	case c.Int("sleep") < 0:
		return usageError(c, "--sleep must be 0 or more milliseconds, not %d", c.Int("sleep"))
	case len(c.StringSlice("map")) > 1:
		return usageError(c, "one match takes one --map")
	}
	values := readSettings(c)
	values.Set("game", maze.Game.Name)
	values.Set("set", "size="+c.String("size"), "kind="+c.String("kind"), "coins="+c.String("coins"), "loops="+c.String("loop"))
	s, err := prepareTable(c, values, c.Args().Slice())
	if err != nil {
		return err
	}
	defer s.Close()
	if !c.IsSet("seed") {
		fmt.Fprintln(os.Stderr, "seed", s.plan.Seed)
	}
	job := s.series().At(0)

	ctx, stop := context.WithCancelCause(c.Context)
	defer stop(nil)
	out := &mazeOutput{
		console: terminal.NewConsole(os.Stdout), names: terminal.Names(s.plan.Game, job.Spec), show: c.Bool("show"), loops: c.Int("loop"),
		pause: func() { terminal.Sleep(ctx, time.Duration(c.Int("sleep"))*time.Millisecond) }, fail: stop,
	}
	job.Observers = []match.Observer{out.console.Echo(job.Spec, terminal.Echo{Stderr: true, Messages: c.Bool("debug")}), {Start: out.start, Step: out.step}}
	result, err := s.Play(ctx, job)
	out.console.Release()
	if err != nil {
		return err
	}
	for _, player := range result.Players {
		fmt.Fprintf(&out.closing, "%s: %.0f\n", player.Seat, player.Score)
	}
	out.print(out.closing.String())
	return context.Cause(ctx)
}

// mazeOutput writes a match as the original machine did.
type mazeOutput struct {
	console *terminal.Console
	names   []string
	show    bool
	loops   int
	pause   func()
	fail    func(error)     // ends the match
	closing strings.Builder // lines that wait until the board is no longer redrawn
}

func (o *mazeOutput) start(_ *game.Game, state engine.State) { o.board("", state) }

func (o *mazeOutput) step(step match.Step, state engine.State) {
	letter := maze.Game.Seats[step.Seat]
	if step.Kind != match.Removed {
		o.board(fmt.Sprintf("%s's turn at loop %d !", letter, o.loops+1-step.Turn), state)
		defer o.pause()
	}
	if state.InPlay(step.Seat) {
		return
	}
	if status := o.picture(state).Seats; status != nil && status[step.Seat].Out {
		death := fmt.Sprintf("%s is dead: it %s\n", letter, escape.Line(status[step.Seat].Text))
		if o.show {
			o.closing.WriteString(death)
		} else {
			o.print(death)
		}
	}
	if step.Fault != nil {
		o.console.Log(phrase.Indent("["+letter+"] ", escape.Text(step.Fault.Detail())))
	}
}

func (o *mazeOutput) picture(state engine.State) game.Picture {
	picture, err := state.Picture(engine.Spectator)
	if err != nil {
		o.fail(err)
	}
	return picture
}

func (o *mazeOutput) board(heading string, state engine.State) {
	switch {
	case o.show:
		scene := terminal.Scene{Heading: cmp.Or(heading, maze.Game.Title), Picture: o.picture(state), Names: o.names}
		scene.Picture.Caption = "" // the heading counts the loops
		o.console.Show(scene)
		if err := o.console.Err(); err != nil {
			o.fail(err)
		}
	case heading == "":
		o.print(state.Outcome().Final + "\n")
	default:
		o.print(heading + "\n" + state.Outcome().Final + "\n")
	}
}

func (o *mazeOutput) print(text string) {
	if _, err := os.Stdout.WriteString(text); err != nil {
		o.fail(err)
	}
}
