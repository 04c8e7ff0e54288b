// Package classic is `c4bot FILE Verbose|Brief|None [N]`, which chooses one move.
package classic

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/referee/game/connect4"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

// Usage is the command line.
const Usage = "c4bot FILE Verbose|Brief|None [N]"

type detail int

const (
	none detail = iota
	brief
	verbose
)

func parseDetail(word string) (detail, error) {
	names := []string{none: "None", brief: "Brief", verbose: "Verbose"}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, word) }); i >= 0 {
		return detail(i), nil
	}
	return 0, typo.Unknown("output mode", word, names)
}

// Run takes the arguments after the program's name.
func Run(args []string, rng *rand.Rand, stdout io.Writer) error {
	if len(args) < 2 || len(args) > 3 {
		return errors.New("usage: " + Usage + "; see --help for the other forms")
	}
	wanted, err := parseDetail(args[1])
	if err != nil {
		return err
	}
	content, err := textfile.ReadFile(args[0])
	if err != nil {
		return err
	}
	p, err := parseProblem(args[0], content)
	if err != nil {
		return err
	}
	if len(args) == 3 {
		p.nLine = textfile.Line{}
		if p.n, err = strconv.Atoi(args[2]); err != nil {
			return fmt.Errorf("the argument N must be a whole number, not %q", args[2])
		}
	}
	return p.answer(wanted, rng, printer{bufio.NewWriter(stdout)})
}

func (p problem) answer(wanted detail, rng *rand.Rand, out printer) error {
	var trace mcts.Tracer
	if wanted == verbose {
		trace = out
	}
	analyse, err := p.algorithm.New(p.n, rng, trace)
	if err != nil && p.nLine.Number != 0 {
		return p.nLine.Errorf(1, "%v", err)
	} else if err != nil {
		return err
	}
	b := board.From(p.board, p.mover)
	analysis := analyse(b, p.mover == connect4.Yellow)
	if wanted != none && p.algorithm.DefaultN != 0 {
		if p.mover == connect4.Red {
			for column := range analysis.Values {
				analysis.Values[column] *= -1 // what is printed is always Yellow's
			}
		}
		out.columns("Column ", analysis.Values, b.Moves())
	}
	fmt.Fprintf(out, "FINAL Move selected: %d\n", analysis.Column+1)
	return out.Flush()
}
