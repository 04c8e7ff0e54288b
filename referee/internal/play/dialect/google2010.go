package dialect

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/internal/bot/harness"
)

var google2010 = &Dialect{
	Name: harness.Google2010, Game: "tron",
	Expected: "1 (up), 2 (right), 3 (down) or 4 (left)",
	Options:  game.Options{"moves": "simultaneous"},
	Timeout:  time.Second, FirstTimeout: 3 * time.Second, KillLate: true,
	Open: func(seat int) Wire { return &tronWire{seat: seat} },
	admit: func(opening []byte) error {
		if bytes.ContainsAny(boardIn(opening), "*@^!") {
			return errors.New("is in the google2010 dialect, which has no power-ups: take a map without any, such as empty_room")
		}
		return nil
	},
}

// boardIn returns the rows of a view, each with its newline.
func boardIn(view []byte) []byte {
	_, rows, _ := bytes.Cut(view, []byte("\nBOARD\n"))
	return rows[:len(rows)-1]
}

type tronWire struct {
	output
	seat    int
	request []byte
	sizeEnd int
	cells   [256]byte // the bot's for each of ours
}

// Request shows trails as walls, and the bot as player 1.
func (w *tronWire) Request(view []byte) []byte {
	rows := boardIn(view)
	if w.request == nil {
		width := bytes.IndexByte(rows, '\n')
		w.request = fmt.Appendf(nil, "%d %d\n", width, len(rows)/(width+1))
		w.sizeEnd, w.request = len(w.request), append(w.request, rows...)
		w.cells = [256]byte{'#': '#', 'x': '#', ' ': ' ', '\n': '\n', '1': "12"[w.seat], '2': "21"[w.seat]}
	}
	board := w.request[w.sizeEnd:][:len(rows)]
	for i, cell := range rows {
		board[i] = w.cells[cell]
	}
	return w.request
}

// Next skips all but the digits 1 to 4, as that contest's engine did. The latest of what it skipped stays pending, for a fault to quote.
func (w *tronWire) Next() ([]byte, protocol.Framing) {
	pending := w.Pending()
	for i, c := range pending {
		if '1' <= c && c <= '4' {
			w.start = len(w.buf) - len(bytes.TrimLeft(pending[i+1:], "\r\n"))
			return pending[i : i+1], protocol.Complete
		}
	}
	w.start = max(w.start, len(w.buf)-protocol.MaxAnswer)
	return nil, protocol.Unfinished
}

func (*tronWire) Move(answer []byte) (string, error) {
	return [...]game.Direction{game.Up, game.Right, game.Down, game.Left}[answer[0]-'1'].String(), nil
}
