package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"botmatch/bots/internal/c4ai/board"
	"botmatch/bots/internal/c4ai/solver"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

const (
	solveUsage = "c4bot solve [--stats] [FILE...]"
	solveHelp  = "usage: " + solveUsage + `

Reads lines that begin with a string of columns, such as 4453, from the files or
from stdin, and prints each string and its exact score for the player to move:
0 for a draw, 22 less the winner's pieces for a win, the negative for a loss.

  --stats  end with the mean nodes and time a position, on stderr
`
	solveTableBytes = 64 << 20
	// A write costs more than an easy position, so answers gather for this much solving.
	flushPeriod = 10 * time.Millisecond
)

// solving is one run of `c4bot solve`.
type solving struct {
	solver          *solver.Solver
	stdout          *bufio.Writer
	stderr          io.Writer
	solved, refused int
	spent, flushed  time.Duration // the second is what the first was at the last flush
}

func solve(args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	var files []string
	stats := false
	for _, arg := range args {
		switch {
		case arg == "--help" || arg == "-h":
			_, err := io.WriteString(stdout, solveHelp)
			return err
		case arg == "--stats":
			stats = true
		case strings.HasPrefix(arg, "-") && arg != "-":
			return typo.Unknown("flag", arg, []string{"--stats", "--help"})
		default:
			files = append(files, arg)
		}
	}
	if len(files) == 0 {
		files = []string{"-"}
	}
	s := solving{solver: solver.New(0, solveTableBytes), stdout: bufio.NewWriter(stdout), stderr: stderr}
	for _, file := range files {
		if err := cmp.Or(s.file(file, stdin), s.stdout.Flush()); err != nil {
			return err
		}
	}
	if stats {
		positions := float64(max(s.solved, 1))
		fmt.Fprintf(stderr, "%d solved; mean a position: %.0f nodes, %.4f ms\n", s.solved, float64(s.solver.Nodes)/positions, s.spent.Seconds()*1000/positions)
	}
	if s.refused > 0 {
		return fmt.Errorf("%d of %d lines could not be solved", s.refused, s.solved+s.refused)
	}
	return nil
}

func (s *solving) file(path string, stdin io.Reader) error {
	if path == "-" {
		return s.stream("stdin", stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return s.stream(path, file)
}

// stream answers each line as soon as it has come, so that a program can hold a conversation.
func (s *solving) stream(file string, in io.Reader) error {
	buffered := bufio.NewReader(flushFirst{in, s.stdout})
	in = buffered
	// The decoder waits for three bytes, which a first line such as "4\n" does not have.
	if start, _ := buffered.Peek(2); !bytes.HasSuffix(start, []byte("\n")) {
		in = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	}
	line, scanner := textfile.Line{File: file}, bufio.NewScanner(in)
	for scanner.Scan() {
		for line.Text = range strings.SplitSeq(strings.Trim(scanner.Text(), "\x1a\r"), "\r") {
			line.Number++
			if err := s.line(line); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		line.Number++
		return line.Errorf(0, "the line is longer than the limit of 64 KiB")
	}
	return scanner.Err()
}

// flushFirst sends the answers so far before it waits for more input.
type flushFirst struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}

// line reports a bad position and goes on. It fails only if the answer cannot be written.
func (s *solving) line(line textfile.Line) error {
	words := strings.Fields(line.Text)
	if len(words) == 0 {
		return nil
	}
	b, err := board.FromMoves(words[0])
	if err != nil {
		s.refused++
		unwritten := s.stdout.Flush() // the answers before it come first
		fmt.Fprintf(s.stderr, "%s: %v\n", name, line.Errorf(0, "%v", err))
		return unwritten
	}
	start := time.Now()
	score := s.solver.Score(b)
	s.spent += time.Since(start)
	s.solved++
	if _, err = fmt.Fprintln(s.stdout, words[0], score); err != nil || s.spent-s.flushed < flushPeriod {
		return err
	}
	s.flushed = s.spent
	return s.stdout.Flush()
}
