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
	"botmatch/referee/internal/text/phrase"
)

const (
	maxQuoted = 200     // bytes of an answer
	maxInput  = 4 << 10 // bytes of a request
)

// fault begins the account of an answer that did not do, from what came in its place.
func (b *bot) fault(kind FaultKind, cause, got string) *Fault {
	return &Fault{kind, b.turn, Evidence{
		Cause: cause, Expected: b.expected + ", then an empty line", Stderr: b.stderr.tail(),
		Got: got[:min(len(got), maxQuoted)], GotMore: len(got) > maxQuoted,
	}}
}

func unrunnable(output string) *Fault {
	return &Fault{Kind: FaultBuild, Evidence: Evidence{Cause: "could not be built or run", BuildOutput: strings.TrimSpace(output)}}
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

func (b *bot) late(got, within string) *Fault {
	f := b.fault(FaultTimeout, "did not answer "+within, got)
	line, _, _ := strings.Cut(got, "\n")
	activity := b.process.Activity()
	switch {
	case strings.Contains(got, "\n\n"):
		f.Hint = "it answers without reading its input, which is now full"
	case b.beginsAnswer(line) && (line != got || activity == proc.AwaitingInput):
		f.Hint = hintEmptyLine
	case strings.TrimSpace(got) != "" && !strings.HasPrefix(b.keyword(), got) && !b.beginsAnswer(line):
		f.Hint = hintDebugText
	case activity == proc.AwaitingInput:
		f.Hint = "it is waiting for input, so it has probably not flushed its answer, or it reads past the empty line that ends a message"
	case activity == proc.NotReading:
		f.Hint = "it has not read the whole message from stdin"
	case activity == proc.Computing && b.turn == 0:
		f.Hint = "it was still computing; --start-timeout gives a slow start more time"
	case activity == proc.Computing:
		f.Slow, f.Hint = true, "it was still computing; --timeout sets the limit, and REFEREE_TIMEOUT_MS tells it to the bot"
	default:
		f.Slow = b.turn > 0
	}
	return f
}

func (b *bot) ended(got string) *Fault {
	f := b.fault(FaultExit, "closed its stdout", got)
	if len(b.request) <= maxInput {
		f.Input = string(b.request)
	}
	status, exited := b.process.Exit()
	switch code := status.ExitStatus(); {
	case !exited:
	case status.Signaled():
		f.crashed(status.Signal())
	case b.match.host.Sandbox != nil && code > 128 && unix.SignalName(syscall.Signal(code-128)) != "":
		f.crashed(syscall.Signal(code - 128)) // as the sandbox passes it on
	default:
		f.Cause, f.ExitStatus = "exited with status "+strconv.Itoa(code), &code
		if code == 0 {
			f.Hint = "a bot must keep reading and answering until its stdin closes"
		}
	}
	if b.beginsAnswer(got) {
		f.Hint = hintEmptyLine
	} else if b.match.host.Sandbox != nil {
		f.Hint = cmp.Or(sandbox.Hint(b.stderr.tail()), f.Hint)
	}
	return f
}

func (f *Fault) crashed(signal syscall.Signal) {
	f.Cause, f.Signal = "crashed with "+signal.String(), unix.SignalName(signal)
	if f.Signal != "" {
		f.Cause = fmt.Sprintf("crashed with %s (%v)", f.Signal, signal)
	}
}

func (b *bot) malformed(got, why string) *Fault {
	f := b.fault(FaultProtocol, "sent a malformed answer", got)
	f.Wrong = why
	first, second, _ := strings.Cut(got, "\n")
	upper := strings.ToUpper(first)
	afterKeyword, hasKeyword := strings.CutPrefix(upper, b.keyword())
	second, _, _ = strings.Cut(second, "\n")
	switch {
	case b.beginsAnswer(first) && isAnswer(second):
		f.Hint = hintEmptyLine
	case b.beginsAnswer(first) && second != "":
		f.Hint = hintDebugText + "; an empty line must follow the answer"
	case b.beginsAnswer(upper) && upper != first && (!b.beginsAnswer(first) || b.isLegalMove(afterKeyword)):
		f.Hint = "answers are in capitals"
	case b.beginsAnswer(first):
	case isAnswer(first):
		f.Hint = "that answers another message: each one gets exactly one answer, in order"
	case second == "" && hasKeyword && b.isLegalMove(strings.TrimLeft(afterKeyword, ":_-=")):
		f.Hint = "a space, and nothing else, comes between MOVE and the move"
	case second == "" && b.isLegalMove(upper):
		f.Hint = "a move begins with the word MOVE"
	default:
		f.Hint = hintDebugText
	}
	return f
}

// isLegalMove reports whether the words would do after MOVE just now.
func (b *bot) isLegalMove(words string) bool {
	if _, asking := b.match.State.Next(); !asking || b.turn == 0 {
		return false
	}
	move := strings.Join(strings.Fields(words), " ")
	return slices.ContainsFunc(b.match.State.Choices(), func(c game.Choice) bool { return c.Move == move })
}

func (b *bot) tooLong(got string) *Fault {
	f := b.fault(FaultProtocol, "sent an answer over 4 KiB", got)
	f.Hint = hintDebugText
	return f
}

func (b *bot) refused(move string, why *game.MoveError) *Fault {
	got := strings.TrimSpace("MOVE " + move)
	if !why.Illegal {
		return b.malformed(got, why.Why)
	}
	f := b.fault(FaultIllegal, "made an illegal move ("+why.Why+")", got)
	if choices := b.match.State.Choices(); b.match.spec.Own != nil && choices != nil {
		f.Hint = "a move is what follows CHOICE in the request, as in MOVE " + choices[0].Move
	}
	return f
}

// outgrown returns the fault of a bot that has just been killed for its size, or nil.
func (b *bot) outgrown() *Fault {
	if b.left || b.process == nil || b.process.OverMemory() == 0 {
		return nil
	}
	return &Fault{FaultMemory, b.turn, Evidence{
		Cause: "went over the memory limit of " + phrase.Size(b.limits.Memory),
		Wrong: "it had " + phrase.Size(b.process.OverMemory()) + " resident, its children included",
	}}
}
