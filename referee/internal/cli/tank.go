package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"botmatch/referee/game"
	"botmatch/referee/game/tank"
	"botmatch/referee/internal/event/tanklist"
	"botmatch/referee/internal/show/terminal"
	"botmatch/referee/textfile"
)

func tankCommand() *cli.Command {
	return &cli.Command{
		Name:      "tank",
		Usage:     "judge a finished list of Tank War moves",
		UsageText: "referee tank [flags] [FILE]",
		Description: `Reads FILE, or else stdin, and prints Tank A Wins, Tank B Wins or Draw.
The first line is "xA yA xB yB dirA dirB", with directions 0 left, 1 up, 2 right, 3 down.
Each later line is A's action and B's: 0 forward, 1 left, 2 right.
To let bots play, use referee run --game tank.

Example:
  printf '0 0 4 0 2 0\n0 0\n0 0\n' | referee tank --show`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "show", Usage: "draw every turn on stderr"},
			&cli.StringSliceFlag{Name: "set", Usage: "an option of the game, as `KEY=VALUE`; start replaces the first line"},
			&cli.Uint64Flag{Name: "seed", Base: 10, Usage: "the `N` from which a random start is drawn", DefaultText: "0"},
		},
		Action: judgeTanks,
	}
}

func judgeTanks(c *cli.Context) error {
	if c.NArg() > 1 {
		return usageError(c, "give one list of moves, not %d; bots play with `referee run --game tank`", c.NArg())
	}
	values := readSettings(c)
	values.Set("game", tank.Game.Name)
	p, err := values.Resolve()
	if err != nil {
		return err
	}
	if err := p.Check(len(tank.Game.Seats)); err != nil {
		return err
	}
	name, content, err := readMoveList(c.Context, c.Args().First())
	if err != nil {
		return err
	}
	console := terminal.NewConsole(os.Stderr)
	console.InPlace = false
	outcome, err := tanklist.Judge(name, content, p.Options, c.Uint64("seed"), func(state game.State) {
		if c.Bool("show") {
			console.Show(terminal.Scene{Heading: fmt.Sprint("turn ", state.Outcome().Turns), Picture: state.Picture(), Names: tank.Game.Seats})
		}
	})
	if err != nil {
		return err
	}
	verdict := "Draw"
	for seat, score := range outcome.Scores {
		if score == 1 {
			verdict = "Tank " + tank.Game.Seats[seat] + " Wins"
		}
	}
	_, err = fmt.Println(verdict)
	return err
}

// readMoveList reads a file, or stdin for "" and "-". An interrupt ends the wait.
func readMoveList(ctx context.Context, path string) (name, content string, err error) {
	name, read := path, textfile.ReadFile
	if path == "" || path == "-" {
		name, read = "stdin", func(name string) (string, error) { return textfile.Read(name, os.Stdin) }
		if term.IsTerminal(int(os.Stdin.Fd())) {
			fmt.Fprintln(os.Stderr, "Type the start, then a line a turn, and Ctrl-D to end the list.")
		}
	}
	var list string
	done := make(chan error, 1)
	go func() {
		var err error
		list, err = read(name)
		done <- err
	}()
	select {
	case err := <-done:
		return name, list, err
	case <-ctx.Done():
		return "", "", context.Cause(ctx)
	}
}
