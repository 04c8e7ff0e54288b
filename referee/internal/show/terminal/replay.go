package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/text/escape"
)

// reel makes scenes of a sequence's frames.
type reel struct {
	sequence *frames.Sequence
	cursor   frames.Cursor
	names    []string
	style    Style
}

func newReel(f *frames.Sequence, style Style) *reel {
	return &reel{sequence: f, cursor: frames.Cursor{Sequence: f}, names: Names(f.Game, f.Match.Spec), style: style}
}

func (r *reel) last() int { return len(r.sequence.Frames) - 1 }

func (r *reel) scene(index int) Scene {
	scene := Scene{Heading: heading(r.sequence.Game.Title, r.sequence.Frames[index].Turn), Picture: r.cursor.Picture(index), Names: r.names}
	scene.moves, scene.marks = make([]string, len(r.names)), r.sequence.Frames[index].Marks
	for _, step := range r.sequence.Frames[index].Steps {
		if step.Kind == match.Moved {
			scene.moves[step.Seat] = fmt.Sprintf("played %s in %.2f ms", escape.Line(step.Move), match.Milliseconds(step.Time))
		}
	}
	return scene
}

// notes is what went wrong in a frame, and then what the bots drew and wrote.
func (r *reel) notes(index int) []string {
	var lines []string
	label := func(seat int) string { return escape.Line(r.sequence.Match.Spec.Seats[seat].Label) }
	frame := &r.sequence.Frames[index]
	for _, step := range frame.Steps {
		if step.Kind != match.Moved {
			cause := string(step.Kind)
			if step.Fault != nil {
				cause = step.Fault.Cause
			}
			lines = append(lines, r.style.bold(escape.Line("! "+label(step.Seat)+" "+cause)))
		}
	}
	say := func(seat int, text string) {
		lines = append(lines, r.style.Seat(seat, "["+label(seat)+"] "+escape.Line(text)))
	}
	for i, curve := range r.sequence.Curves {
		say(curve.Seat, curveNote(&r.sequence.Curves[i], index))
	}
	for seat := range r.names {
		if note := markNote(frame.Marks, seat); note != "" {
			say(seat, note)
		}
	}
	for _, gap := range r.sequence.Gaps {
		if gap.Turn < frame.Turn && frame.Turn <= gap.Until {
			say(gap.Seat, gap.Text)
		}
	}
	for _, line := range frame.Stderr {
		say(line.Seat, line.Text)
	}
	return lines
}

// PrintFrames writes the frames from first to last as plain text, with an empty line after each.
func PrintFrames(ctx context.Context, w io.Writer, f *frames.Sequence, first, last int) error {
	out, r := bufio.NewWriter(w), newReel(f, Style{})
	for index := first; index <= last; index++ {
		scene := r.scene(index)
		scene.Footer = r.notes(index)
		if _, err := out.WriteString(strings.Join(r.style.lines(&scene, unbounded, &camera{}), "\n") + "\n\n"); err != nil {
			return err
		} else if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return out.Flush()
}
