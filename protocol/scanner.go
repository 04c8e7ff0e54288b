package protocol

import "bytes"

// MaxAnswer is the size in bytes of the longest answer, with its line ends.
const MaxAnswer = 4096

// Framing says how far a bot's next answer has come.
type Framing int

// An answer is judged at its empty line, at a second line of text, or at
// [MaxAnswer] bytes. Until then it is Unfinished.
const (
	Unfinished Framing = iota
	Complete
	SecondLine
	TooLong
)

// Scanner cuts a bot's output into answers. It never blocks: the caller feeds
// it what has come. How the bytes are split among calls changes no verdict.
// The zero value is ready to use.
type Scanner struct {
	buf   []byte
	start int // of the bytes not yet consumed
}

// Feed appends output. It invalidates the slices returned earlier.
func (s *Scanner) Feed(p []byte) {
	if s.start > 0 {
		s.buf = s.buf[:copy(s.buf, s.buf[s.start:])]
		s.start = 0
	}
	s.buf = append(s.buf, p...)
}

// Pending returns the output that has not been consumed.
func (s *Scanner) Pending() []byte { return s.buf[s.start:] }

// Next consumes a Complete answer and returns its line, without the spaces
// around it. In the other cases it consumes only empty lines, and text is
// what has come of the answer so far.
func (s *Scanner) Next() (text []byte, framing Framing) {
	lineEnd := -1 // of the answer's line, once that has ended
	for i, blank := 0, true; s.start+i < len(s.buf); i++ {
		pending := s.buf[s.start:]
		if i == MaxAnswer {
			return pending[:i], TooLong
		}
		switch c := pending[i]; {
		case c == '\n' && lineEnd >= 0:
			s.start += i + 1
			return trimSpace(pending[:lineEnd]), Complete
		case c == '\n' && blank:
			s.start += i + 1
			i = -1
		case c == '\n':
			lineEnd = i
		case isSpace(c):
		case lineEnd >= 0:
			return pending[:min(len(pending), MaxAnswer)], SecondLine
		default:
			blank = false
		}
	}
	return s.Pending(), Unfinished
}

// CutWords reports whether line begins with the given words, such as "I" and
// "AM", and returns the rest of it without the spaces around it.
func CutWords(line []byte, words ...string) (rest []byte, ok bool) {
	rest = trimSpace(line)
	for _, word := range words {
		rest, ok = bytes.CutPrefix(rest, []byte(word))
		if !ok || len(rest) > 0 && !isSpace(rest[0]) {
			return nil, false
		}
		rest = trimSpace(rest)
	}
	return rest, true
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

func trimSpace(p []byte) []byte {
	for len(p) > 0 && isSpace(p[0]) {
		p = p[1:]
	}
	for len(p) > 0 && isSpace(p[len(p)-1]) {
		p = p[:len(p)-1]
	}
	return p
}
