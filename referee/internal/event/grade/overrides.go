package grade

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

const overridesFormat = 1

// override is what the teacher has settled for one student.
type override struct {
	main, files, row string
	partners         []string
	ignore, excused  bool
	extension        float64 // in days
	late, mark       *float64

	id   string // as it was written
	used bool
}

// overrides is the teacher's file, by [normalID].
type overrides struct {
	path string
	byID map[string]*override
}

// readOverrides takes a missing file for an empty one, unless it was named.
func readOverrides(path string, named bool) (*overrides, error) {
	all := &overrides{path, map[string]*override{}}
	content, err := textfile.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && !named {
		return all, nil
	} else if err != nil {
		return nil, err
	}
	var tables map[string]any
	if err := toml.Unmarshal([]byte(strings.ReplaceAll(content, "\u00a0", " ")), &tables); err != nil {
		mistake := &textfile.Error{File: path, Cause: strings.TrimPrefix(err.Error(), "toml: ") + `; a student begins with a line such as ["12345"], and text goes in straight quotes`}
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			mistake.Line, mistake.Column = located.Position()
		}
		return nil, mistake
	}
	for _, id := range slices.Sorted(maps.Keys(tables)) {
		if err := all.add(id, tables[id]); err != nil {
			return nil, fmt.Errorf("%s: %q: %w", path, id, err)
		}
	}
	return all, nil
}

func (all *overrides) add(id string, value any) error {
	table, isTable := value.(map[string]any)
	switch {
	case id == "format" && value == int64(overridesFormat):
		return nil
	case id == "format":
		return fmt.Errorf("this referee reads format %d", overridesFormat)
	case !isTable:
		return errors.New(`it must stand under a student's line, such as ["12345"]`)
	case all.byID[normalID(id)] != nil:
		return errors.New("the student has two tables")
	}
	o := &override{id: id}
	all.byID[normalID(id)] = o
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if err := o.set(key, table[key]); err != nil {
			return err
		}
	}
	if o.files != "" && !filepath.IsAbs(o.files) {
		o.files = filepath.Join(filepath.Dir(all.path), o.files)
	}
	return nil
}

func (o *override) set(key string, value any) error {
	text, isText := asText(value)
	number, isNumber := asNumber(value)
	on, isSwitch := value.(bool)
	var fits bool
	var wanted string
	switch key {
	case "main", "files", "row":
		*map[string]*string{"main": &o.main, "files": &o.files, "row": &o.row}[key] = text
		fits, wanted = isText, "some text in quotes"
	case "ignore", "excused":
		*map[string]*bool{"ignore": &o.ignore, "excused": &o.excused}[key] = on
		fits, wanted = isSwitch, "true or false"
	case "late", "mark":
		*map[string]**float64{"late": &o.late, "mark": &o.mark}[key] = &number
		fits, wanted = isNumber, "a number from 0 up"
	case "extension":
		o.extension, fits, wanted = number, isNumber || isSwitch, "a number of days, or true"
		if on {
			o.extension = math.Inf(1)
		}
	case "partners":
		items, isList := value.([]any)
		fits, wanted = isList, `a list of ids, such as ["67890"]`
		for _, item := range items {
			id, isID := asText(item)
			o.partners, fits = append(o.partners, id), fits && isID
		}
	default:
		if _, isTable := value.(map[string]any); isTable {
			return errors.New(`an id with a dot goes in quotes, as in ["jane.doe"]`)
		}
		return typo.Unknown("key", key, strings.Fields("main files row partners ignore extension late excused mark"))
	}
	if !fits {
		return fmt.Errorf("%s must be %s", key, wanted)
	}
	return nil
}

// asText takes an id that was written without quotes too.
func asText(value any) (string, bool) {
	switch value.(type) {
	case string, int64:
		return fmt.Sprint(value), value != ""
	}
	return "", false
}

func asNumber(value any) (float64, bool) {
	x, ok := value.(float64)
	if n, isWhole := value.(int64); isWhole {
		x, ok = float64(n), true
	}
	return x, ok && x >= 0 && x < 1e9
}

// of returns the override under the first of a student's ids that has one, or an empty one.
func (all *overrides) of(ids ...string) *override {
	for _, id := range ids {
		if o := all.byID[normalID(id)]; o != nil {
			o.used = true
			return o
		}
	}
	return new(override)
}

// unused names the tables that are nobody's, since a mistyped id would cost a student an extension.
func (all *overrides) unused() (err error) {
	for _, id := range slices.Sorted(maps.Keys(all.byID)) {
		if o := all.byID[id]; !o.used {
			err = errors.Join(err, fmt.Errorf("%s: no student has the id %q", all.path, o.id))
		}
	}
	return err
}
