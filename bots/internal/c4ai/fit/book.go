//go:build fit

package main

import (
	"fmt"
	"io"
	"math/bits"
	"os"
	"strconv"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/book"
	"botmatch/bots/internal/c4ai/mcts"
	"botmatch/bots/internal/c4ai/solver"
	"botmatch/bots/internal/c4ai/trap"
)

const (
	repertoirePieces = 9  // positions that the champion can reach from the empty board are covered up to here
	everyStartPieces = 3  // and all positions up to here, for random openings
	losingPieces     = 11 // and those that it loses up to here, since setting a trap takes long

	// As the first player it is covered until it proves the win in this many nodes,
	// starting from an empty table that is smaller than its own at the default limit.
	quickProof      = 1_500_000
	quickTableBytes = 2 << 20

	rankingSimulations = 10_000
	tableBytes         = 64 << 20
)

type generator struct {
	file          *os.File
	text          string
	solver, quick *solver.Solver
	seen          map[uint64]bool
	lost          map[board.Board]bool
}

// writeBook adds the lines that the file lacks, so it can be stopped and run again.
// Empty the file to start afresh.
func writeBook(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	g := generator{file: file, text: string(text), solver: solver.New(tableBytes, tableBytes), quick: solver.New(quickTableBytes, quickTableBytes), seen: map[uint64]bool{}, lost: map[board.Board]bool{}}
	if g.text == "" {
		err = g.add(book.Header)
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
	b, err := board.FromMoves(moves)
	if err != nil {
		return err
	}
	key := min(b.Key(), board.Mirror(b.Key()))
	if g.seen[key] {
		return nil
	}
	g.seen[key] = true
	if !g.needs(b, moves) {
		return nil
	}
	line, err := g.cover(moves)
	if err != nil {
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

// needs reports whether the repertoire goes as far as a position.
func (g *generator) needs(b board.Board, moves string) bool {
	switch {
	case b.Wins() != 0:
		return false
	case len(moves) <= repertoirePieces:
		return true
	case len(moves)%2 == 1:
		return len(moves) <= losingPieces && g.neverLetOff(moves)
	}
	g.quick.Forget()
	return g.quick.Win(b, botkit.Effort{Work: quickProof}.Begin(0)) == 0
}

// neverLetOff reports whether the second player, who is to move, has been lost all along.
func (g *generator) neverLetOff(moves string) bool {
	if moves[0] != '4' { // only the centre wins, and solving all seven takes long
		return false
	}
	for pieces := 3; pieces <= len(moves); pieces += 2 {
		b, _ := board.FromMoves(moves[:pieces]) // the whole string is known to be legal
		lost, known := g.lost[b]
		if !known {
			lost = g.solver.Bound(b, -1, solver.Unlimited()) < 0
			g.lost[b] = lost
		}
		if !lost {
			return false
		}
	}
	return true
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
	if column, ok := book.Find(g.text, b); ok {
		return moves + strconv.Itoa(column+1), nil
	}
	rng := botkit.NewRand(b.Key())
	search := mcts.NewInformed(rankingSimulations, rng)
	ranked := search.Analyse(b, botkit.Effort{Work: rankingSimulations}.Begin(0)).Ranked(sensible)
	move := g.solver.Choose(b, ranked, solver.Unlimited())
	if len(moves) > everyStartPieces && len(moves)%2 == 1 && g.neverLetOff(moves) {
		move = trap.NewSetter(g.solver, rng).Choose(b, ranked, solver.Unlimited())
	}
	line := moves + strconv.Itoa(board.ColumnOf(move)+1)
	return line, g.add(line)
}

func (g *generator) add(line string) error {
	g.text += line + "\n"
	_, err := fmt.Fprintln(g.file, line)
	return err
}
