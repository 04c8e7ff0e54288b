package terminal

import (
	"bytes"
	"fmt"
	"strings"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// maxEcho bounds how much of one bot's stderr is shown in one match.
const maxEcho = 1 << 20

// Echo says what is shown of the bots' own words.
type Echo struct {
	Stderr   bool
	Messages bool // both ways
	Several  bool // there are several matches, so each line names its own, and a bot keeps its colour in every seat
	NoColour bool // even on a terminal
}

// Echo returns an observer of one match, which logs each line under its bot's label and in its colour.
func (c *Console) Echo(spec match.Spec, echo Echo) match.Observer {
	style := Style{Colour: c.logStyle.Colour && !echo.NoColour}
	say := func(seat int, text string) {
		label, hue := spec.Seats[seat].Label, seat
		if echo.Several {
			label, hue = fmt.Sprintf("%s, match %d", label, spec.Index), spec.Seats[seat].Position
		}
		c.Log(style.Seat(hue, phrase.Indent("["+escape.Line(label)+"] ", text)))
	}
	var o match.Observer
	if echo.Stderr {
		shown := make([]int, len(spec.Seats))
		o.Stderr = func(line match.StderrLine) {
			if shown[line.Seat] >= maxEcho {
				return
			}
			say(line.Seat, escape.Line(line.Text))
			if shown[line.Seat] += len(line.Text) + 16; shown[line.Seat] >= maxEcho {
				say(line.Seat, "[the rest of its stderr is not shown]")
			}
		}
	}
	if echo.Stderr && spec.Own != nil {
		var unfinished []byte
		shown := 0
		o.GameStderr = func(p []byte) {
			if shown += len(p); shown > maxEcho {
				return
			}
			unfinished = append(unfinished, p...)
			if end := bytes.LastIndexByte(unfinished, '\n'); end >= 0 {
				c.Log(phrase.Indent("["+spec.Game+"] ", escape.Text(string(unfinished[:end]))))
				unfinished = unfinished[end+1:]
			}
		}
	}
	if echo.Messages {
		o.Message = func(seat int, toBot bool, text []byte) {
			direction := "< "
			if toBot {
				direction = "> "
			}
			say(seat, phrase.Indent(direction, escape.Text(strings.TrimSuffix(string(text), "\n"))))
		}
	}
	return o
}
