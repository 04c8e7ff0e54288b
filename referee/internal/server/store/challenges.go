package store

// Challenge is unrated matches that a team has asked for.
type Challenge struct {
	ID, Team, Opponent     int64
	TeamName, OpponentName string
	Created                Time
	Done                   bool
	Start                  int64 // its first match; 0 if it has none
}

const selectChallenges = `SELECT c.*, a.name AS teamname, b.name AS opponentname
	FROM challenges c JOIN teams a ON a.id = c.team JOIN teams b ON b.id = c.opponent `

// WaitingChallenges lists the first so many that are not done, oldest first, or with -1 all.
func (q Queries) WaitingChallenges(most int) ([]Challenge, error) {
	return all[Challenge](q, selectChallenges+"WHERE NOT c.done ORDER BY c.id LIMIT ?", most)
}

// Challenges lists those that a team has made since a time, newest first.
func (q Queries) Challenges(team int64, since Time) ([]Challenge, error) {
	return all[Challenge](q, selectChallenges+"WHERE c.team = ? AND c.created > ? ORDER BY c.id DESC", team, since)
}

// AddChallenge queues one.
func (tx Tx) AddChallenge(team, opponent int64) error {
	return tx.exec("INSERT INTO challenges (team, opponent, created) VALUES (?, ?, ?)", team, opponent, Now())
}

// EndChallenge takes the first of its matches, or 0 if it could not be played.
func (tx Tx) EndChallenge(id, start int64) error {
	return tx.exec("UPDATE challenges SET done = 1, start = ? WHERE id = ?", start, id)
}
