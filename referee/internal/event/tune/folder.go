package tune

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"botmatch/referee/internal/settings"
)

const (
	format    = 1
	stateName = "tuning.json"
	lockName  = ".lock"
)

// state is what a folder holds. It is replaced whole after each step.
type state struct {
	Format   int                 `json:"format"`
	Settings map[string][]string `json:"settings"` // all that must be equal to resume, by the name that messages use
	Leads    []float64           `json:"leads"`    // by step
	Faults   int                 `json:"faults"`
}

// readState gives nil if the folder has none.
func readState(dir string) (*state, error) {
	path, s := filepath.Join(dir, stateName), new(state)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	switch err := json.Unmarshal(data, s); {
	case s.Format > format:
		return nil, fmt.Errorf("%s is in format %d, and this referee reads up to format %d: use a newer referee", path, s.Format, format)
	case err != nil || s.Format < 1 || slices.ContainsFunc(s.Leads, func(lead float64) bool { return math.Abs(lead) > 1 }):
		return nil, fmt.Errorf("%s is damaged: choose another --out", path)
	}
	return s, nil
}

// UseStoredSeed makes a folder's seed the default, so that the command which made it resumes it.
func UseStoredSeed(dir string, values settings.Values) {
	if s, _ := readState(dir); dir != "" && s != nil { // [Tuning.Run] reports what is wrong with it
		values.Default("seed", s.Settings["--seed"]...)
	}
}

func (t *Tuning) settings() map[string][]string {
	spelled := map[string][]string{
		"the bot": {t.Bot.Hash}, "the version of the rules": {fmt.Sprint(t.Plan.Game.RulesVersion)},
		"--max-matches": {fmt.Sprint(t.MaxMatches)}, "--players": {fmt.Sprint(t.Players)}, "--against": nil,
	}
	for name, values := range t.Plan.Definition() {
		spelled["--"+name] = values
	}
	spelled["--map"] = nil
	for _, m := range t.Plan.Maps {
		spelled["--map"] = append(spelled["--map"], fmt.Sprintf("%.8x", sha256.Sum256([]byte(cmp.Or(m.Text, m.Name)))))
	}
	for _, p := range t.Params {
		spelled["--param"] = append(spelled["--param"], fmt.Sprint(p))
	}
	for _, bot := range t.Against {
		spelled["--against"] = append(spelled["--against"], bot.Hash)
	}
	return spelled
}

// lock makes the folder if need be. The caller closes the lock.
func lock(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	held := flock.New(filepath.Join(dir, lockName))
	if locked, err := held.TryLock(); err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("%s is in use: another referee is writing to it, and a folder takes one writer at a time", dir)
	}
	return held, nil
}

// resume takes over the folder's steps, if they are this tuning's.
func (s *state) resume(dir string) error {
	stored, err := readState(dir)
	if stored == nil {
		return err
	}
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Settings)), func(name string) bool { return slices.Equal(s.Settings[name], stored.Settings[name]) })
	if len(changed) > 0 {
		return fmt.Errorf("%s holds a different tuning, which differs in %s; give the same command to resume it, or another --out", dir, strings.Join(changed, ", "))
	}
	*s = *stored
	return nil
}

func (s *state) write(dir string) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(dir, stateName), append(data, '\n'), 0o666)
}
