package protocol

import (
	"slices"
	"strings"
	"testing"
)

// scan feeds the output in pieces of a size, and returns the answers and how the last one ended.
func scan(output string, size int) (answers []string, last Framing) {
	var s Scanner
	for piece := range slices.Chunk([]byte(output), size) {
		s.Feed(piece)
		for {
			text, framing := s.Next()
			last = framing
			if framing != Complete {
				break
			}
			answers = append(answers, string(text))
		}
		if last != Unfinished {
			break
		}
	}
	return answers, last
}

func TestScanner(t *testing.T) {
	longest := strings.Repeat("x", MaxAnswer-2)
	for _, c := range []struct {
		name, output string
		answers      []string
		last         Framing
	}{
		{"plain", "MOVE UP\n\n", []string{"MOVE UP"}, Unfinished},
		{"CRLF and spaces", "  MOVE  UP \r\n \r\n", []string{"MOVE  UP"}, Unfinished},
		{"many at once", "\n\nI AM\n\n\n\nOK\n\nMOVE", []string{"I AM", "OK"}, Unfinished},
		{"no empty line", "MOVE UP\n", nil, Unfinished},
		{"second line", "OK\n\nMOVE UP\nx", []string{"OK"}, SecondLine},
		{"endless empty lines", strings.Repeat("\n", 3*MaxAnswer) + "OK\n\n", []string{"OK"}, Unfinished},
		{"at the limit", longest + "\n\n", []string{longest}, Unfinished},
		{"over the limit", longest + "x\n\n", nil, TooLong},
		{"endless spaces", strings.Repeat(" ", MaxAnswer+1), nil, TooLong},
	} {
		for _, size := range []int{1, 3, 1 << 20} {
			if answers, last := scan(c.output, size); !slices.Equal(answers, c.answers) || last != c.last {
				t.Errorf("%s, in pieces of %d: got %.40q, %v; want %.40q, %v", c.name, size, answers, last, c.answers, c.last)
			}
		}
	}
}

func FuzzScanner(f *testing.F) {
	f.Add("I AM x\r\n\r\n\nOK\n\nMOVE UP\nMOVE", uint8(2))
	f.Add(" \t\n\x00\xff\n\n", uint8(0))
	f.Fuzz(func(t *testing.T, output string, size uint8) {
		whole, wholeLast := scan(output, len(output)+1)
		split, splitLast := scan(output, int(size)+1)
		if !slices.Equal(whole, split) || wholeLast != splitLast {
			t.Fatalf("whole: %q, %v; in pieces: %q, %v", whole, wholeLast, split, splitLast)
		}
		for _, answer := range whole {
			if answer == "" || len(answer) > MaxAnswer || strings.Contains(answer, "\n") {
				t.Fatalf("%q is not one line", answer)
			}
		}
	})
}

func TestCutWords(t *testing.T) {
	for line, want := range map[string]string{"I AM": "", " I \t AM  my  bot ": "my  bot", "I AMX": "!", "i am x": "!", "IAM x": "!", "I": "!"} {
		rest, ok := CutWords([]byte(line), "I", "AM")
		if ok != (want != "!") || ok && string(rest) != want {
			t.Errorf("%q gives %q, %v", line, rest, ok)
		}
	}
}
