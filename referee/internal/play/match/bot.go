package match

import (
	"errors"
	"strings"
	"time"

	"botmatch/protocol"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/text/phrase"
)

const (
	lateWait      = 2 * time.Second // for a late answer, before the bot is killed
	maxNameLength = 64
	maxKnownMoves = 512
)

// bot is a player that is a process.
type bot struct {
	match   *live
	seat    int
	program build.Bot
	limits  SeatLimits
	command proc.Command
	process *proc.Process // nil if it could not be launched
	stderr  stderrLog
	left    bool

	name     string
	turn     int    // of its latest request
	request  []byte // the latest; a move's holds until the state changes
	expected string
	wall     time.Duration
	moves    map[string]string // answers seen before, so that a move allocates nothing
}

func (b *bot) launch() (*Fault, error) {
	if b.program.Broken != "" {
		return unrunnable(b.program.Broken), nil
	}
	if err := b.match.Admit(b.seat); err != nil {
		return &Fault{Kind: FaultProtocol, Evidence: Evidence{Cause: err.Error()}}, nil
	}
	b.command.Stderr = b.stderr.write
	b.command.Pause = func() { b.stderr.flush(b.turn, false) }
	var err error
	b.process, err = b.match.processes.Launch(b.command)
	if failure, ok := errors.AsType[*proc.ExecError](err); ok {
		return unrunnable(failure.Error()), nil
	}
	return nil, err
}

func (b *bot) greet() (*Fault, error) {
	if fault, err := b.launch(); fault != nil || err != nil {
		return fault, err
	}
	limit := b.limits.StartTimeout
	b.expected = "I AM <name>"
	name, spent, fault, err := b.handshake(protocol.Hello, limit, "I", "AM")
	if fault != nil || err != nil {
		return fault, err
	}
	runes := []rune(name)
	b.name = string(runes[:min(len(runes), maxNameLength)])
	if limit > 0 {
		limit = max(limit-spent, time.Millisecond)
	}
	b.expected = "OK"
	rest, _, fault, err := b.handshake(protocol.YouAre(b.match.Game.Seats[b.seat]), limit, "OK")
	if rest != "" {
		fault = b.malformed("OK "+rest, "")
	}
	return fault, err
}

// handshake sends a greeting, and returns what follows the words that the answer must begin with.
func (b *bot) handshake(message string, limit time.Duration, words ...string) (string, time.Duration, *Fault, error) {
	b.request = []byte(message)
	b.match.observers.message(b.seat, true, b.request)
	reply, err := b.process.Greet(b.request, limit)
	if err != nil {
		return "", 0, nil, err
	}
	within := strings.TrimSpace(message) + " within " + phrase.Span(b.limits.StartTimeout) + " of its launch"
	if fault := b.receive(reply, func() string { return within }); fault != nil {
		return "", 0, fault, nil
	}
	rest, ok := protocol.CutWords(reply.Text, words...)
	if !ok {
		return "", 0, b.malformed(string(reply.Text), ""), nil
	}
	return string(rest), reply.Time, nil, nil
}

func (b *bot) ask(state engine.State) (answer, error) {
	b.turn, b.expected = state.Turn(), b.match.Game.Answer
	b.request = state.View()
	b.match.observers.message(b.seat, true, b.request)
	reply, err := b.process.Ask(b.request, b.limits.Timeout)
	if err != nil {
		return answer{}, err
	}
	b.wall += reply.Wall
	got := answer{time: reply.Time}
	if got.fault = b.receive(reply, func() string { return "within " + phrase.Span(b.limits.Timeout) }); got.fault == nil {
		got.move, got.fault = b.parseMove(reply.Text)
	}
	return got, nil
}

func (b *bot) discardLate() (*Fault, error) {
	b.request = nil
	reply, err := b.process.AwaitLate(lateWait)
	if err != nil {
		return nil, err
	}
	b.wall += reply.Wall
	fault := b.receive(reply, b.norAfter)
	if fault == nil {
		_, fault = b.parseMove(reply.Text)
	}
	return fault, nil
}

func (b *bot) norAfter() string {
	return "within " + phrase.Span(b.limits.Timeout) + ", nor in the " + phrase.Span(lateWait) + " after that"
}

// receive tells the observers what came, and returns the fault if it is no
// answer. Within ends the clause "did not answer".
func (b *bot) receive(reply proc.Reply, within func() string) *Fault {
	b.stderr.flush(b.turn, false)
	if len(reply.Text) > 0 {
		b.match.observers.message(b.seat, false, reply.Text)
	}
	switch reply.Status {
	case proc.Answered:
		return nil
	case proc.Late:
		return b.late(string(reply.Text), within())
	case proc.Ended:
		return b.ended(string(reply.Text))
	case proc.OverMemory:
		return b.outgrown()
	case proc.TooLong:
		return b.tooLong(string(reply.Text))
	}
	return b.malformed(string(reply.Text), "an answer is one line")
}

func (b *bot) parseMove(line []byte) (string, *Fault) {
	if move, ok := b.moves[string(line)]; ok {
		return move, nil
	}
	words, ok := protocol.CutWords(line, "MOVE")
	if !ok {
		return "", b.malformed(string(line), "")
	}
	isGap := func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' }
	move := strings.ToValidUTF8(strings.Join(strings.FieldsFunc(string(words), isGap), " "), "\ufffd")
	if len(b.moves) < maxKnownMoves {
		b.moves[string(line)] = move
	}
	return move, nil
}

func (b *bot) usage() Usage {
	usage := Usage{WallMS: Milliseconds(b.wall)}
	if b.process != nil {
		consumed := b.process.Usage()
		usage.CPUMS, usage.PeakMemory = Milliseconds(consumed.CPU), consumed.PeakMemory
	}
	return usage
}
