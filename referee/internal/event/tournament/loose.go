package tournament

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"botmatch/referee/internal/event/compare"
	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/record"
)

// looseRecords lists the records in a folder that is no tournament's, as `referee test --records` and `referee compare --out` write them.
func looseRecords(dir string) (paths []string) {
	if compare.IsFolder(dir) {
		return []string{record.File(dir)}
	}
	entries, _ := os.ReadDir(dir) // what is wrong with it is said when it is opened as a tournament's
	for _, e := range entries {
		if e.Name() == record.LogName {
			return nil
		} else if filepath.Ext(e.Name()) == filepath.Ext(record.LogName) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}

// loadLoose is [Load] for records with no schedule. Their matches are numbered afresh, and a bot is known by its label.
func loadLoose(paths []string, each func(*record.Match) error) (*Result, error) {
	read := func(use func(*record.Match) error) error {
		for _, path := range paths {
			for m, err := range record.Read(path) {
				if errors.Is(err, record.ErrTorn) && filepath.Base(path) == record.LogName { // it may be being written just now
					break
				}
				if err == nil {
					err = use(m)
				}
				if err != nil {
					return err
				}
			}
		}
		return nil
	}
	r, position := new(Result), map[string]int{}
	var labels []string
	err := read(func(m *record.Match) error {
		if r.Planned++; r.Planned == 1 {
			r.Game, r.Seed = m.Game, m.Seed
		} else if m.Game != r.Game {
			return fmt.Errorf("the records are of %s and of %s, and a report is of one game", r.Game, m.Game)
		}
		r.Players = max(r.Players, len(m.Players))
		for _, seat := range m.Spec.Seats {
			if _, known := position[seat.Label]; !known {
				position[seat.Label], labels = len(labels), append(labels, seat.Label)
			}
		}
		return nil
	})
	if err != nil || r.Planned == 0 {
		return r, err
	}
	field := standings.NewField(labels, r.Players)
	err = read(func(m *record.Match) error {
		m.Index, m.Spec.Index = r.Matches, r.Matches
		r.Matches++
		for i, seat := range m.Spec.Seats {
			m.Players[i].Bot, m.Spec.Seats[i].Position = position[seat.Label], position[seat.Label]
		}
		if field.Add(m); each == nil {
			return nil
		}
		return each(m)
	})
	r.Ranking = field.Rank()
	return r, err
}
