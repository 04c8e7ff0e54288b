package match

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

const maxQuoted = 200

// In a fault's detail, the bot's own stderr or build output runs from one of
// these lines to the end.
const (
	stderrHeading = "its stderr ends:"
	outputHeading = "output:"
)

// mishap is something that a bot did wrong.
type mishap struct {
	kind   FaultKind
	cause  string // reads on from the bot's name; holds none of the bot's own text
	got    string // what came on stdout
	why    string // what is wrong with that
	hint   string
	output string // of a build
}

// WithoutStderr returns a fault's detail less the bot's stderr or build output.
func WithoutStderr(detail string) string {
	detail, _, _ = strings.Cut(detail, "\n"+stderrHeading)
	detail, _, _ = strings.Cut(detail, "\n"+outputHeading)
	return detail
}

func (b *bot) explain(m *mishap, consequence string) string {
	lines := []string{m.cause}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+" "+text)
		}
	}
	if m.kind == FaultBuild {
		return m.cause + "\n" + outputHeading + "\n" + phrase.Indent("  ", escape.Text(strings.TrimSpace(m.output)))
	}
	when := "turn " + strconv.Itoa(b.turn)
	if b.turn == 0 {
		when = "the handshake (turn 0)"
	}
	add("when:    ", when)
	if m.kind != FaultMemory {
		add("expected:", b.expected+", then an empty line")
		add("got:     ", quote(m.got))
	}
	add("wrong:   ", m.why)
	if consequence != "" {
		add("so it:   ", consequence)
	}
	add("hint:    ", m.hint)
	if tail := b.stderr.tail(); tail != "" {
		lines = append(lines, stderrHeading, phrase.Indent("  ", tail))
	}
	return escape.Text(strings.Join(lines, "\n"))
}

func quote(text string) string {
	switch {
	case text == "":
		return "nothing"
	case len(text) > maxQuoted:
		return strconv.Quote(text[:maxQuoted]) + " and more"
	}
	return strconv.Quote(text)
}

// keyword is how the expected answer begins.
func (b *bot) keyword() string {
	if strings.HasPrefix(b.expected, "I AM") {
		return "I AM"
	}
	keyword, _, _ := strings.Cut(b.expected, " ")
	return keyword
}

func begins(line, keyword string) bool {
	return strings.HasPrefix(strings.Join(strings.Fields(line), " ")+" ", keyword+" ")
}

func (b *bot) beginsAnswer(line string) bool { return begins(line, b.keyword()) }

// isAnswer reports whether the line would answer some message, if not the present one.
func isAnswer(line string) bool {
	return begins(line, "MOVE") || begins(line, "I AM") || strings.TrimSpace(line) == "OK"
}

const (
	hintEmptyLine = "the empty line is missing: end every answer with two newlines"
	hintDebugText = "stdout is for answers only: print debug text to stderr"
)

func (b *bot) late(got, within string) *mishap {
	m := &mishap{kind: FaultTimeout, cause: "did not answer " + within, got: got}
	line, _, _ := strings.Cut(got, "\n")
	activity := b.process.Activity()
	switch {
	case strings.Contains(got, "\n\n"):
		m.hint = "it answers without reading its input, which is now full"
	case b.beginsAnswer(line) && (line != got || activity == proc.AwaitingInput):
		m.hint = hintEmptyLine
	case strings.TrimSpace(got) != "" && !strings.HasPrefix(b.keyword(), got) && !b.beginsAnswer(line):
		m.hint = hintDebugText
	case activity == proc.AwaitingInput:
		m.hint = "it is waiting for input, so it has probably not flushed its answer, or it reads past the empty line that ends a message"
	case activity == proc.NotReading:
		m.hint = "it has not read the whole message from stdin"
	case activity == proc.Computing && b.turn == 0:
		m.hint = "it was still computing; --start-timeout gives a slow start more time"
	case activity == proc.Computing:
		m.hint = "it was still computing; --timeout sets the limit, and REFEREE_TIMEOUT_MS tells it to the bot"
	}
	return m
}

