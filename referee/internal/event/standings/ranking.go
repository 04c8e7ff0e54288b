package standings

import (
	"cmp"
	"slices"

	"botmatch/referee/internal/event/stats"
)

// Ranking is a field's standings.
type Ranking struct {
	Rows []Row // best first

	// Pairs says how one bot fared against another, where they have met. A bot
	// against itself is counted from the earlier seat.
	Pairs map[string]map[string]Outcomes

	Superiority float64 // the likelihood that the first bot is stronger than the second
	Repeated    int     // matches that only repeat an earlier game
	Nobody      bool    // every bot has been tried and none could play, so the order means nothing
}

// Row is one bot's standing. Equal bots share a rank.
type Row struct {
	Rank  int
	Label string
	Tally
	stats.Rating

	bot int
}

// Outcomes is how one bot fared against another.
type Outcomes struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// isIdle reports whether a bot has had matches and begun none. Its rating then tells only whom it met.
func (f *Field) isIdle(bot int) bool { return f.tallies[bot].Matches > 0 && !f.played[bot] }

// AnyonePlayed reports whether some bot has come through a match.
func (f *Field) AnyonePlayed() bool { return f.anyone }

// Rank orders the bots by rating, with those that could begin no match last; but by mean score where they play alone.
func (f *Field) Rank() Ranking { return f.RankBy(nil) }

// RankBy ranks by each bot's place, the lowest first, unless places is nil. Bots of one
// place share a rank, and are listed as [Field.Rank] would.
func (f *Field) RankBy(places []int) Ranking {
	r := Ranking{Pairs: f.crossTable(), Repeated: f.repeats.Matches}
	r.Nobody = !f.anyone && !slices.ContainsFunc(f.tallies, func(t Tally) bool { return t.Matches == 0 })
	newFit := stats.NewFit
	if f.Adaptive {
		newFit = stats.NewAdaptiveFit
	}
	fit := newFit(len(f.labels), f.meetings)
	for bot, tally := range f.settled() {
		r.Rows = append(r.Rows, Row{Label: f.labels[bot], Tally: tally, Rating: fit.Rating(bot).Rounded(), bot: bot})
	}
	stronger := func(a, b Row) int {
		byElo, byScore := cmp.Compare(b.Elo, a.Elo), cmp.Compare(b.MeanScore(), a.MeanScore())
		if f.players == 1 {
			return cmp.Or(byScore, byElo)
		}
		switch idleA, idleB := f.isIdle(a.bot), f.isIdle(b.bot); {
		case idleA && idleB:
			return 0
		case idleA:
			return 1
		case idleB:
			return -1
		}
		return cmp.Or(byElo, byScore)
	}
	better := stronger
	if places != nil {
		better = func(a, b Row) int { return cmp.Compare(places[a.bot], places[b.bot]) }
	}
	slices.SortFunc(r.Rows, func(a, b Row) int { return cmp.Or(better(a, b), stronger(a, b), cmp.Compare(a.Label, b.Label)) })
	for i := range r.Rows {
		r.Rows[i].Rank = i + 1
		if i > 0 && better(r.Rows[i-1], r.Rows[i]) == 0 {
			r.Rows[i].Rank = r.Rows[i-1].Rank
		}
	}
	if len(r.Rows) > 1 {
		r.Superiority = stats.Round(fit.Superiority(r.Rows[0].bot, r.Rows[1].bot), 6)
	}
	return r
}
