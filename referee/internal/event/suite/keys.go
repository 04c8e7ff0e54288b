package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/settings"
	"botmatch/referee/typo"
)

// The keys of a suite's own tables.
const (
	caseKey       = "case"
	tournamentKey = "tournament"
	lateKey       = "late"
)

// Expect is what a case must show. A nil or empty field asks nothing, but for
// MaxLate and MaxIllegal, which are then 0.
type Expect struct {
	MinWinRate, MaxLossRate, MinMeanScore, MaxMoveMS *float64
	MaxLate, MaxIllegal                              *int // over all the matches
	Fault                                            match.FaultKind
	Golden                                           string
	AllowOpponentFaults                              bool
}

// needsOpponent returns the key of an expectation that only an opponent can put to the test, or "".
func (e *Expect) needsOpponent() string {
	switch {
	case e.MinWinRate != nil && *e.MinWinRate > 0:
		return "min_win_rate"
	case e.MaxLossRate != nil && *e.MaxLossRate < 1:
		return "max_loss_rate"
	}
	return ""
}

// draft is a case as it was written. Reading a table into it replaces what an
// earlier table gave, key by key, and so inside set and expect.
type draft struct {
	doc      *document
	paths    map[string]string // of each key that it was given
	name     string
	bots     []string
	json     bool
	points   *float64
	withheld *bool
	dir      string // where its paths start
	values   settings.Values
	expect   Expect
}

// setters holds, for each key of a table, what takes its value.
type setters map[string]func(value any) error

// tableError is a mistake that has been located already.
type tableError struct{ error }

func (d *draft) read(path string, table map[string]any) error {
	return d.readWithSettings(path, table, setters{
		"name": into(&d.name, word), "bots": into(&d.bots, words), "json": into(&d.json, boolean),
		"allow_opponent_faults": into(&d.expect.AllowOpponentFaults, boolean),
		"expect": func(value any) error {
			table, ok := value.(map[string]any)
			if !ok {
				return wrong("a table such as { min_win_rate = 0.9 }", value)
			}
			if err := d.readTable(path+"/expect", table, d.expectations()); err != nil {
				return tableError{err}
			}
			return nil
		},
	})
}

// readWithSettings reads a table that has these keys, and all that say what is played and what it is worth.
func (d *draft) readWithSettings(path string, table map[string]any, known setters) error {
	if table["map"] != nil && table["maps"] != nil {
		return d.doc.errorf(path+"/map", "give map or maps, not both")
	}
	known["points"] = into(&d.points, amount)
	known["withheld"] = func(value any) error {
		withheld, err := boolean(value)
		d.withheld = &withheld
		return err
	}
	own := settings.Values{}
	for _, s := range settings.Table {
		known[s.Key()] = func(value any) error {
			texts, err := asTyped(s.Type, value)
			own[s.Name] = nil
			for _, text := range texts {
				own[s.Name] = append(own[s.Name], settings.Value{Text: text, Dir: d.dir})
			}
			return err
		}
	}
	known["maps"] = known["map"]
	err := d.readTable(path, table, known)
	d.values = own.Over(d.values)
	return err
}

func (d *draft) expectations() setters {
	e := &d.expect
	return setters{
		"min_win_rate": into(&e.MinWinRate, rate), "max_loss_rate": into(&e.MaxLossRate, rate),
		"min_mean_score": into(&e.MinMeanScore, amount), "max_move_ms": into(&e.MaxMoveMS, amount),
		"max_late": into(&e.MaxLate, count), "max_illegal": into(&e.MaxIllegal, count),
		"fault": into(&e.Fault, faultKind), "golden": into(&e.Golden, word),
		"allow_opponent_faults": into(&e.AllowOpponentFaults, boolean),
	}
}

// readTable goes in the order of the file, so that the first mistake is the one named.
func (d *draft) readTable(path string, table map[string]any, known setters) error {
	inOrder := func(a, b string) int { return cmp.Compare(d.doc.offsets[path+"/"+a], d.doc.offsets[path+"/"+b]) }
	for _, key := range slices.SortedFunc(maps.Keys(table), inOrder) {
		keyPath := path + "/" + key
		set, ok := known[key]
		if !ok {
			return d.doc.errorf(keyPath, "%v", d.unknownKey(path, key, known))
		}
		err := set(table[key])
		if located, ok := errors.AsType[tableError](err); ok {
			return located.error
		} else if err != nil {
			return d.doc.errorf(keyPath, "%s: %v", key, err)
		}
		if key == "maps" {
			key = "map"
		}
		d.paths[key] = keyPath
	}
	return nil
}

func (d *draft) unknownKey(path, key string, known setters) error {
	names := slices.Sorted(maps.Keys(known))
	switch {
	case d.expectations()[key] != nil && known["expect"] != nil:
		return fmt.Errorf("%s is an expectation: write it as expect = { %[1]s = ... }", key)
	case path == "":
		names = append(names, caseKey, tournamentKey, lateKey)
	case strings.HasSuffix(path, "/expect"):
		return typo.Unknown("expectation", key, names)
	}
	return typo.Unknown("key", key, names)
}
