package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// dataFormat is the version of a page's data, whose fields assets/reel.js describes.
const dataFormat = 1

type data struct {
	Format    int        `json:"format"`
	Limit     float64    `json:"limit"`
	Measure   string     `json:"measure"`
	Players   []player   `json:"players"`
	Layers    [][]any    `json:"layers"`
	Legend    [][]any    `json:"legend"`
	Texts     []string   `json:"texts"`
	Frames    []frame    `json:"frames"`
	Incidents []incident `json:"incidents"`
	Stderr    [][]any    `json:"stderr"`

	textIndex map[string]int
}

type player struct {
	Seat   string `json:"seat"`
	Label  string `json:"label"`
	Name   string `json:"name"`
	Result string `json:"result"`
}

type frame struct {
	Turn    int       `json:"t"`
	Size    []int     `json:"z,omitempty"`
	Cells   []int32   `json:"c,omitempty"`
	Line    []int     `json:"l,omitempty"`
	Changed []int     `json:"g,omitempty"`
	Text    int       `json:"x,omitempty"`
	Caption int       `json:"p,omitempty"`
	Seats   []float64 `json:"s,omitempty"`
	Moves   []int     `json:"m,omitempty"`
}

type incident struct {
	Frame int    `json:"frame"`
	Seat  int    `json:"seat"`
	Kind  string `json:"kind"`
	Text  string `json:"text"`
}

// encode keeps the stderr of those seats for which showsStderr is true.
func encode(f *frames.Sequence, showsStderr func(seat int) bool) *data {
	m := f.Match
	d := &data{
		Format: dataFormat, Limit: match.Milliseconds(m.Spec.Limits.Timeout), Measure: f.Measure,
		Frames: make([]frame, len(f.Frames)), Incidents: []incident{}, Stderr: [][]any{}, textIndex: map[string]int{},
	}
	d.text("") // so that no caption is 0
	for seat, p := range m.Players {
		d.Players = append(d.Players, player{Seat: escape.Line(p.Seat), Label: escape.Line(p.Label), Name: escape.Line(p.Name), Result: result(f, seat)})
	}
	for _, l := range f.Layers {
		d.Layers = append(d.Layers, []any{l.Below, l.Shape, l.Glyph, l.Seat, l.Heading.X, l.Heading.Y, l.Colour})
	}
	d.Legend = [][]any{}
	for _, e := range legend(f) {
		d.Legend = append(d.Legend, []any{e.Name, e.Shape, e.Glyph, e.Seat, e.Colour})
	}
	var size []int
	for i := range f.Frames {
		from := &f.Frames[i]
		d.Frames[i] = d.frame(from)
		if now := []int{from.Width, from.Height}; !slices.Equal(now, size) {
			size = slices.Clone(now)
			d.Frames[i].Size = size
		}
		for _, step := range from.Steps {
			if step.Kind != match.Moved {
				text := "resigned"
				if step.Fault != nil && showsStderr(step.Seat) {
					text = step.Fault.Detail()
				} else if step.Fault != nil {
					text = step.Fault.Public().Detail()
				}
				d.Incidents = append(d.Incidents, incident{Frame: i, Seat: step.Seat, Kind: kind(step), Text: text})
			}
		}
		for _, line := range from.Stderr {
			if showsStderr(line.Seat) {
				d.Stderr = append(d.Stderr, []any{i, line.Seat, escape.Line(line.Text)})
			}
		}
	}
	return d
}

// legend is a user's game's own. A bundled game's names each shape that is more than background.
func legend(f *frames.Sequence) []game.LegendEntry {
	if f.Match.Spec.Own != nil {
		return f.Legend
	}
	names := map[game.Shape]string{game.Runner: "player", game.Outside: "outside the border", game.Dog: "Scotty"}
	seen := map[game.Shape]bool{game.Floor: true, game.Felt: true, game.Space: true, game.Hole: true, game.Label: true}
	var entries []game.LegendEntry
	for _, l := range f.Layers {
		if !seen[l.Shape] {
			seen[l.Shape], entries = true, append(entries, game.LegendEntry{Sprite: l.Sprite, Name: cmp.Or(names[l.Shape], string(l.Shape))})
		}
	}
	return entries
}

func (d *data) frame(from *frames.Frame) frame {
	to := frame{Turn: from.Turn, Caption: d.text(from.Caption), Text: d.text(from.Text)}
	var previous int32
	for _, cell := range from.Cells {
		to.Cells, previous = append(to.Cells, cell.Index-previous, cell.Layer), cell.Index
	}
	for _, at := range from.Line {
		to.Line = append(to.Line, at.Y*from.Width+at.X)
	}
	for _, at := range from.Changed {
		to.Changed = append(to.Changed, at.Y*from.Width+at.X)
	}
	for _, seat := range from.Seats {
		out := 0.0
		if seat.Out {
			out = 1
		}
		to.Seats = append(to.Seats, float64(seat.Seat), math.Round(seat.Value*1000)/1000, float64(d.text(seat.Text)), out)
	}
	for _, step := range from.Steps {
		if step.Kind != match.Removed {
			to.Moves = append(to.Moves, step.Seat, d.text(cmp.Or(string(step.Kind), step.Move)), int(step.Time.Microseconds()))
		}
	}
	return to
}

func (d *data) text(s string) int {
	index, ok := d.textIndex[s]
	if !ok {
		index = len(d.Texts)
		d.textIndex[s], d.Texts = index, append(d.Texts, escape.Text(s))
	}
	return index
}

func kind(step match.Step) string {
	if step.Kills() {
		return fmt.Sprintf("killed (%s)", step.Fault.Kind)
	}
	return string(step.Kind)
}

// Outcome is the word for how a match went.
func Outcome(standing match.Standing) string {
	return [...]string{match.Lost: "lost", match.Drew: "drew", match.Won: "won", match.Voided: "void"}[standing]
}

func result(f *frames.Sequence, seat int) string {
	switch m := f.Match; {
	case m.Unfinished != "":
		return ""
	case f.Game.Points && !m.Void:
		return fmt.Sprintf("#%d, scored %s", m.Players[seat].Rank, phrase.Score(m.Players[seat].Score))
	default:
		return Outcome(m.Standing(seat))
	}
}
