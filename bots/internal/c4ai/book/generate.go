//go:build ignore

// Generate computes the opening book, in about five minutes and a gigabyte:
//
//	go generate ./bots/internal/c4ai/book
//
// It adds the lines that the file lacks, so it can be stopped and run again.
// Empty the file to start afresh; the result is the same.
package main

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/solver"
)

const (
	repertoirePieces = 9 // positions that the champion can reach from the empty board are covered up to here
	everyStartPieces = 3 // and all positions up to here, for random openings
	simulations      = 10_000
	tableBytes       = 1 << 30
)

type generator struct {
	file   *os.File
	text   string
	solver *solver.Solver
}

func main() {
	if len(os.Args) != 2 {
		botkit.Exit("generate", errors.New("usage: generate FILE"))
	}
	botkit.Exit("generate", generate(os.Args[1]))
}

func generate(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	g := generator{file: file, text: string(text), solver: solver.New(tableBytes, tableBytes)}
	if g.text == "" {
		err = g.add(Header)
	}
	for _, start := range withReplies("", 1) {
		if err == nil {
			err = g.coverRepertoire(start)
		}
	}
	for _, moves := range withReplies("", everyStartPieces) {
		if err == nil {
			_, err = g.cover(moves)
		}
	}
	return err
}

// withReplies lists a string of columns and all that follow it by up to depth sensible moves.
func withReplies(moves string, depth int) []string {
	found := []string{moves}
	b, err := board.FromMoves(moves)
	if err != nil {
		return nil
	}
	for replies := b.Sensible(); depth > 0 && replies != 0; replies &= replies - 1 {
		found = append(found, withReplies(moves+strconv.Itoa(board.ColumnOf(replies)+1), depth-1)...)
	}
	return found
}

// coverRepertoire covers a position, and those to which its move and any reply lead.
func (g *generator) coverRepertoire(moves string) error {
	line, err := g.cover(moves)
	if err != nil || len(moves)+2 > repertoirePieces {
		return err
	}
	for _, next := range withReplies(line, 1) {
		if next == line {
			continue
		}
		if err := g.coverRepertoire(next); err != nil {
			return err
		}
	}
	return nil
}

// cover returns the moves with the champion's next, which it adds to the book unless that is forced.
func (g *generator) cover(moves string) (string, error) {
	b, err := board.FromMoves(moves)
	if err != nil {
		return "", err
	}
	sensible := b.Sensible()
	if bits.OnesCount64(sensible) == 1 || b.Wins() != 0 {
		return moves + strconv.Itoa(board.ColumnOf(sensible)+1), nil
	}
	if column, ok := Find(g.text, b); ok {
		return moves + strconv.Itoa(column+1), nil
	}
	search := mcts.NewInformed(simulations, botkit.NewRand(b.Key()))
	ranked := search.Analyse(b, botkit.Effort{Work: simulations}.Begin(0)).Ranked(sensible)
	move := g.solver.Choose(b, ranked, solver.Unlimited())
	line := moves + strconv.Itoa(board.ColumnOf(move)+1)
	return line, g.add(line)
}

func (g *generator) add(line string) error {
	g.text += line + "\n"
	_, err := fmt.Fprintln(g.file, line)
	return err
}
