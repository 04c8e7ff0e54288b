package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"botmatch/protocol"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/text/phrase"
)

const keptStderr = 2 << 10

var describeRequest = []byte(`{"do":"describe"}`)

// Process is the [Source] that asks a game's program. The program is a station's
// resident, and serves its next match too if it has finished this one.
type Process struct {
	Own     *Own
	Context context.Context
	Station *proc.Station
	Sandbox *sandbox.Sandbox // is used if the game is to be confined
	Cores   int
	Pipe    bool
	Stderr  func([]byte) // may be nil

	running *proc.Process
	streams *streams
	line    []byte
}

// streams is what lasts of a program's output from match to match.
type streams struct {
	buf     []byte
	start   int
	stderr  []byte // the latest
	listen  func([]byte)
	between bool // it is not in the middle of a match
}

func (s *streams) Feed(p []byte) {
	s.buf, s.start = append(s.buf[:copy(s.buf, s.buf[s.start:])], p...), 0
}

func (s *streams) Pending() []byte { return s.buf[s.start:] }

func (s *streams) Next() ([]byte, protocol.Framing) {
	for {
		line, _, ended := bytes.Cut(s.Pending(), []byte("\n"))
		switch {
		case len(line) > maxReply:
			return line, protocol.TooLong
		case !ended:
			return nil, protocol.Unfinished
		}
		s.start += len(line) + 1
		if line = bytes.TrimSpace(line); len(line) > 0 {
			return line, protocol.Complete
		}
	}
}

func (s *streams) addStderr(p []byte) {
	s.stderr = append(s.stderr, p[max(0, len(p)-keptStderr):]...)
	s.stderr = s.stderr[:copy(s.stderr, s.stderr[max(0, len(s.stderr)-keptStderr):])]
	if s.listen != nil {
		s.listen(p)
	}
}

// machineError is trouble that is not the game's.
type machineError struct{ error }

func (e machineError) Unwrap() error { return e.error }

// launch starts the program afresh, and returns its description.
func (p *Process) launch() ([]byte, error) {
	bot := p.Own.Program
	// A fixed order of Python's sets makes a match repeat.
	told := []string{"PYTHONUNBUFFERED=1", "PYTHONHASHSEED=0", "NO_COLOR=1", "TERM=dumb"}
	program := sandbox.Program{Path: bot.Path, Args: bot.Command, Dir: bot.Dir, Files: bot.Files, Env: told}
	var err error
	if !p.Own.Confine || p.Sandbox == nil {
		program.Env = proc.Inherit(told)
	} else if program, err = p.Sandbox.Wrap(program); err != nil {
		return nil, machineError{err}
	}
	p.streams = &streams{listen: p.Stderr}
	command := proc.Command{
		Path: program.Path, Args: program.Args, Dir: program.Dir, Env: program.Env,
		Pipe: p.Pipe, Memory: maxMemory, Answers: p.streams, Stderr: p.streams.addStderr,
	}
	if p.running, err = p.Station.LaunchResident(p.key(), command, p.Cores); err != nil {
		return nil, machineError{err}
	}
	reply, err := p.ask(describeRequest, max(usualReply, p.limit()))
	if !p.Pipe && bytes.HasSuffix(reply, describeRequest) { // a line editor has taken the pty for a person's
		p.Pipe = true
		return p.launch()
	}
	return reply, err
}

func (p *Process) key() string {
	return fmt.Sprint(p.Own.Hash, p.Own.Program.Dir, p.Own.Confine, p.Cores)
}

func (p *Process) limit() time.Duration {
	return cmp.Or(time.Duration(p.Own.Description.ReplyMS)*time.Millisecond, usualReply)
}

// Exchange starts the program if need be. A start in the middle of a match gets a fresh one.
func (p *Process) Exchange(request []byte) ([]byte, error) {
	if !bytes.HasPrefix(request, []byte(`{"do":"start"`)) {
		return p.ask(request, p.limit())
	}
	if p.running = p.Station.Resident(p.key()); p.running != nil {
		p.streams = p.running.Command().Answers.(*streams)
	}
	if p.running != nil && p.streams.between {
		p.streams.between, p.streams.listen, p.streams.stderr = false, p.Stderr, nil
		if reply, err := p.ask(request, p.limit()); !errors.Is(err, errEnded) { // it may serve one match and exit
			return reply, err
		}
	}
	if reply, err := p.launch(); err != nil {
		return nil, p.blame(err, describeRequest, reply)
	}
	return p.ask(request, p.limit())
}

// Finished says that the game has ended its match.
func (p *Process) Finished() { p.streams.between, p.streams.listen = true, nil }

// LastWords is the end of the program's stderr.
func (p *Process) LastWords() string {
	if p.streams == nil {
		return ""
	}
	lines := strings.Split(strings.TrimRight(string(p.streams.stderr), " \r\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-12):], "\n")
}

var errEnded = errors.New("it ended")

// ask returns, with an error, whatever came in place of a reply.
func (p *Process) ask(request []byte, limit time.Duration) ([]byte, error) {
	if extra := bytes.TrimSpace(p.streams.Pending()); len(extra) > 0 {
		return extra, errors.New("it had written a line too many before this request: stdout is for replies, one line each, and debug text goes to stderr")
	}
	p.line = append(append(p.line[:0], request...), '\n')
	reply, err := p.running.Consult(p.Context, p.line, limit)
	switch {
	case err != nil:
		return nil, machineError{err}
	case reply.Status == proc.Answered:
		return reply.Text, nil
	case reply.Status == proc.TooLong:
		err = fmt.Errorf("its reply is over the limit of %s", phrase.Size(maxReply))
	case reply.Status == proc.OverMemory:
		err = fmt.Errorf("it went over the limit of %s of memory", phrase.Size(maxMemory))
	case reply.Status == proc.Ended:
		err = p.ending()
	case p.running.Activity() == proc.AwaitingInput:
		err = fmt.Errorf("it did not reply within %s, and is waiting for input: end each reply with a newline, and flush it", phrase.Span(limit))
	default:
		err = fmt.Errorf(`it did not reply within %s; "reply_ms" in its description allows more`, phrase.Span(limit))
	}
	text := slices.Clone(reply.Text)
	p.Station.Evict() // which brings in the last of its stderr
	return text, err
}

func (p *Process) ending() error {
	switch status, exited := p.running.Exit(); {
	case !exited:
		return fmt.Errorf("%w its output", errEnded)
	case status.Signaled():
		return fmt.Errorf("%w with a crash (%v)", errEnded, status.Signal())
	default:
		return fmt.Errorf("%w with exit status %d", errEnded, status.ExitStatus())
	}
}

func (p *Process) blame(err error, request, reply []byte) error {
	return blame(err, &Error{Game: p.Own.Arg, Request: string(request), Reply: string(reply)}, p)
}
