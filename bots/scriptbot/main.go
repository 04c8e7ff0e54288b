// Scriptbot plays the moves listed in a file, in any game.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/textfile"
)

const help = `usage: scriptbot FILE

Plays the moves listed in FILE, in any game: one a line, the words after MOVE.
Empty lines are skipped. Asked for a move beyond the last, it exits with status 2.

  referee run "scriptbot moves.txt" wallbot
`

func main() { botkit.Exit("scriptbot", run(os.Args[1:])) }

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("give one file of moves, as in \"scriptbot moves.txt\"; see --help")
	}
	if args[0] == "-h" || args[0] == "-help" || args[0] == "--help" {
		_, err := fmt.Print(help)
		return err
	}
	script, err := textfile.ReadFile(args[0])
	if err != nil {
		return err
	}
	return protocol.Serve("scriptbot", newPlayer(args[0], script))
}

// newPlayer leaves the judging of each move to the referee, so that a script can hold bad ones.
func newPlayer(path, script string) botkit.Player {
	var moves []string
	for _, line := range textfile.Lines(path, script) {
		if words := strings.Fields(line.Text); len(words) > 0 {
			moves = append(moves, strings.Join(words, " "))
		}
	}
	asked := 0
	return func(protocol.Request) (string, error) {
		asked++
		if asked > len(moves) {
			return "", fmt.Errorf("%s has run out of moves: asked for move %d, but it lists %d", path, asked, len(moves))
		}
		return moves[asked-1], nil
	}
}