func (b *bot) ended(got string) *mishap {
	m := &mishap{kind: FaultExit, got: got}
	status, exited := b.process.Exit()
	switch code := status.ExitStatus(); {
	case !exited:
		m.cause = "closed its stdout"
	case status.Signaled():
		m.cause = "crashed with " + signalName(status.Signal())
	case b.match.sandbox != nil && code > 128 && unix.SignalName(syscall.Signal(code-128)) != "":
		m.cause = "crashed with " + signalName(syscall.Signal(code-128)) // as the sandbox passes it on
	default:
		m.cause = "exited with status " + strconv.Itoa(code)
		if code == 0 {
			m.hint = "a bot must keep reading and answering until its stdin closes"
		}
	}
	if b.beginsAnswer(got) {
		m.hint = hintEmptyLine
	} else if b.match.sandbox != nil {
		m.hint = cmp.Or(sandbox.Hint(b.stderr.tail()), m.hint)
	}
	return m
}

func signalName(signal syscall.Signal) string {
	if name := unix.SignalName(signal); name != "" {
		return fmt.Sprintf("%s (%v)", name, signal)
	}
	return signal.String()
}

func (b *bot) malformed(got, why string) *mishap {
	m := &mishap{kind: FaultProtocol, cause: "sent a malformed answer", got: got, why: why}
	first, second, _ := strings.Cut(got, "\n")
	upper := strings.ToUpper(first)
	afterKeyword, hasKeyword := strings.CutPrefix(upper, b.keyword())
	switch second, _, _ = strings.Cut(second, "\n"); {
	case b.beginsAnswer(first) && isAnswer(second):
		m.hint = hintEmptyLine
	case b.beginsAnswer(first) && second != "":
		m.hint = hintDebugText + "; an empty line must follow the answer"
	case b.beginsAnswer(upper) && upper != first && (!b.beginsAnswer(first) || b.isLegalMove(afterKeyword)):
		m.hint = "answers are in capitals"
	case b.beginsAnswer(first):
	case isAnswer(first):
		m.hint = "that answers another message: each one gets exactly one answer, in order"
	case second == "" && hasKeyword && b.isLegalMove(strings.TrimLeft(afterKeyword, ":_-=")):
		m.hint = "a space, and nothing else, comes between MOVE and the move"
	case second == "" && b.isLegalMove(upper):
		m.hint = "a move begins with the word MOVE"
	default:
		m.hint = hintDebugText
	}
	return m
}

// isLegalMove reports whether the words would do after MOVE just now.
func (b *bot) isLegalMove(words string) bool {
	if _, asking := b.match.State.Next(); !asking || b.turn == 0 {
		return false
	}
	move := strings.Join(strings.Fields(words), " ")
	return slices.ContainsFunc(b.match.State.Choices(), func(c game.Choice) bool { return c.Move == move })
}

func (b *bot) tooLong(got string) *mishap {
	return &mishap{kind: FaultProtocol, cause: "sent an answer over 4 KiB", got: got, hint: hintDebugText}
}

func (b *bot) refused(move string, why *game.MoveError) *mishap {
	got := strings.TrimSpace("MOVE " + move)
	if !why.Illegal {
		return b.malformed(got, why.Why)
	}
	return &mishap{kind: FaultIllegal, cause: "made an illegal move (" + why.Why + ")", got: got}
}

// outgrown returns the mishap of a bot that has just been killed for its size, or nil.
func (b *bot) outgrown() *mishap {
	if b.left || b.process == nil || b.process.OverMemory() == 0 {
		return nil
	}
	return &mishap{
		kind:  FaultMemory,
		cause: "went over the memory limit of " + phrase.Size(b.match.spec.Limits.Memory),
		why:   "it had " + phrase.Size(b.process.OverMemory()) + " resident, its children included",
	}
}
