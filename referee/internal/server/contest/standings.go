package contest

import (
	"cmp"
	"slices"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/server/ladder"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/show/report"
)

// Standing is a team's row. Its rating is that of its active version, and its record that of all its versions.
type Standing struct {
	report.Standing
	Team        int64 `json:"team"`
	Version     int64 `json:"version"`
	Number      int   `json:"number"` // of that version, within the team
	Reference   bool  `json:"reference"`
	Provisional bool  `json:"provisional"`
}

// Basis is what standings rest on.
type Basis string

// The bases.
const (
	OnLadder Basis = "live"
	OnFreeze Basis = "frozen"
	OnFinal  Basis = "final"
	Withheld Basis = "hidden"
)

// Standings are the teams that have a bot, best first.
type Standings struct {
	Basis Basis      `json:"state"`
	Rows  []Standing `json:"standings"`
}

// Of is a team's row, or nil.
func (s Standings) Of(team int64) *Standing {
	if i := slices.IndexFunc(s.Rows, func(row Standing) bool { return row.Team == team }); i >= 0 {
		return &s.Rows[i]
	}
	return nil
}

// Viewer is whoever is looking. The zero value is a stranger.
type Viewer struct {
	Team      int64
	Organiser bool
}

// Owns reports whether the viewer may see a team's source, build output and stderr.
func (v Viewer) Owns(team int64) bool { return v.Organiser || v.Team != 0 && v.Team == team }

// Sees reports whether the viewer may see ratings as they are now.
func (v Viewer) Sees(state store.State) bool { return v.Organiser || state.Showing == store.Live }

// Sight is the matches that the viewer may see. Those of others would give frozen or hidden standings away.
func (v Viewer) Sight(state store.State) store.Sight {
	sight := store.Sight{Team: v.Team, Trials: v.Organiser}
	if v.Sees(state) {
		sight.Last, sight.Final = 1<<62, state.FinalEnded
	} else if state.Showing == store.Frozen {
		sight.Last = state.FrozenLast
	}
	return sight
}

// Standings are those that a viewer may see.
func (c *Contest) Standings(v Viewer) (s Standings, err error) {
	state, err := c.Store.State()
	switch {
	case err != nil:
	case !v.Sees(state) && state.Showing == store.Hidden:
		s.Basis = Withheld
	case !v.Sees(state):
		s.Basis = OnFreeze
		s.Rows, err = storedStandings(c.Store.Queries, store.KeyFrozen)
	case state.FinalEnded:
		s.Basis = OnFinal
		s.Rows, err = storedStandings(c.Store.Queries, store.KeyFinal)
	default:
		s.Basis = OnLadder
		s.Rows, err = ladderStandings(c.Store.Queries, state.Round)
	}
	return s, err
}

func ladderStandings(q store.Queries, round int64) ([]Standing, error) {
	field, err := q.Entrants(round)
	rows := make([]Standing, len(field))
	for i, provisional := range ladder.Provisional(field) {
		e := field[i]
		rows[i] = Standing{Team: e.Team, Version: e.Version, Number: e.Number, Reference: e.Reference, Provisional: provisional, Standing: report.Standing{
			Label: e.Name, Rating: ladder.Rating(e).Rounded(), Wins: e.Wins, Draws: e.Draws, Losses: e.Losses, Void: e.Void,
			Late: e.Late, Illegal: e.Illegal, MeanScore: stats.Round(e.Score/float64(max(1, e.Matches())), 6), FaultsByKind: map[match.FaultKind]int{},
		}}
		for kind, count := range e.Faults {
			rows[i].Faults += count
			rows[i].FaultsByKind[match.FaultKind(kind)] = count
		}
	}
	better := func(a, b Standing) int { return cmp.Compare(b.Elo, a.Elo) }
	slices.SortStableFunc(rows, better)
	rank(rows, better)
	return rows, err
}

// rank numbers sorted rows. Equal ones share a rank.
func rank(rows []Standing, compare func(a, b Standing) int) {
	var previous Standing
	for i, row := range rows {
		if i > 0 && compare(previous, row) == 0 {
			rows[i].Rank = rows[i-1].Rank
		} else {
			rows[i].Rank = i + 1
		}
		previous = row
	}
}

func byRank(a, b Standing) int { return a.Rank - b.Rank }

// storedStandings have the teams' present names, and lack those that have been disabled since.
func storedStandings(q store.Queries, key string) ([]Standing, error) {
	var stored, rows []Standing
	if err := q.Value(key, &stored); err != nil {
		return nil, err
	}
	teams, err := q.TeamsByID()
	for _, row := range stored {
		if team := teams[row.Team]; !team.Disabled {
			row.Label = team.Name
			rows = append(rows, row)
		}
	}
	rank(rows, byRank)
	return rows, err
}

// Show makes the standings live, frozen as they are now, or hidden.
func Show(tx store.Tx, showing store.Showing) error {
	state, err := tx.State()
	if err != nil || state.Showing == showing {
		return err
	}
	rows, err := ladderStandings(tx.Queries, state.Round)
	if err != nil {
		return err
	}
	last, err := tx.LastMatch()
	if err != nil {
		return err
	}
	if err := tx.SetValue(store.KeyFrozen, rows); err != nil {
		return err
	}
	return tx.ChangeState(func(s *store.State) { s.Showing, s.FrozenLast = showing, last })
}
