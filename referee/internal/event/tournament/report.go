package tournament

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"botmatch/referee/game/all"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/phrase"
)

// sure is the likelihood from which one bot is called stronger: a 95% interval of the difference then leaves out 0.
const sure = 0.975

// Report is a tournament's standings, as --json prints them. Labels and all
// sentences hold strangers' text.
type Report struct {
	Format  int    `json:"format"`
	Game    string `json:"game"`
	Seed    uint64 `json:"seed"`
	Players int    `json:"players"` // at a table
	Matches int    `json:"matches"` // that count
	Planned int    `json:"planned"`

	Standings []Standing `json:"standings"` // best first

	// Table and Pairs say how the row's bot fared against the column's, where
	// they have met. A bot against itself is counted from the earlier seat.
	Table map[string]map[string]float64  `json:"table"` // the share won
	Pairs map[string]map[string]Outcomes `json:"pairs"`

	Verdict       string   `json:"verdict"` // who leads, and how sure that is
	Warnings      []string `json:"warnings,omitempty"`
	MissingShards []string `json:"missing_shards,omitempty"`
}

// Standing is one bot's row.
type Standing struct {
	Rank         int                     `json:"rank"`
	Label        string                  `json:"label"`
	Wins         int                     `json:"wins"`
	Draws        int                     `json:"draws"`
	Losses       int                     `json:"losses"`
	Void         int                     `json:"void"`
	Faults       int                     `json:"faults"`
	FaultsByKind map[match.FaultKind]int `json:"faults_by_kind"`
	Late         int                     `json:"late"`
	Illegal      int                     `json:"illegal"`
	MeanScore    float64                 `json:"mean_score"`
	Elo          float64                 `json:"elo"`
	EloLow       float64                 `json:"elo_low"`
	EloHigh      float64                 `json:"elo_high"`

	// Trouble explains its first fault, or else its first late or illegal answer.
	Trouble string `json:"trouble,omitempty"`
}

// Outcomes is how one bot fared against another.
type Outcomes struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (o Outcomes) with(standing match.Standing) Outcomes {
	switch standing {
	case match.Won:
		o.Wins++
	case match.Drew:
		o.Draws++
	default:
		o.Losses++
	}
	return o
}

func emptyReport() *Report {
	return &Report{
		Format: format, Standings: []Standing{}, Verdict: "No match has been played.",
		Table: map[string]map[string]float64{}, Pairs: map[string]map[string]Outcomes{},
	}
}

// Title says in one line what was played.
func (r *Report) Title() string {
	played := phrase.Count(r.Matches, "match")
	if r.Matches < r.Planned {
		played = fmt.Sprint(r.Matches, " of ", phrase.Count(r.Planned, "match"))
	}
	if r.Game == "" {
		return played
	}
	return fmt.Sprintf("%s of %s, seed %d", played, r.Game, r.Seed)
}

func (t *tally) report(planned int) *Report {
	r := emptyReport()
	r.Game, r.Seed, r.Players, r.Matches, r.Planned = t.Game, t.Seed, t.Players, t.matches, planned
	bots, met := t.settled()
	fit := t.fit(met)
	for i, b := range bots {
		label := t.Bots[i].Name
		r.Standings = append(r.Standings, b.standing(label, fit.Rating(i).Rounded()))
		r.Table[label], r.Pairs[label] = map[string]float64{}, map[string]Outcomes{}
	}
	for pair, o := range met {
		a, b := t.Bots[pair[0]].Name, t.Bots[pair[1]].Name
		r.setPair(b, a, Outcomes{Wins: o.Losses, Draws: o.Draws, Losses: o.Wins})
		r.setPair(a, b, o)
	}
	r.rank()
	if len(bots) > 1 && t.matches > 0 {
		first, second := r.Standings[0].Label, r.Standings[1].Label
		r.Verdict = verdict(first, second, fit.Superiority(t.position[first], t.position[second]))
	} else if t.matches > 0 {
		r.Verdict = "One bot alone has nothing to be rated against."
	}
	g, _ := all.Find(t.Game) // the standings of a game that this referee lacks are still good
	if warning := t.repeats.Warning(g); warning != "" {
		r.Warnings = append(r.Warnings, warning)
	}
	return r
}

// fit weights the pairs so that a table is worth one match a seat.
func (t *tally) fit(met map[[2]int32]Outcomes) *stats.Fit {
	opponents := float64(t.Players - 1)
	if t.Players == 1 {
		opponents = float64(len(t.Bots) - 1)
	}
	meetings := make([]stats.Meetings, 0, len(met))
	for pair, o := range met {
		if pair[0] != pair[1] {
			meetings = append(meetings, stats.Meetings{
				A: int(pair[0]), B: int(pair[1]),
				Wins: float64(o.Wins) / opponents, Draws: float64(o.Draws) / opponents, Losses: float64(o.Losses) / opponents,
			})
		}
	}
	return stats.NewFit(len(t.Bots), meetings)
}

func (b *botTally) standing(label string, rating stats.Rating) Standing {
	s := Standing{
		Label: label, Wins: b.standings[match.Won], Draws: b.standings[match.Drew], Losses: b.standings[match.Lost], Void: b.standings[match.Voided],
		FaultsByKind: map[match.FaultKind]int{}, Late: b.late, Illegal: b.illegal, Trouble: b.trouble,
		MeanScore: stats.Round(float64(b.score)*scoreUnit/float64(max(1, b.seats)), 6),
		Elo:       rating.Elo, EloLow: rating.Low, EloHigh: rating.High,
	}
	maps.Copy(s.FaultsByKind, b.faults)
	for _, count := range b.faults {
		s.Faults += count
	}
	return s
}

func (r *Report) setPair(row, column string, o Outcomes) {
	r.Pairs[row][column] = o
	r.Table[row][column] = stats.Round(float64(o.Wins)/float64(o.Wins+o.Draws+o.Losses), 6)
}

// rank orders by rating, but by mean score where bots play alone. Equal bots share a rank.
func (r *Report) rank() {
	better := func(a, b Standing) int {
		byElo, byScore := cmp.Compare(b.Elo, a.Elo), cmp.Compare(b.MeanScore, a.MeanScore)
		if r.Players == 1 {
			return cmp.Or(byScore, byElo)
		}
		return cmp.Or(byElo, byScore)
	}
	slices.SortFunc(r.Standings, func(a, b Standing) int { return cmp.Or(better(a, b), cmp.Compare(a.Label, b.Label)) })
	for i := range r.Standings {
		if r.Standings[i].Rank = i + 1; i > 0 && better(r.Standings[i-1], r.Standings[i]) == 0 {
			r.Standings[i].Rank = r.Standings[i-1].Rank
		}
	}
}

func verdict(first, second string, superiority float64) string {
	if superiority >= sure {
		return fmt.Sprintf("%s is the strongest: it is %s likely to be stronger than %s, which comes next.", first, stats.Certainty(superiority), second)
	}
	return fmt.Sprintf("It is too close to tell whether %s is stronger than %s: that is %s likely.", first, second, stats.Certainty(superiority))
}
