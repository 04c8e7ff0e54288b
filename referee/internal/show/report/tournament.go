package report

import (
	"fmt"
	"maps"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/phrase"
)

// sure is the likelihood from which one bot is called stronger: a 95% interval of the difference then leaves out 0.
const sure = 0.975

// Standings is a tournament's result, as --json prints it. Its labels and sentences hold strangers' text.
type Standings struct {
	Format  int           `json:"format"`
	Game    string        `json:"game"`
	Seed    uint64        `json:"seed"`
	Players int           `json:"players"` // at a table
	Matches int           `json:"matches"` // that count
	Planned int           `json:"planned"`
	Limits  *match.Limits `json:"limits,omitempty"`

	Standings []Standing `json:"standings"`          // best first
	Unranked  []Standing `json:"unranked,omitempty"` // all the bots, if none could play

	// Table and Pairs say how the row's bot fared against the column's, where they have met.
	Table map[string]map[string]float64            `json:"table"` // the share won
	Pairs map[string]map[string]standings.Outcomes `json:"pairs"`

	// These are for a system, and absent in a round robin.
	System   string   `json:"system,omitempty"`
	Rules    string   `json:"rules,omitempty"` // in words
	Rounds   []*Round `json:"rounds,omitempty"`
	Champion string   `json:"champion,omitempty"` // of a knockout that is over

	// EveryRound has text and Markdown show the rounds, however many they are.
	EveryRound bool `json:"-"`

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
	stats.Rating
	Trouble string `json:"trouble,omitempty"`

	// In a knockout, its seed from 1 unless it did not get there, and its last round.
	Seed    int    `json:"seed,omitempty"`
	Reached string `json:"reached,omitempty"`
}

// NewStandings reports a tournament as far as it has been played.
func NewStandings(r *tournament.Result, replay Replay) *Standings {
	s := &Standings{
		Format: 1, Game: r.Game, Seed: r.Seed, Players: r.Players, Matches: r.Matches, Planned: r.Planned, Limits: r.Limits,
		Standings: []Standing{}, Table: map[string]map[string]float64{}, Pairs: map[string]map[string]standings.Outcomes{},
		Verdict: leader(r), Warnings: repeatWarnings(r.Repeated, r.Matches),
	}
	for _, row := range r.Rows {
		standing := Standing{
			Label: row.Label, Wins: row.Wins, Draws: row.Draws, Losses: row.Losses, Void: row.Void, Faults: row.Faults, FaultsByKind: map[match.FaultKind]int{},
			Late: row.Late, Illegal: row.Illegal, MeanScore: stats.Round(row.MeanScore(), 6), Trouble: FirstFault(row.Trouble, replay),
		}
		maps.Copy(standing.FaultsByKind, row.FaultsByKind)
		if r.Nobody {
			s.Unranked = append(s.Unranked, standing)
			continue
		}
		standing.Rank, standing.Rating = row.Rank, row.Rating
		s.Standings = append(s.Standings, standing)
		s.Pairs[row.Label], s.Table[row.Label] = r.Pairs[row.Label], map[string]float64{}
		for other, o := range r.Pairs[row.Label] {
			s.Table[row.Label][other] = stats.Round(float64(o.Wins)/float64(o.Wins+o.Draws+o.Losses), 6)
		}
	}
	if r.System != nil {
		s.addRounds(r)
	}
	for _, shard := range r.MissingShards {
		s.MissingShards = append(s.MissingShards, shard.String())
		s.Warnings = append(s.Warnings, fmt.Sprintf("shard %s is missing", shard))
	}
	return s
}

// HasKnockout reports whether the ranks are, or will be, a knockout's.
func (s *Standings) HasKnockout() bool { return s.System != "" && s.System != schedule.Swiss }

// Title says in one line what was played.
func (s *Standings) Title() string {
	played := phrase.Count(s.Matches, "match")
	if s.Matches < s.Planned {
		played = fmt.Sprint(s.Matches, " of ", phrase.Count(s.Planned, "match"))
	}
	if s.Game == "" {
		return played
	}
	return fmt.Sprintf("%s of %s, seed %d", played, s.Game, s.Seed)
}

func leader(r *tournament.Result) string {
	switch {
	case r.Matches == 0:
		return "No match has been played."
	case r.Nobody:
		return "No bot could play, so nobody is ranked."
	case len(r.Rows) == 1:
		return "One bot alone has nothing to be rated against."
	case r.Superiority >= sure:
		return fmt.Sprintf("%s is the strongest: it is %s likely to be stronger than %s, which comes next.", r.Rows[0].Label, certainty(r.Superiority), r.Rows[1].Label)
	}
	return fmt.Sprintf("It is too close to tell whether %s is stronger than %s: that is %s likely.", r.Rows[0].Label, r.Rows[1].Label, certainty(r.Superiority))
}

// certainty writes a likelihood, and never as 0 or 100%.
func certainty(p float64) string {
	switch {
	case p > 0.999:
		return "over 99.9%"
	case p < 0.001:
		return "under 0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*p)
}

// repeatWarnings explains wide intervals, unless the repeats are few enough to be chance.
func repeatWarnings(repeated, matches int) []string {
	if repeated < 2 || repeated*20 < matches {
		return nil
	}
	return []string{fmt.Sprintf("%d matches only repeat an earlier game, move for move, and add nothing to what is known: more starts would narrow the intervals", repeated)}
}

// Schedule says how much each bot of a round robin plays, or gives the rules of another system.
func Schedule(t *tournament.Tournament) string {
	s := t.Schedule()
	if s == nil {
		return Rules(t.System())
	}
	matches, starts := s.Least()
	return fmt.Sprintf("Each bot plays at least %s, on %s.", phrase.Count(matches, "match"), phrase.Count(starts, "start"))
}

// ToPlay says how much of a tournament is left.
func ToPlay(c tournament.Cost) string {
	if c.Stored > 0 {
		return fmt.Sprintf("%s to play, beside %d stored.", phrase.Count(c.Matches, "match"), c.Stored)
	}
	return phrase.Count(c.Matches, "match") + " to play."
}

// Duration says how long that will take.
func Duration(c tournament.Cost) string {
	about := "about"
	if c.AtLeast {
		about = "more than"
	}
	return fmt.Sprintf("Estimated time: %s %s with %s, going by %s.", about, phrase.Roughly(c.Seconds), phrase.Count(c.Jobs, "job"), c.Basis)
}
