package dialect

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/tank"
	"botmatch/referee/internal/bot/harness"
)

var vg101 = &Dialect{
	Name: harness.Tank, Game: "tank", Args: []string{"-r"},
	Expected: "0, 1 or 2", Hint: "the judge takes the first character on stdout for the move: print debug text to stderr",
	Pipe:    true, // so that what was written at once is read at once
	NoGrace: true, // the stock main does not notice the end of its input
	Open:    func(seat int) Wire { return &tankWire{seat: seat} },
	admit: func(opening []byte) error {
		if !bytes.Contains(opening, []byte("\nBORDER 0\n")) || bytes.Contains(opening, []byte("\nBULLET")) {
			return errors.New("is in the vg101 dialect, which cannot tell it of the options border and bullets")
		}
		return nil
	},
}

type tankWire struct {
	output
	seat    int
	started bool
	foe     game.Direction
	request []byte
	midLine bool // the last answer came without its line end
}

// Request is the start, with the bot's own tank first, and after that the foe's last move.
func (w *tankWire) Request(view []byte) []byte {
	if !w.started {
		p, _ := tank.Parse(strings.Split(string(view), "\n")) // the rules wrote it
		own, foe := p.Tanks[w.seat], p.Tanks[1-w.seat]
		w.started, w.foe = true, foe.Heading
		return fmt.Appendf(nil, "%d %d %d %d %d %d\n", own.At.X, own.At.Y, foe.At.X, foe.At.Y, uint8(own.Heading), uint8(foe.Heading))
	}
	foe := view[bytes.Index(view, [][]byte{[]byte("PLAYER B"), []byte("PLAYER A")}[w.seat])+len("PLAYER A"):]
	heading := game.Direction(strings.IndexByte("LURD", foe[bytes.IndexAny(foe, "LURD")]))
	w.request = append(w.request[:0], "02?1"[(heading+game.Directions-w.foe)%game.Directions], '\n')
	w.foe = heading
	return w.request
}

// Next takes all that has come, as the course's judge did.
func (w *tankWire) Next() ([]byte, protocol.Framing) {
	chunk := w.Pending()
	w.start = len(w.buf)
	if w.midLine {
		chunk = bytes.TrimLeft(chunk, "\r\n")
	}
	if len(chunk) == 0 {
		return nil, protocol.Unfinished
	}
	w.midLine = chunk[len(chunk)-1] != '\n'
	return chunk, protocol.Complete
}

func (*tankWire) Move(answer []byte) (string, error) {
	if move := tank.Move(answer[0] - '0'); move < tank.Moves {
		return move.String(), nil
	}
	return "", errors.New("its first character is not 0, 1 or 2")
}
