package store

import (
	"cmp"
	"fmt"
	"strings"
)

// Kind is why a match was played.
type Kind string

// The kinds of match. Only the ladder's are rated.
const (
	LadderMatch    Kind = "ladder"
	TrialMatch     Kind = "trial"
	ChallengeMatch Kind = "challenge"
	FinalMatch     Kind = "final"
)

// Result is how a match went for one seat.
type Result string

// The results.
const (
	Won  Result = "won"
	Drew Result = "drew"
	Lost Result = "lost"
	Void Result = "void"
)

// Match is what is kept of a match for good. Its moves are in its replay.
type Match struct {
	ID        int64  `json:"id"`
	Kind      Kind   `json:"kind"`
	Played    Time   `json:"played"`
	Map       string `json:"map,omitempty"`
	Turns     int    `json:"turns"`
	HasReplay bool   `json:"has_replay"`
	Seats     []Seat `json:"players"`

	Digest int64  `json:"-"` // for adding: equal in matches that are the same game between the same versions
	Replay []byte `json:"-"` // for adding
}

// Seat is one bot's part in a match. A trial's opponent has no team.
type Seat struct {
	Match   int64   `json:"-"`
	Seat    int     `json:"-"`
	Team    int64   `json:"team"`
	Label   string  `json:"label"` // the team's display name
	Version int64   `json:"version"`
	Number  int     `json:"number"` // of that version, within the team
	Result  Result  `json:"result"`
	Place   int     `json:"-"` // how many did better
	Score   float64 `json:"score"`
	Fault   string  `json:"fault,omitempty"` // the kind that it was killed for
	Late    int     `json:"late"`
	Illegal int     `json:"illegal"`
}

// Sight is which matches someone may see. The zero value is none but those of no team.
type Sight struct {
	Team   int64 // whose own matches are seen
	Last   int64 // the last match of others that is seen
	Final  bool
	Trials bool // of other teams
}

// AnyFault, as a filter, is any kind of fault, and late and illegal moves.
const AnyFault = "any"

// Filter picks matches. Version, Result and Fault are those of the Team's seat, if one is given.
type Filter struct {
	ID, Start               int64
	Team, Opponent, Version int64
	Map                     string
	Result                  Result
	Fault                   string // a kind, "late", or [AnyFault]
}

// conditions builds a WHERE clause.
type conditions struct {
	terms []string
	args  []any
}

func (c *conditions) add(when bool, term string, args ...any) {
	if when {
		c.terms, c.args = append(c.terms, "("+term+")"), append(c.args, args...)
	}
}

// Matches lists those that the filter picks and that may be seen.
func (q Queries) Matches(sight Sight, f Filter, page Page) ([]Match, error) {
	if f.Team == 0 {
		f.Team, f.Opponent = f.Opponent, 0
	}
	if sight.Last == 0 && f.Team == 0 {
		f.Team = cmp.Or(sight.Team, -1)
	}
	// The query walks one index backwards, so it stops as soon as the page is full.
	from, id := f.walk()
	var where conditions
	where.add(true, id+" < ?", page.bound())
	const seats = "EXISTS (SELECT 1 FROM seats o WHERE o.match = m.id AND o.team = ?)"
	if isOwn := sight.Team != 0 && (f.Team == sight.Team || f.Opponent == sight.Team); !isOwn {
		picksFew := f.ID != 0 || f.Start != 0 || f.Version != 0
		where.add(picksFew, "m.id <= ? OR "+seats, sight.Last, cmp.Or(sight.Team, -1))
		where.add(!picksFew, id+" <= ?", sight.Last)
	}
	where.add(!sight.Final, "m.kind != 'final'")
	where.add(!sight.Trials, "m.kind != 'trial' OR m.owner = ?", sight.Team)
	where.add(f.ID != 0, id+" = ?", f.ID)
	where.add(f.Start != 0, id+" BETWEEN ? AND ? + 64 AND m.start = ?", f.Start, f.Start, f.Start)
	where.add(f.Team != 0, "s.team = ?", f.Team)
	where.add(f.Opponent != 0, "EXISTS (SELECT 1 FROM seats o WHERE o.match = s.match AND o.seat != s.seat AND o.team = ?)", f.Opponent)
	where.add(f.Version != 0, "s.version = ?", f.Version)
	where.add(f.Map != "", "m.map = ?", f.Map)
	where.add(f.Result != "", "s.result = ?", f.Result)
	where.add(f.Result == Drew || f.Result == Void, "s.result IN ('drew', 'void')")
	where.add(f.Fault != "", "s.fault != '' OR s.late > 0 OR s.illegal > 0")
	where.add(f.Fault != "" && f.Fault != AnyFault, "s.fault = ? OR ? = 'late' AND s.late > 0 OR ? = 'illegal' AND s.illegal > 0", f.Fault, f.Fault, f.Fault)
	matches, err := all[Match](q, fmt.Sprintf(`SELECT m.id, m.kind, m.played, m.map, m.turns, EXISTS (SELECT 1 FROM replays WHERE match = m.id) AS hasreplay
		FROM %s WHERE %s GROUP BY %s ORDER BY %[3]s DESC LIMIT ?`, from, strings.Join(where.terms, " AND "), id), append(where.args, page.Size)...)
	if err != nil {
		return nil, err
	}
	return matches, q.fillSeats(matches)
}

// walk gives the tables with the index that has the fewest matches to look at, and the match's id in it.
func (f Filter) walk() (from, id string) {
	var index string
	switch {
	case f.Version != 0:
		index = "seats_by_version"
	case f.Team != 0:
		index = "seats_by_team"
	case f.Fault != "":
		index = "seats_in_trouble"
	case f.Result == Drew || f.Result == Void:
		index = "seats_undecided"
	default:
		return "matches m CROSS JOIN seats s ON s.match = m.id", "m.id"
	}
	return "seats s INDEXED BY " + index + " CROSS JOIN matches m ON m.id = s.match", "s.match"
}

func (q Queries) fillSeats(matches []Match) error {
	byID, ids := map[int64]*Match{}, make([]int64, len(matches))
	for i := range matches {
		byID[matches[i].ID], ids[i] = &matches[i], matches[i].ID
	}
	list, err := jsonColumn(ids)
	if err != nil {
		return err
	}
	seats, err := all[Seat](q, `SELECT s.*, coalesce(t.name, 'randbot') AS label, coalesce(v.number, 0) AS number
		FROM seats s LEFT JOIN teams t ON t.id = s.team LEFT JOIN submissions v ON v.id = s.version
		WHERE s.match IN (SELECT value FROM json_each(?)) ORDER BY s.match, s.seat`, list)
	for _, seat := range seats {
		byID[seat.Match].Seats = append(byID[seat.Match].Seats, seat)
	}
	return err
}

// LastMatch is the id of the newest, or 0.
func (q Queries) LastMatch() (int64, error) {
	return one[int64](q, "SELECT coalesce(max(id), 0) FROM matches")
}

// Replay returns what was added with a match, or nil if that is no longer kept.
func (q Queries) Replay(match int64) ([]byte, error) {
	return one[[]byte](q, "SELECT record FROM replays WHERE match = ?", match)
}
