package feedback

import (
	"encoding/json"
	"math"

	"botmatch/referee/internal/event/grade"
)

type results struct {
	Score       float64       `json:"score"`
	Output      string        `json:"output"`
	Format      string        `json:"output_format"`
	TestFormat  string        `json:"test_output_format"`
	Stdout      string        `json:"stdout_visibility"`
	Tests       []test        `json:"tests"`
	Leaderboard []leaderboard `json:"leaderboard"`
}

type test struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Status     string  `json:"status"`
	Output     string  `json:"output"`
	Visibility string  `json:"visibility"`
}

type leaderboard struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// Gradescope returns the results file of a class of one. All its output is marked as plain text.
// Work that is held scores 0 there, and says why, since its author can hand in again at once.
func Gradescope(c *grade.Class) ([]byte, error) {
	s := c.Students[0]
	a, err := newAccount(c, s)
	if err != nil {
		return nil, err
	}
	r := results{Score: c.Mark(s).Value, Output: a.summary(), Format: "text", TestFormat: "text", Stdout: "hidden"}
	if s.Work.Held != nil {
		r.Output += "\nHand in just one bot, as plain files or a zip. A bot.toml can say how to start it."
	}
	wins, matches := 0, 0
	for i, p := range s.Work.Parts {
		t := test{Name: p.Name, Score: p.Points, MaxScore: p.Max, Status: "failed", Output: r.Output, Visibility: "visible"}
		if s.Work.Plays() {
			t.Output = a.Parts[i].text()
		}
		if s.Work.Plays() && p.Passed() {
			t.Status = "passed"
		}
		if p.Withheld { // or each attempt would say something about it
			t.Visibility = "after_published"
		} else {
			wins, matches = wins+p.Wins, matches+p.Matches
		}
		r.Tests = append(r.Tests, t)
	}
	r.Leaderboard = []leaderboard{{"Matches won (%)", math.Round(1000*float64(wins)/float64(max(1, matches))) / 10}}
	return json.MarshalIndent(r, "", "  ")
}
