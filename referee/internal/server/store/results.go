package store

import (
	"cmp"
	"slices"
)

// Start is matches that share a seed, and are stored together: those of one table with
// the seats rotated, or those of bots that each played alone.
type Start struct {
	Kind    Kind
	Round   int64 // of the ladder's
	Owner   int64 // the team that a trial is of
	Matches []Match
}

// Totals sum up a team's or a version's matches on the ladder.
type Totals struct {
	Wins, Draws, Losses, Void int
	Score                     float64
	Late, Illegal             int
	Faults                    Counts // by kind
}

// Matches counts them.
func (t Totals) Matches() int { return t.Wins + t.Draws + t.Losses + t.Void }

// Counts is a column that holds numbers by name.
type Counts map[string]int

// Scan reads a column.
func (c *Counts) Scan(column any) error { return scanJSON(column, c) }

// AddStart stores matches, counts them if they are the ladder's, and returns the id of the first.
func (tx Tx) AddStart(start Start) (first int64, err error) {
	var alone []Seat
	for _, m := range start.Matches {
		id, err := tx.addMatch(start, first, m)
		if err != nil {
			return 0, err
		}
		first = cmp.Or(first, id)
		if start.Kind != LadderMatch {
			continue
		}
		if len(m.Seats) == 1 {
			alone = append(alone, m.Seats...)
		} else if err := tx.count(start.Round, m.Seats); err != nil {
			return 0, err
		}
	}
	return first, tx.count(start.Round, alone)
}

func (tx Tx) addMatch(start Start, first int64, m Match) (int64, error) {
	id, err := tx.insert(`INSERT INTO matches (kind, round, start, owner, played, map, turns, digest, repeats)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?8 != 0 AND EXISTS (SELECT 1 FROM matches WHERE digest = ?8 AND round = ?2))`,
		start.Kind, start.Round, first, start.Owner, Now(), m.Map, m.Turns, m.Digest)
	if err == nil && first == 0 {
		err = tx.exec("UPDATE matches SET start = id WHERE id = ?", id)
	}
	if err != nil {
		return 0, err
	}
	for i, s := range m.Seats {
		err := tx.exec("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id, i, s.Team, s.Version, s.Result, s.Place, s.Score, s.Fault, s.Late, s.Illegal)
		if err != nil {
			return 0, err
		}
	}
	if m.Replay == nil {
		return id, nil
	}
	lasting := start.Kind == FinalMatch
	if err := tx.exec("INSERT INTO replays VALUES (?, ?, ?)", id, lasting, m.Replay); err != nil || lasting {
		return id, err
	}
	return id, tx.addReplayBytes(int64(len(m.Replay)))
}

// count adds seats that are compared with each other to the totals and the meetings.
func (tx Tx) count(round int64, seats []Seat) error {
	for i, s := range seats {
		for _, version := range []int64{0, s.Version} {
			err := tx.exec(`INSERT INTO totals VALUES (?1, ?2, ?3, ?4 = 'won', ?4 = 'drew', ?4 = 'lost', ?4 = 'void', ?5, ?6, ?7, iif(?8 = '', '', json_object(?8, 1)))
				ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses,
				void = void + excluded.void, score = score + ?5, late = late + ?6, illegal = illegal + ?7,
				faults = CASE WHEN ?8 = '' THEN faults WHEN faults = '' THEN excluded.faults ELSE json_set(faults, '$.' || ?8, coalesce(faults ->> ?8, 0) + 1) END`,
				round, s.Team, version, s.Result, s.Score, s.Late, s.Illegal, s.Fault)
			if err != nil {
				return err
			}
		}
		for _, other := range slices.Concat(seats[:i], seats[i+1:]) {
			if s.Fault != "" && other.Fault != "" {
				continue
			}
			err := tx.exec(`INSERT INTO meetings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
				SET wins = wins + excluded.wins, draws = draws + excluded.draws, losses = losses + excluded.losses`,
				round, s.Team, other.Team, s.Place < other.Place, s.Place == other.Place, s.Place > other.Place)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx Tx) addReplayBytes(more int64) error {
	return tx.exec("INSERT INTO state VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = value + ?2", keyReplayBytes, more)
}

// ReplayBytes is the size of all replays but the final's.
func (q Queries) ReplayBytes() (size int64, err error) {
	err = q.Value(keyReplayBytes, &size)
	return size, err
}

// TrimReplays drops the oldest replays, but not the final's, until the rest take no more than so many bytes.
func (tx Tx) TrimReplays(most int64) error {
	const batch = 1000 // so that a limit which was lowered holds up no upload
	kept, err := tx.ReplayBytes()
	freed := int64(0)
	for dropped := 0; err == nil && kept-freed > most && dropped < batch; dropped++ {
		var size int64
		size, err = one[int64](tx.Queries, "DELETE FROM replays WHERE match = (SELECT min(match) FROM replays WHERE NOT lasting) RETURNING length(record)")
		freed += size
		if size == 0 {
			break
		}
	}
	if err != nil || freed == 0 {
		return err
	}
	return tx.addReplayBytes(-freed)
}

// DropFinalMatches removes the final's matches, which the final's own folder still has.
func (tx Tx) DropFinalMatches() error {
	const final = "(SELECT id FROM matches WHERE kind = 'final')"
	for _, query := range []string{"DELETE FROM replays WHERE match IN ", "DELETE FROM seats WHERE match IN ", "DELETE FROM matches WHERE id IN "} {
		if err := tx.exec(query + final); err != nil {
			return err
		}
	}
	return nil
}
