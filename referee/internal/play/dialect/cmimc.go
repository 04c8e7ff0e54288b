package dialect

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"

	"botmatch/protocol"
	"botmatch/referee/internal/bot/harness"
)

// cmimc describes a game whose answer is so many integers.
func cmimc(gameName, expected string, integers int, request func(out, view []byte, seat int) []byte) *Dialect {
	return &Dialect{
		Name: harness.CMIMC, Game: gameName, Args: []string{"REAL"}, Env: []string{repeatableSets},
		Expected: expected, Forgives: true,
		Open: func(seat int) Wire {
			return &jsonWire{seat: seat, integers: integers, write: request, moves: map[string]string{}}
		},
	}
}

// maxKnownMoves is above the number of legal answers in any of the games.
const maxKnownMoves = 512

type jsonWire struct {
	output
	seat, integers int
	write          func(out, view []byte, seat int) []byte
	request        []byte
	skipped        int               // bytes at the start of what is pending, which are not JSON
	moves          map[string]string // answers seen before, so that a move allocates nothing
}

func (w *jsonWire) Request(view []byte) []byte {
	w.request = append(w.write(w.request[:0], view, w.seat), "}\n"...)
	return w.request
}

// Next skips the lines that are not JSON. The latest of them stay pending, for a fault to quote.
func (w *jsonWire) Next() ([]byte, protocol.Framing) {
	for {
		line, rest, ended := bytes.Cut(w.Pending()[w.skipped:], []byte("\n"))
		if !ended {
			w.start = max(w.start, len(w.buf)-protocol.MaxAnswer)
			w.skipped = max(0, len(w.Pending())-len(line))
			return nil, protocol.Unfinished
		}
		if line = bytes.TrimSpace(line); w.moves[string(line)] != "" || isJSON(line) {
			w.start, w.skipped = len(w.buf)-len(rest), 0
			return line, protocol.Complete
		}
		w.skipped = len(w.Pending()) - len(rest)
	}
}

// isJSON also takes what Python writes for a number that is not finite.
func isJSON(line []byte) bool {
	return json.Valid(bytes.ReplaceAll(bytes.ReplaceAll(line, []byte("NaN"), []byte("0")), []byte("Infinity"), []byte("0")))
}

func (w *jsonWire) Move(answer []byte) (string, error) {
	if move, ok := w.moves[string(answer)]; ok {
		return move, nil
	}
	list, wrong := string(answer), errors.New("it is not a list of two integers")
	if w.integers == 1 {
		list, wrong = "["+list+"]", errors.New("it is not an integer")
	}
	var numbers []*float64
	if json.Unmarshal([]byte(list), &numbers) != nil || len(numbers) != w.integers {
		return "", wrong
	}
	var words []string
	for _, n := range numbers {
		if n == nil || *n != math.Trunc(*n) || math.Abs(*n) > math.MaxInt32 {
			return "", wrong
		}
		words = append(words, strconv.Itoa(int(*n)))
	}
	move := strings.Join(words, " ")
	if len(w.moves) < maxKnownMoves {
		w.moves[string(answer)] = move
	}
	return move, nil
}

// The requests copy their numbers from the view as text, which costs far less than reading them.

// valuesOf cuts the values of the next line with a key out of a view.
func valuesOf(view []byte, key string) (values, rest []byte) {
	_, rest, _ = bytes.Cut(view, []byte(key))
	end := max(0, bytes.IndexByte(rest, '\n'))
	return rest[:end], rest[end:]
}

func cutWord(words []byte) (first, rest []byte) {
	first, rest, _ = bytes.Cut(words, []byte(" "))
	return first, rest
}

// appendList writes numbers that have single spaces between them.
func appendList(out, numbers []byte) []byte {
	out = append(out, '[')
	for _, c := range numbers {
		if c == ' ' {
			out = append(out, ',')
		}
		out = append(out, c)
	}
	return append(out, ']')
}

func betRequest(out, view []byte, seat int) []byte {
	prize, view := valuesOf(view, "\nPRIZE ")
	var totals, hands [3][]byte
	for i := range hands {
		var player []byte
		player, view = valuesOf(view, "\nPLAYER ")
		totals[i], hands[i] = cutWord(player[len("A "):])
	}
	first, second := [3]int{1, 0, 0}[seat], [3]int{2, 2, 1}[seat]
	out = appendList(append(out, `{"hand": `...), hands[seat])
	out = appendList(append(out, `, "others": [`...), hands[first])
	out = appendList(append(out, ", "...), hands[second])
	out = append(append(out, `], "card": `...), prize...)
	out = append(append(out, `, "scores": [`...), totals[seat]...)
	out = append(append(out, ", "...), totals[first]...)
	return append(append(append(out, ", "...), totals[second]...), ']')
}

var scottyCells = [256]byte{'.': '0', 'S': '1', '#': '2', 'x': '3'}

func scottyRequest(out, view []byte, seat int) []byte {
	out = append(out, `{"board": [[`...)
	for _, cell := range boardIn(view) {
		if cell == '\n' {
			out = append(out[:len(out)-len(", ")], "], ["...)
		} else {
			out = append(out, scottyCells[cell], ',', ' ')
		}
	}
	out = append(out[:len(out)-len(", [")], `], "role": `...)
	return append(out, [2]string{`"scotty"`, `"trapper"`}[seat]...)
}

func shipRequest(out, view []byte, seat int) []byte {
	const key = "\nSHIP "
	var ship []byte
	for i, rest := 0, view; i <= seat; i++ {
		ship, rest = valuesOf(rest, key)
	}
	_, ship = cutWord(ship)
	out = append(appendList(append(out, `{"ship": `...), ship), `, "others": [`...)
	for i := 0; ; i++ {
		if ship, view = valuesOf(view, key); len(ship) == 0 {
			return append(bytes.TrimSuffix(out, []byte(", ")), ']')
		}
		if _, ship = cutWord(ship); i != seat {
			out = append(appendList(out, ship), ", "...)
		}
	}
}
