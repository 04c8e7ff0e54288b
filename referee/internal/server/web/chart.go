package web

import (
	"fmt"
	"slices"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/server/store"
)

// scale places ratings along an axis. The zero value is ready.
type scale struct {
	Low, High float64
	used      bool
}

// include makes room for a rating, but not for all of a very wide interval, which would crowd the rest.
func (s *scale) include(r stats.Rating) {
	const widest, margin = 350, 10
	low, high := max(r.Low, r.Elo-widest)-margin, min(r.High, r.Elo+widest)+margin
	if !s.used {
		s.Low, s.High, s.used = low, high, true
	}
	s.Low, s.High = min(s.Low, low), max(s.High, high)
}

// At is how far along an Elo lies, from 0 to 100.
func (s scale) At(elo float64) float64 {
	return stats.Round(min(max(100*(elo-s.Low)/(s.High-s.Low), 0), 100), 1)
}

// chart is a team's ratings over time, in a square of 100 by 100.
type chart struct {
	Axis     scale
	From, To store.Time
	Lines    []line
}

// line is one version's part of a chart.
type line struct {
	Number       int
	Points, Band string  // as SVG takes them
	X, Y         float64 // its end
}

// drawHistory returns nil for no history.
func drawHistory(history []store.Point) *chart {
	if len(history) == 0 {
		return nil
	}
	c := &chart{From: history[0].At, To: history[len(history)-1].At}
	byVersion := map[int][]store.Point{}
	var numbers []int
	for _, p := range history {
		c.Axis.include(p.Rating)
		if byVersion[p.Number] == nil {
			numbers = append(numbers, p.Number)
		}
		byVersion[p.Number] = append(byVersion[p.Number], p)
	}
	const margin = 4
	x := func(p store.Point) float64 {
		return stats.Round(margin+(100-2*margin)*float64(p.At-c.From+1)/float64(c.To-c.From+2), 1)
	}
	at := func(p store.Point, elo float64) string { return fmt.Sprintf("%.1f,%.1f ", x(p), 100-c.Axis.At(elo)) }
	for _, number := range numbers {
		l := line{Number: number}
		for _, p := range byVersion[number] {
			l.Points += at(p, p.Elo)
			l.Band += at(p, p.High)
			l.X, l.Y = x(p), stats.Round(100-c.Axis.At(p.Elo), 1)
		}
		for _, p := range slices.Backward(byVersion[number]) {
			l.Band += at(p, p.Low)
		}
		c.Lines = append(c.Lines, l)
	}
	return c
}
