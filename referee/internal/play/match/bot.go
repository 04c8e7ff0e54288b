package match

import (
	"errors"
	"strings"
	"time"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/internal/bot/proc"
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
	command proc.Command
	process *proc.Process // nil if it could not be launched
	stderr  stderrLog
	left    bool

	name     string
	turn     int // of its latest request
	expected string
	wall     time.Duration
	moves    map[string]string // answers seen before, so that a move allocates nothing
}

func (b *bot) greet() (*mishap, error) {
	if broken := b.match.spec.Seats[b.seat].Broken; broken != "" {
		return &mishap{kind: FaultBuild, cause: "could not be built or run", output: broken}, nil
	}
	b.command.Stderr = b.stderr.write
	b.command.Pause = func() { b.stderr.flush(b.turn, false) }
	var err error
	if b.process, err = b.match.table.Launch(b.command); err != nil {
		if failure, ok := errors.AsType[*proc.ExecError](err); ok {
			return &mishap{kind: FaultBuild, cause: "could not be built or run", output: failure.Error()}, nil
		}
		return nil, err
	}
	limit := b.match.spec.Limits.StartTimeout
	b.expected = "I AM <name>"
	name, spent, trouble, err := b.handshake(protocol.Hello, limit, "I", "AM")
	if trouble != nil || err != nil {
		return trouble, err
	}
	runes := []rune(name)
	b.name = string(runes[:min(len(runes), maxNameLength)])
	if limit > 0 {
		limit = max(limit-spent, time.Millisecond)
	}
	b.expected = "OK"
	rest, _, trouble, err := b.handshake(protocol.YouAre(b.match.Game.Seats[b.seat]), limit, "OK")
	if rest != "" {
		trouble = b.malformed("OK "+rest, "")
	}
	return trouble, err
}

// handshake sends a greeting, and returns what follows the words that the answer must begin with.
func (b *bot) handshake(message string, limit time.Duration, words ...string) (string, time.Duration, *mishap, error) {
	b.match.observers.message(b.seat, true, []byte(message))
	reply, err := b.process.Greet([]byte(message), limit)
	if err != nil {
		return "", 0, nil, err
	}
	within := strings.TrimSpace(message) + " within " + phrase.Span(b.match.spec.Limits.StartTimeout) + " of its launch"
	if trouble := b.receive(reply, func() string { return within }); trouble != nil {
		return "", 0, trouble, nil
	}
	rest, ok := protocol.CutWords(reply.Text, words...)
	if !ok {
		return "", 0, b.malformed(string(reply.Text), ""), nil
	}
	return string(rest), reply.Time, nil, nil
}

func (b *bot) ask(state game.State) (answer, error) {
	b.turn, b.expected = state.Turn(), b.match.Game.Answer
	limit, view := b.match.spec.Limits.Timeout, state.View()
	b.match.observers.message(b.seat, true, view)
	reply, err := b.process.Ask(view, limit)
	if err != nil {
		return answer{}, err
	}
	b.wall += reply.Wall
	got := answer{time: reply.Time}
	if got.mishap = b.receive(reply, func() string { return "within " + phrase.Span(limit) }); got.mishap == nil {
		got.move, got.mishap = b.parseMove(reply.Text)
	}
	return got, nil
}

func (b *bot) discardLate() (*mishap, error) {
	reply, err := b.process.AwaitLate(lateWait)
	if err != nil {
		return nil, err
	}
	b.wall += reply.Wall
	trouble := b.receive(reply, func() string {
		return "within " + phrase.Span(b.match.spec.Limits.Timeout) + ", nor in the " + phrase.Span(lateWait) + " after that"
	})
	if trouble == nil {
		_, trouble = b.parseMove(reply.Text)
	}
	return trouble, nil
}

// receive tells the observers what came, and returns the mishap if it is no
// answer. Within ends the clause "did not answer".
func (b *bot) receive(reply proc.Reply, within func() string) *mishap {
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

func (b *bot) parseMove(line []byte) (string, *mishap) {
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
