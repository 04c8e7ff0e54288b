package store

import (
	"math"

	"botmatch/referee/internal/event/stats"
)

// Rating is a version's, in one round.
type Rating struct {
	Team, Version int64
	stats.Rating
	Matches int   // of its own that the fit had; 0 if it is not rated yet
	Through int64 // the fit's last match
}

// Ratings lists a round's.
func (q Queries) Ratings(round int64) ([]Rating, error) {
	return all[Rating](q, "SELECT team, version, elo, low, high, matches, through FROM ratings WHERE round = ?", round)
}

// SetRating also notes it in the history, which keeps ever fewer of a version's ratings as its matches grow.
func (tx Tx) SetRating(round int64, r Rating) error {
	err := tx.exec("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", round, r.Team, r.Version, r.Elo, r.Low, r.High, r.Matches, r.Through)
	if err != nil {
		return err
	}
	step := int(2 * math.Log2(float64(max(1, r.Matches))))
	return tx.exec("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET elo = excluded.elo, low = excluded.low, high = excluded.high",
		round, r.Team, r.Version, step, Now(), r.Elo, r.Low, r.High)
}

// Entrant is a team that is on the ladder, with its active bot.
type Entrant struct {
	Team, Submission, Version int64
	Name                      string
	Number                    int // of the version, within the team
	Reference                 bool

	stats.Rating     // of the version; until it has one, Elo is the team's last and the interval is empty
	Rated        int // matches that the rating rests on
	Played       int // by the version
	Totals           // of all the team's versions
}

// Entrants lists them, by team.
func (q Queries) Entrants(round int64) ([]Entrant, error) {
	return all[Entrant](q, `SELECT t.id AS team, s.id AS submission, s.version, t.name, v.number, t.reference,
		coalesce(r.elo, (SELECT elo FROM ratings WHERE round = ?1 AND team = t.id ORDER BY version DESC LIMIT 1), 0) AS elo,
		coalesce(r.low, 0) AS low, coalesce(r.high, 0) AS high, coalesce(r.matches, 0) AS rated,
		coalesce((SELECT wins + draws + losses + void FROM totals WHERE round = ?1 AND team = t.id AND version = s.version), 0) AS played, `+totalsColumns+`
		FROM teams t CROSS JOIN submissions s ON s.id = t.active CROSS JOIN submissions v ON v.id = s.version
		LEFT JOIN ratings r ON r.round = ?1 AND r.team = t.id AND r.version = s.version
		LEFT JOIN totals a ON a.round = ?1 AND a.team = t.id AND a.version = 0 WHERE NOT t.disabled ORDER BY t.id`, round)
}

const totalsColumns = `coalesce(a.wins, 0) AS wins, coalesce(a.draws, 0) AS draws, coalesce(a.losses, 0) AS losses, coalesce(a.void, 0) AS void,
	coalesce(a.score, 0) AS score, coalesce(a.late, 0) AS late, coalesce(a.illegal, 0) AS illegal, a.faults`

// Version is what one of a team's bots has done on the ladder.
type Version struct {
	ID     int64
	Number int
	stats.Rating
	Rated int // matches that the rating rests on
	Totals
}

// Versions lists those of a team that have played in a round, newest first.
func (q Queries) Versions(round, team int64) ([]Version, error) {
	return all[Version](q, `SELECT s.id, s.number, coalesce(r.elo, 0) AS elo, coalesce(r.low, 0) AS low, coalesce(r.high, 0) AS high,
		coalesce(r.matches, 0) AS rated, `+totalsColumns+` FROM totals a CROSS JOIN submissions s ON s.id = a.version
		LEFT JOIN ratings r USING (round, team, version) WHERE a.round = ? AND a.team = ? ORDER BY s.id DESC`, round, team)
}

// VersionsOf lists the ids and numbers of all a team's versions, newest first.
func (q Queries) VersionsOf(team int64) ([]Version, error) {
	return all[Version](q, "SELECT id, number FROM submissions WHERE team = ? AND version = id ORDER BY number DESC", team)
}

// Point is a version's rating at a time.
type Point struct {
	Number int // of the version
	At     Time
	stats.Rating
}

// History lists a team's ratings, oldest first.
func (q Queries) History(round, team int64) ([]Point, error) {
	return all[Point](q, `SELECT s.number, h.at, h.elo, h.low, h.high FROM history h CROSS JOIN submissions s ON s.id = h.version
		WHERE h.round = ? AND h.team = ? ORDER BY h.at, h.step`, round, team)
}

// Meeting is a team's record against another.
type Meeting struct {
	Opponent            int64
	Name                string
	Wins, Draws, Losses int
}

// Meetings lists a team's, those with the most matches first.
func (q Queries) Meetings(round, team int64) ([]Meeting, error) {
	return all[Meeting](q, `SELECT m.opponent, t.name, m.wins, m.draws, m.losses FROM meetings m CROSS JOIN teams t ON t.id = m.opponent
		WHERE m.round = ? AND m.team = ? AND NOT t.disabled ORDER BY m.wins + m.draws + m.losses DESC, t.folded`, round, team)
}

// Finish is what a rating needs of one seat of a ladder match.
type Finish struct {
	Match, Start, Team, Version int64
	Place                       int
	Killed, Repeats             bool
}

// Finishes tells of a round's, in order, from the matches after one id up to another.
func (q Queries) Finishes(round, after, last int64, each func(Finish)) error {
	rows, err := q.db.Query(`SELECT m.id, m.start, s.team, s.version, s.place, s.fault != '', m.repeats FROM matches m CROSS JOIN seats s ON s.match = m.id
		WHERE m.id > ? AND m.id <= ? AND m.round = ? ORDER BY m.id`, after, last, round)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var f Finish
		if err := rows.Scan(&f.Match, &f.Start, &f.Team, &f.Version, &f.Place, &f.Killed, &f.Repeats); err != nil {
			return err
		}
		each(f)
	}
	return rows.Err()
}
