package dialect

import (
	"errors"
	"time"

	"botmatch/protocol"
	"botmatch/referee/internal/bot/harness"
)

// ErrInterrupted is a host's report that it stopped the bot at the limit.
var ErrInterrupted = errors.New("interrupted at the limit")

// repeatableSets fixes the order in which Python lists a set of strings.
const repeatableSets = "PYTHONHASHSEED=0"

var tron41 = &Dialect{
	Name: harness.Tron41, Game: "tron", Env: []string{repeatableSets}, Greets: true,
	Expected: `decide() to return "U", "D", "L" or "R"`,
	Overrun:  50 * time.Millisecond, Pipe: true,
	Forgives: true, OnIllegal: "moves UP",
	Open: func(int) Wire { return new(hostWire) },
}

// hostWire is the referee's own protocol, but that the host may say INTERRUPTED, or what decide() returned in place of a move.
type hostWire struct{ protocol.Scanner }

func (*hostWire) Request(view []byte) []byte { return view }

func (*hostWire) Move(answer []byte) (string, error) {
	if move, ok := protocol.CutWords(answer, "MOVE"); ok {
		return string(move), nil
	}
	if string(answer) == "INTERRUPTED" {
		return "", ErrInterrupted
	}
	return "", errors.New("that is not a direction")
}
