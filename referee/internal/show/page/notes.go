package page

import (
	"fmt"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

// incident is a fault, a resignation, or a death by the rules.
type incident struct {
	Frame int    `json:"frame"`
	Seat  int    `json:"seat"`
	Kind  string `json:"kind"`
	Text  string `json:"text"`
}

type curve struct {
	Seat   int          `json:"seat"`
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
}

// incidents are in the order of their frames.
func incidents(f *frames.Sequence, showsStderr func(seat int) bool) []incident {
	all := []incident{}
	gone := make([]bool, len(f.Match.Players))
	for i := range f.Frames {
		for _, step := range f.Frames[i].Steps {
			if step.Kind != match.Moved {
				all = append(all, incidentOf(i, step, showsStderr(step.Seat)))
				gone[step.Seat] = gone[step.Seat] || step.Kills() || step.Kind == match.Resigned
			}
		}
		for _, seat := range f.Frames[i].Seats {
			if seat.Out && !gone[seat.Seat] {
				gone[seat.Seat], all = true, append(all, death(f, i, seat))
			}
		}
	}
	return all
}

func incidentOf(frame int, step match.Step, showsStderr bool) incident {
	what := incident{Frame: frame, Seat: step.Seat, Kind: string(step.Kind), Text: "gave up"}
	if step.Kills() {
		what.Kind = fmt.Sprintf("killed (%s)", step.Fault.Kind)
	}
	if step.Fault != nil && showsStderr {
		what.Text = step.Fault.Detail()
	} else if step.Fault != nil {
		what.Text = step.Fault.Public().Detail()
	}
	return what
}

// death is explained by the verdict if it decided the match, since a status may be only a count.
func death(f *frames.Sequence, frame int, seat frames.Seat) incident {
	text := escape.Line(seat.Text)
	if frame == len(f.Frames)-1 && !f.Game.Points && f.Match.Unfinished == "" {
		text = report.Why(&f.Match.Result)
	}
	return incident{Frame: frame, Seat: seat.Seat, Kind: "out", Text: text}
}

// addStderr is the one way by which stderr, and what is drawn from it, gets into a page.
func (d *data) addStderr(f *frames.Sequence, shows func(seat int) bool) {
	d.Stderr, d.Marks, d.Curves = [][]any{}, [][]any{}, []curve{}
	for i := range f.Frames {
		frame := &f.Frames[i]
		for _, line := range frame.Stderr {
			if !shows(line.Seat) {
				continue
			}
			row := []any{i, line.Seat, escape.Line(line.Text)}
			if line.Cut > 0 {
				row = append(row, max(i, f.FrameOf(line.Until)))
			}
			d.Stderr = append(d.Stderr, row)
		}
		for _, mark := range frame.Marks {
			if shows(mark.Seat) {
				d.Marks = append(d.Marks, []any{i, mark.Seat, mark.At.Y*frame.Width + mark.At.X, mark.Colour, escape.Line(mark.Text), mark.Given.X, mark.Given.Y})
			}
		}
	}
	for _, c := range f.Curves {
		if !shows(c.Seat) {
			continue
		}
		shown := curve{Seat: c.Seat, Name: escape.Line(c.Name)}
		for _, p := range c.Points {
			shown.Points = append(shown.Points, [2]float64{float64(p.Frame), p.Value})
		}
		d.Curves = append(d.Curves, shown)
	}
}
