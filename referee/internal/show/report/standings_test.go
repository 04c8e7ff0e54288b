package report

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool/pooltest"
)

func TestLabelsStayText(t *testing.T) {
	labels := []string{"=cmd|x", "<b>*x*</b>", "\x1b[2Jgone"}
	field := standings.NewField(labels, 2)
	for i := range labels {
		field.Add(pooltest.Invent(match.Spec{Seats: []match.Seat{{Position: i}, {Position: (i + 1) % 3}}}, i, 1, 0))
	}
	s := NewStandings(&tournament.Result{Matches: 3, Ranking: field.Rank()}, nil)
	rows, err := csv.NewReader(strings.NewReader(s.CSV())).ReadAll()
	if err != nil || len(rows) != 4 || slices.ContainsFunc(slices.Concat(rows...), func(cell string) bool { return strings.HasPrefix(cell, "=") }) {
		t.Errorf("%v:\n%s", err, s.CSV())
	}
	if markdown := s.Markdown(); strings.Contains(markdown, "<b>") || strings.Contains(markdown, "cmd|x") {
		t.Error(markdown)
	}
	if all := s.Text() + s.Markdown() + s.CSV(); strings.Contains(all, "\x1b") {
		t.Errorf("%q", all)
	}
}
