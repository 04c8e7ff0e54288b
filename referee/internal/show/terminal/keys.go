package terminal

import (
	"bufio"
	"strings"
)

// key is a printable character, or one of the names below. The arrows are named as in [game.Choice].
type key string

const (
	keyLeft      key = "LEFT"
	keyUp        key = "UP"
	keyRight     key = "RIGHT"
	keyDown      key = "DOWN"
	keyHome      key = "HOME"
	keyEnd       key = "END"
	keyPageUp    key = "PAGE UP"
	keyPageDown  key = "PAGE DOWN"
	keyEnter     key = "ENTER"
	keyTab       key = "TAB"
	keyBackspace key = "BACKSPACE"
	keyEscape    key = "ESCAPE"
	keyEOF       key = "EOF" // Ctrl-D
	keyUnknown   key = "UNKNOWN"
)

func (k key) printable() bool { return len(k) == 1 }

func readKey(in *bufio.Reader) (key, error) {
	c, err := in.ReadByte()
	switch {
	case err != nil:
		return keyUnknown, err
	case c == '\r', c == '\n':
		return keyEnter, nil
	case c == '\t':
		return keyTab, nil
	case c == 0x7f, c == '\b':
		return keyBackspace, nil
	case c == 0x04:
		return keyEOF, nil
	case c == 0x1b:
		return readSequence(in)
	case c >= ' ' && c <= '~':
		return key(rune(c)), nil
	}
	return keyUnknown, nil
}

// readSequence reads what follows an escape. A terminal sends a key's sequence in one piece.
func readSequence(in *bufio.Reader) (key, error) {
	if next, _ := in.Peek(min(in.Buffered(), 1)); string(next) != "[" && string(next) != "O" {
		return keyEscape, nil
	}
	_, _ = in.Discard(1)
	var parameters []byte
	for len(parameters) < 16 {
		c, err := in.ReadByte()
		if err != nil {
			return keyUnknown, err
		}
		if c >= '@' {
			number, _, _ := strings.Cut(string(parameters), ";")
			return sequenceKey(c, number), nil
		}
		parameters = append(parameters, c)
	}
	return keyUnknown, nil
}

func sequenceKey(final byte, number string) key {
	if i := strings.IndexByte("ABCDHF", final); i >= 0 {
		return [...]key{keyUp, keyDown, keyRight, keyLeft, keyHome, keyEnd}[i]
	}
	switch number + string(final) {
	case "1~", "7~":
		return keyHome
	case "4~", "8~":
		return keyEnd
	case "5~":
		return keyPageUp
	case "6~":
		return keyPageDown
	}
	return keyUnknown
}
