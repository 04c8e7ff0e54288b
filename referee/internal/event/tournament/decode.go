package tournament

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"botmatch/referee/internal/play/record"
)

// stored is a decoded line of the log.
type stored struct {
	line  record.Line
	match *record.Match
	mark  mark
	err   error
}

func decode(line record.Line) stored {
	s := stored{line: line}
	if s.match, s.err = decodeMatch(bytes.TrimPrefix(line.Data, []byte("\ufeff"))); s.err != nil {
		return s
	}
	switch err := json.Unmarshal(s.match.Tournament, &s.mark); {
	case s.match.Tournament == nil:
		s.err = errors.New("this match is not a tournament's")
	case s.mark.Format > format:
		s.err = newerFormat(s.mark.Format)
	case err != nil || s.mark.Format < 1:
		s.err = errors.New("this line is damaged: its place in the tournament cannot be read")
	case s.mark.Definition != nil:
		s.err = s.mark.Definition.check()
	}
	return s
}

// decodeMatch is [record.Decode], but spares the JSON decoder the moves that end
// a line, which can be most of it. The match may share memory with the line.
func decodeMatch(line []byte) (*record.Match, error) {
	head, tail, _ := bytes.Cut(line, []byte(`,"moves":`))
	if steps, ok := bytes.CutSuffix(bytes.TrimRight(tail, "\r\n"), []byte("}")); ok && arePlainSteps(steps) {
		if m, err := record.Decode(slices.Concat(head, []byte(`,"moves":[]}`))); err == nil {
			m.RawSteps = steps
			return m, nil
		}
	}
	return record.Decode(line)
}

// arePlainSteps reports whether text is exactly a list of steps such as [1,0,"UP",0.25].
func arePlainSteps(text []byte) bool {
	at := 0
	take := func(c byte) bool {
		if at < len(text) && text[at] == c {
			at++
			return true
		}
		return false
	}
	takeAll := func(lowest, highest byte) bool {
		from := at
		for at < len(text) && lowest <= text[at] && text[at] <= highest && text[at] != '"' && text[at] != '\\' {
			at++
		}
		return at > from
	}
	whole := func() bool { return take('0') || takeAll('0', '9') }
	step := func() bool {
		return take('[') && whole() && take(',') && whole() && take(',') && take('"') && takeAll(' ', '~') && take('"') &&
			take(',') && whole() && (!take('.') || takeAll('0', '9')) && take(']')
	}
	ok := take('[') && step()
	for ok && take(',') {
		ok = step()
	}
	return ok && take(']') && at == len(text)
}
