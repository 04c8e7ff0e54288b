package proc

import (
	"bytes"
	"fmt"
	"slices"
	"time"
)

// Greet is [Process.Ask] for a message of the handshake.
//
// Stdout is a pty so that bots need not flush. A line editor, such as Node's
// readline, takes that for a person's terminal and echoes all that it reads. A
// bot that does so is started afresh with a pipe, and its station remembers that.
func (p *Process) Greet(message []byte, limit time.Duration) (Reply, error) {
	p.greetings = append(p.greetings, slices.Clone(message))
	x := exchange{Process: p, limit: limit, fair: p.group.rules.FairClock, quick: quickGreeting}
	reply, err := x.run(message)
	greetings, command, stdout := p.greetings, p.command, toPipe
	switch {
	case err != nil:
		return reply, err
	case p.echoes():
		p.group.station.needsPipe[command.key()] = true
	case reply.Status == Late && command.Silent != nil:
		command.Silent()
		command.Silent, stdout = nil, toPty
	default:
		return reply, nil
	}
	p.group.Dismiss(0, p)
	err = p.group.start(p, command, stdout)
	for _, message := range greetings {
		if err == nil {
			reply, err = p.Greet(message, limit)
		}
	}
	return reply, err
}

// Introduce sends the first request to a bot that makes no handshake, and waits until it has
// started: that is, until it reads. If the status is Reading, [Process.Ask] goes on with what is unsent.
func (p *Process) Introduce(request []byte, limit time.Duration) (reply Reply, unsent []byte, err error) {
	x := exchange{Process: p, limit: limit, fair: p.group.rules.FairClock, quick: samplePeriod, opener: len(request)}
	if reply, err = x.run(request); reply.Status == Answered {
		reply.Time = 0 // it came before the bot was seen to read
		if p.group.stopping {
			p.stop()
		}
	}
	return reply, p.unsent, err
}

// echoes reports whether the bot has repeated its first line of input with a terminal's line end.
func (p *Process) echoes() bool {
	line, _, _ := bytes.Cut(p.greetings[0], []byte("\n"))
	return p.output == toPty && bytes.Contains(p.firstOutput, slices.Concat(line, []byte("\r\n")))
}

// key is the same for a bot in each of its matches.
func (c Command) key() string { return fmt.Sprintf("%q %q %q", c.Path, c.Args, c.Dir) }
