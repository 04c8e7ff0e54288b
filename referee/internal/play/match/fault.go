package match

import (
	"encoding/json"
	"strconv"
	"strings"

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// FaultKind classifies a fault.
type FaultKind string

// The kinds of fault.
const (
	FaultTimeout  FaultKind = "timeout"
	FaultProtocol FaultKind = "protocol"
	FaultExit     FaultKind = "exit"
	FaultMemory   FaultKind = "memory"
	FaultBuild    FaultKind = "build"
	FaultIllegal  FaultKind = "illegal"
)

// FaultKinds lists every kind.
var FaultKinds = []FaultKind{FaultTimeout, FaultProtocol, FaultExit, FaultMemory, FaultBuild, FaultIllegal}

// Fault is something that a bot did wrong, whether or not it was killed for it.
type Fault struct {
	Kind FaultKind `json:"kind"`
	Turn int       `json:"turn"` // 0 is the handshake
	Evidence
}

// Evidence is what is known of a fault. Any part but the cause may be empty, and may hold a stranger's text.
type Evidence struct {
	Cause       string `json:"cause"` // reads on from the bot's name, as in "exited with status 3"
	Expected    string `json:"expected,omitempty"`
	Got         string `json:"got,omitempty"`      // the start of what came on stdout
	GotMore     bool   `json:"got_more,omitempty"` // more came than that
	Wrong       string `json:"wrong,omitempty"`    // with what came
	Consequence string `json:"consequence,omitempty"`
	Hint        string `json:"hint,omitempty"`
	Slow        bool   `json:"slow,omitempty"` // nothing but a lack of time is known to have made it late
	ExitStatus  *int   `json:"exit_status,omitempty"`
	Signal      string `json:"signal,omitempty"`
	Input       string `json:"input,omitempty"` // the request that it exited on, unless that is long

	// These are for the bot's author alone: see [Fault.Public].
	Where       string `json:"where,omitempty"`   // in its source, it crashed
	Finding     string `json:"finding,omitempty"` // of a sanitizer
	Stderr      string `json:"stderr,omitempty"`  // its last lines
	BuildOutput string `json:"build_output,omitempty"`
}

// Public returns the fault as anyone but the bot's author may see it.
func (f Fault) Public() *Fault {
	f.Where, f.Finding, f.Stderr, f.BuildOutput = "", "", "", ""
	return &f
}

// Detail lays the fault out in lines that are safe to print, of which the first is
// the cause. Results and records carry it as "detail", and nothing reads it back.
func (f *Fault) Detail() string {
	lines := []string{f.Cause}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+text)
		}
	}
	quoted := func(heading, text string) {
		if text != "" {
			lines = append(lines, heading, phrase.Indent("  ", text))
		}
	}
	if f.Turn > 0 {
		add("when:     turn ", strconv.Itoa(f.Turn))
	} else if f.Kind != FaultBuild {
		add("when:     ", "the handshake (turn 0)")
	}
	add("where:    ", f.Where)
	add("found:    ", f.Finding)
	if f.Expected != "" {
		add("expected: ", f.Expected)
		add("got:      ", f.quote())
	}
	add("wrong:    ", f.Wrong)
	add("so it:    ", f.Consequence)
	add("hint:     ", f.Hint)
	quoted("its stderr ends:", f.Stderr)
	quoted("output:", f.BuildOutput)
	return escape.Text(strings.Join(lines, "\n"))
}

func (f *Fault) quote() string {
	switch {
	case f.Got == "":
		return "nothing"
	case f.GotMore:
		return strconv.Quote(f.Got) + " and more"
	}
	return strconv.Quote(f.Got)
}

// MarshalJSON adds the detail to the fields.
func (f *Fault) MarshalJSON() ([]byte, error) {
	type fields Fault
	return json.Marshal(struct {
		*fields
		Detail string `json:"detail"`
	}{(*fields)(f), f.Detail()})
}
