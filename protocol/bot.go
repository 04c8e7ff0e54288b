package protocol

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"
)

// Request asks a bot for one move.
type Request struct {
	Game  string   // in lower case, as in --game
	Seat  string   // from the handshake
	Lines []string // the position: every line after the game's name
}

// Choices returns the legal moves, which a user's game may list at the start of its requests.
func (r Request) Choices() (moves []string) {
	for _, line := range r.Lines {
		move, ok := strings.CutPrefix(line, "CHOICE ")
		if !ok {
			break
		}
		moves = append(moves, move)
	}
	return moves
}

// Serve plays a match over stdin and stdout. It answers the handshake, and
// each request with the words that decide returns, such as "UP". It returns
// nil when stdin closes, and otherwise the first error, decide's included.
func Serve(name string, decide func(Request) (string, error)) error {
	return ServeOn(os.Stdin, os.Stdout, name, decide)
}

// ServeOn is [Serve] over any pair of streams.
func ServeOn(in io.Reader, out io.Writer, name string, decide func(Request) (string, error)) error {
	reader := bufio.NewReaderSize(in, 16<<10)
	var seat string
	var message []byte
	for {
		var err error
		message, err = readMessage(reader, message[:0])
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		lines := strings.Split(string(message), "\n")
		var answer string
		switch {
		case lines[0] == "HELLO":
			answer = "I AM " + name
		case strings.HasPrefix(lines[0], seatPrefix):
			seat, answer = lines[0][len(seatPrefix):], "OK"
		default:
			move, err := decide(Request{Game: strings.ToLower(lines[0]), Seat: seat, Lines: lines[1:]})
			if err != nil {
				return err
			}
			answer = "MOVE " + move
		}
		if _, err := io.WriteString(out, answer+"\n\n"); err != nil {
			return err
		}
	}
}

// readMessage appends the next message's lines to buf, joined by newlines.
// A message that the end of input cuts short is dropped.
func readMessage(r *bufio.Reader, buf []byte) ([]byte, error) {
	lineStart := 0
	for {
		chunk, err := r.ReadSlice('\n')
		buf = append(buf, chunk...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return nil, err
		}
		buf = buf[:len(buf)-1]
		if len(buf) > lineStart && buf[len(buf)-1] == '\r' {
			buf = buf[:len(buf)-1]
		}
		switch {
		case len(buf) > lineStart:
			buf = append(buf, '\n')
			lineStart = len(buf)
		case lineStart > 0:
			return buf[:lineStart-1], nil
		}
	}
}
