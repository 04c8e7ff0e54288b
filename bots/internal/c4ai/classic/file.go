package classic

import (
	"strconv"
	"strings"

	"botmatch/bots/internal/c4ai"
	"botmatch/referee/game/connect4"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

// problem is what a position file asks.
type problem struct {
	algorithm c4ai.Algorithm
	n         int
	nLine     textfile.Line // where n was given, if it was
	mover     byte
	board     connect4.Board
}

// parseProblem reads the algorithm, N if it is there, the player to move, and six rows.
func parseProblem(name, content string) (p problem, err error) {
	lines := textfile.Lines(name, content)
	// next takes the next line that is not empty.
	last := textfile.Line{File: name}
	next := func(what string) (word string, err error) {
		for word == "" && len(lines) > 0 {
			last, lines = lines[0], lines[1:]
			word = strings.TrimSpace(last.Text)
		}
		if word == "" {
			return "", last.Errorf(0, "the file ends before %s", what)
		}
		return word, nil
	}

	word, err := next("the algorithm's name")
	if err != nil {
		return p, err
	}
	if p.algorithm, err = findAlgorithm(word); err != nil {
		return p, last.Errorf(1, "%v", err)
	}
	const theMover = "the player to move (R or Y)"
	if word, err = next(theMover); err != nil {
		return p, err
	}
	p.n = p.algorithm.DefaultN
	wanted := "N (a whole number) or " + theMover
	if n, notNumber := strconv.Atoi(word); notNumber == nil && word != strings.Repeat("0", connect4.Columns) {
		p.n, p.nLine, wanted = n, last, theMover
		if word, err = next(theMover); err != nil {
			return p, err
		}
	}
	switch strings.ToUpper(word) {
	case "R", "RED":
		p.mover = connect4.Red
	case "Y", "YELLOW":
		p.mover = connect4.Yellow
	default:
		return p, last.Errorf(1, "expected %s, not %.40q", wanted, word)
	}
	if len(lines) == 0 {
		return p, last.Errorf(0, "the file ends before the board")
	}
	p.board, err = connect4.ReadBoard(name, lines)
	return p, err
}

func findAlgorithm(name string) (c4ai.Algorithm, error) {
	var names []string
	for _, algorithm := range c4ai.Algorithms() {
		if strings.EqualFold(name, algorithm.Name) {
			return algorithm, nil
		}
		names = append(names, strings.ToUpper(algorithm.Name))
	}
	return c4ai.Algorithm{}, typo.Unknown("algorithm", name[:min(len(name), 40)], names)
}
