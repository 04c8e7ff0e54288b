package suite

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/typo"
)

const caseKey = "case"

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
	settings plan.Settings
	expect   Expect
}

// setters holds, for each key of a table, what takes its value.
type setters map[string]func(value any) error

// tableError is a mistake that has been located already.
type tableError struct{ error }

func (d *draft) read(path string, table map[string]any) error {
	if table["map"] != nil && table["maps"] != nil {
		return d.doc.errorf(path+"/map", "give map or maps, not both")
	}
	s := &d.settings
	return d.readTable(path, table, setters{
		"name": into(&d.name, word), "bots": into(&d.bots, words), "json": into(&d.json, boolean),
		"game": into(&s.Game, word), "map": into(&s.Maps, words), "maps": into(&s.Maps, words),
		"seed": into(&s.Seed, count[uint64]), "matches": into(&s.Matches, count[int]), "jobs": into(&s.Jobs, count[int]),
		"keep_seats": into(&s.KeepSeats, boolean), "cores": into(&s.Cores, count[int]),
		"timeout": into(&s.Timeout, scalar), "start_timeout": into(&s.StartTimeout, scalar), "grace": into(&s.Grace, scalar),
		"on_late": into(&s.OnLate, word), "clock": into(&s.Clock, word), "io": into(&s.IO, word), "memory": into(&s.Memory, scalar),
		"sandbox": into(&s.Sandbox, boolean), "allow": into(&s.Allow, words),
		"allow_opponent_faults": into(&d.expect.AllowOpponentFaults, boolean),
		"set":                   d.readOptions,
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

func (d *draft) expectations() setters {
	e := &d.expect
	return setters{
		"min_win_rate": into(&e.MinWinRate, rate), "max_loss_rate": into(&e.MaxLossRate, rate),
		"min_mean_score": into(&e.MinMeanScore, amount), "max_move_ms": into(&e.MaxMoveMS, amount),
		"max_late": into(&e.MaxLate, count[int]), "max_illegal": into(&e.MaxIllegal, count[int]),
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
		if key == "map" {
			key = "maps"
		}
		d.paths[key] = keyPath
	}
	return nil
}

func (d *draft) unknownKey(path, key string, known setters) error {
	names := slices.Sorted(maps.Keys(known))
	switch {
	case d.expectations()[key] != nil:
		return fmt.Errorf("%s is an expectation: write it as expect = { %[1]s = ... }", key)
	case path == "":
		names = append(names, caseKey)
	case strings.HasSuffix(path, "/expect"):
		return typo.Unknown("expectation", key, names)
	}
	return typo.Unknown("key", key, names)
}

func (d *draft) readOptions(value any) error {
	table, ok := value.(map[string]any)
	if !ok {
		return wrong(`a table such as { size = "s" }`, value)
	}
	d.settings.Set = slices.Clip(d.settings.Set) // the cases share the defaults' slice
	for _, key := range slices.Sorted(maps.Keys(table)) {
		option, err := scalar(table[key])
		if err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		d.settings.Set = append(d.settings.Set, key+"="+option)
	}
	return nil
}

func into[T any](field *T, convert func(any) (T, error)) func(any) error {
	return func(value any) (err error) {
		*field, err = convert(value)
		return err
	}
}

func wrong(wanted string, value any) error {
	switch v := value.(type) {
	case string:
		value = fmt.Sprintf("%.60q", v)
	case []any:
		value = "a list"
	case map[string]any:
		value = "a table"
	}
	return fmt.Errorf("must be %s, not %v", wanted, value)
}

func word(value any) (string, error) {
	if s, ok := value.(string); ok && strings.TrimSpace(s) != "" {
		return s, nil
	}
	return "", wrong("some text in quotes", value)
}

// words takes a list, or one item alone.
func words(value any) ([]string, error) {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	list := make([]string, len(items))
	for i, item := range items {
		var err error
		if list[i], err = word(item); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// scalar gives a value as it would be typed after a flag.
func scalar(value any) (string, error) {
	switch v := value.(type) {
	case string, int64, bool:
		return fmt.Sprint(v), nil
	case float64:
		return number(v), nil
	}
	return "", wrong("a number, or some text in quotes", value)
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func boolean(value any) (bool, error) {
	if b, ok := value.(bool); ok {
		return b, nil
	}
	return false, wrong("true or false", value)
}

func count[T int | uint64](value any) (*T, error) {
	if n, ok := value.(int64); ok && n >= 0 {
		return new(T(n)), nil
	}
	return nil, wrong("a whole number from 0 up", value)
}

func amount(value any) (*float64, error) {
	x, ok := value.(float64)
	if n, isWhole := value.(int64); isWhole {
		x, ok = float64(n), true
	}
	if ok && x >= 0 && !math.IsInf(x, 0) {
		return &x, nil
	}
	return nil, wrong("a number from 0 up", value)
}

func rate(value any) (*float64, error) {
	if x, err := amount(value); err == nil && *x <= 1 {
		return x, nil
	}
	return nil, wrong("a rate from 0 to 1, such as 0.9", value)
}

func faultKind(value any) (match.FaultKind, error) {
	name, err := word(value)
	if err != nil || slices.Contains(match.FaultKinds, match.FaultKind(name)) {
		return match.FaultKind(name), err
	}
	var names []string
	for _, kind := range match.FaultKinds {
		names = append(names, string(kind))
	}
	return "", typo.Unknown("kind", name, names)
}
