package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/settings"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

// Read checks the settings in a contest's folder, whose path is absolute.
func Read(dir string) (*Config, error) {
	path := filepath.Join(dir, Name)
	content, err := textfile.ReadFile(path)
	if err != nil {
		return nil, err
	}
	c, err := parse(dir, content)
	if err == nil {
		return c, nil
	}
	mistake := &textfile.Error{File: path, Cause: strings.TrimPrefix(err.Error(), "toml: ")}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		mistake.Line, mistake.Column = located.Position()
		if strings.HasPrefix(mistake.Cause, "cannot decode") {
			mistake.Cause = "this is the wrong kind of value: text takes straight quotes, and numbers, true and false take none"
		}
	}
	return nil, mistake
}

func parse(dir, content string) (*Config, error) {
	// A no-break space comes with text that was pasted from a web page.
	data := []byte(strings.ReplaceAll(content, "\u00a0", " "))
	c := defaults(dir)
	var keys map[string]any
	if err := toml.Unmarshal(data, &keys); err != nil {
		return nil, err
	}
	if found, _ := keys["format"].(int64); found > format {
		return nil, fmt.Errorf("these settings are in format %d, and this referee reads up to format %d: use a newer referee", found, format)
	}
	if err := toml.Unmarshal(data, c); err != nil {
		return nil, err
	}
	if err := checkKeys(keys); err != nil {
		return nil, err
	}
	var err error
	if c.Deadline, err = readDeadline(keys["deadline"]); err != nil {
		return nil, err
	}
	if c.values, err = readValues(dir, keys); err != nil {
		return nil, err
	}
	if c.Plan, err = c.resolve(c.values); err != nil {
		return nil, err
	}
	for _, allowed := range c.Plan.Allow {
		if resolved, _ := filepath.EvalSymlinks(allowed); source.Within(dir, resolved) {
			return nil, fmt.Errorf("allow: %s holds this contest, which no bot may read", allowed)
		}
	}
	final, _ := keys["final"].(map[string]any)
	if err := c.readFinal(dir, final); err != nil {
		return nil, fmt.Errorf("[final] %w", err)
	}
	if err := c.readSuite(dir); err != nil {
		return nil, fmt.Errorf("suite: %w", err)
	}
	return c, c.check()
}

func checkKeys(keys map[string]any) error {
	for _, section := range []struct {
		table any
		known []string
	}{
		{keys, slices.Concat(keysOf[Config](), settingKeys(), []string{"deadline", "final"})},
		{keys["limits"], keysOf[Limits]()},
		{keys["oidc"], keysOf[OIDC]()},
		{keys["final"], finalKeys()},
	} {
		table, isTable := section.table.(map[string]any)
		if !isTable && section.table != nil {
			return errors.New("limits, oidc and final are headings, as in [final]")
		}
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if !slices.Contains(section.known, key) {
				return typo.Unknown("key", key, section.known)
			}
		}
	}
	return nil
}

func keysOf[T any]() (keys []string) {
	for field := range reflect.TypeFor[T]().Fields() {
		if key := field.Tag.Get("toml"); key != "" && key != "-" {
			keys = append(keys, key)
		}
	}
	return keys
}

// settingKeys leaves out what a contest decides itself: seeds, seats and confinement.
func settingKeys() []string {
	keys := []string{"maps"}
	for _, s := range settings.Table {
		if s.Reach != settings.Schedule && s.Name != "seed" && s.Name != "sandbox" {
			keys = append(keys, s.Key())
		}
	}
	return keys
}

// readDeadline refuses a time with no zone, which would depend on where the server stands.
func readDeadline(value any) (time.Time, error) {
	switch v := value.(type) {
	case nil:
		return time.Time{}, nil
	case time.Time:
		return v, nil
	case string:
		if t, err := time.Parse(time.RFC3339, strings.Replace(v, " ", "T", 1)); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("deadline: %v is not a date, a time and a zone, such as 2027-05-01T23:59:00-04:00 or 2027-05-01T23:59:00Z", value)
}

func (c *Config) readSuite(dir string) (err error) {
	if c.Suite == "" {
		return nil
	}
	name := settings.Value{Text: c.Suite, Dir: dir}.Path()
	if _, missing := os.Stat(name); missing != nil {
		name = c.Suite // a bundled one
	}
	c.Cases, err = suite.Load([]string{name}, suite.Options{Flags: confined(), Grading: true})
	return err
}
