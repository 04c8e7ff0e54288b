package engine

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	json "github.com/go-json-experiment/json/v1" // the standard API, and faster: a reply is read for every move

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// Error is something that a user's game did wrong. It is never a bot's loss.
type Error struct {
	Game           string
	Seed           *uint64 // nil outside a match
	Turn           int     // 0 is the start
	Cause          error
	Request, Reply string
	Stderr         string
}

// Two causes that a check of the game tells apart from the rest.
var (
	ErrEndless   = errors.New("the match does not end")
	ErrOwnChoice = errors.New("it refused one of its own choices")
)

func (e *Error) Unwrap() error { return e.Cause }

// Error is safe to print.
func (e *Error) Error() string {
	when := "when asked to describe itself"
	if e.Seed != nil && e.Turn == 0 {
		when = fmt.Sprintf("at the start of a match with seed %d", *e.Seed)
	} else if e.Seed != nil {
		when = fmt.Sprintf("on turn %d of a match with seed %d", e.Turn, *e.Seed)
	}
	return escape.Text(fmt.Sprintf("the game %s failed %s: %v\n%s", e.Game, when, e.Cause, phrase.Indent("  ", e.Exchange())))
}

// Exchange shows the request, what came back, and the game's stderr.
func (e *Error) Exchange() string {
	text := "> " + Excerpt(e.Request) + "\n< " + Excerpt(e.Reply)
	if e.Stderr != "" {
		text += "\nits stderr ends:\n" + phrase.Indent("  ", e.Stderr)
	}
	return text
}

// Excerpt is the start of a message, on one line.
func Excerpt(message string) string {
	const longest = 600
	switch {
	case message == "":
		return "(nothing)"
	case len(message) > longest:
		message = strings.ToValidUTF8(message[:longest], "") + fmt.Sprintf("... (%d bytes in all)", len(message))
	}
	return escape.Line(message)
}

// blame completes e with a cause, unless that is nil, is not the game's, or has been blamed already.
func blame(cause error, e *Error, source Source) error {
	_, isMachines := errors.AsType[machineError](cause)
	if _, blamed := errors.AsType[*Error](cause); cause == nil || isMachines || blamed {
		return cause
	}
	e.Cause, e.Stderr = cause, source.LastWords()
	return e
}

// inOnePass reads as json.Unmarshal does, without first checking the whole text.
var inOnePass = jsonv2.JoinOptions(json.DefaultOptionsV1(), json.ReportErrorsWithLegacySemantics(false))

// decode reads a reply, and names the field that has the wrong type.
func decode(reply []byte, into any) error {
	err := jsonv2.Unmarshal(reply, into, inOnePass)
	if err != nil { // again, for an error that names the field
		err = json.Unmarshal(reply, into)
	}
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case err != nil && !isWrongType:
		return fmt.Errorf("its reply is not one line of JSON (%w); stdout is for replies, and debug text goes to stderr", err)
	case !bytes.HasPrefix(reply, []byte("{")):
		return errors.New("its reply is not a JSON object")
	case isWrongType:
		wanted, known := map[reflect.Kind]string{
			reflect.String: "text", reflect.Slice: "a list", reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number",
		}[wrong.Type.Kind()]
		if !known {
			wanted = "an object"
		}
		field := regexp.MustCompile(`\.(fields|\d+)\b`).ReplaceAllString(wrong.Field, "") // as the manual names it
		return fmt.Errorf("%q has a JSON %s where there must be %s", field, wrong.Value, wanted)
	}
	return nil
}
