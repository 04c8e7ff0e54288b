// Package resume is the folder of a run that the same command takes up again.
//
// The folder has one writer, who holds its [Lock], and one small [File] of state. That
// begins with a [Header], which spells out all that must be equal for the run to go on.
package resume

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/settings"
)

const lockName = ".lock"

// Header is embedded in a run's state.
type Header struct {
	Format   int                 `json:"format"`
	Settings map[string][]string `json:"settings"` // by the name that messages use
}

// Spell gives the settings of a plan for a table of so many players. A run adds its own.
func Spell(p *settings.Plan, players int) map[string][]string {
	spelled := map[string][]string{"the version of the rules": {fmt.Sprint(p.Game.RulesVersion)}, "--players": {fmt.Sprint(players)}}
	for name, values := range p.Definition() {
		spelled["--"+name] = values
	}
	spelled["--map"] = nil
	for _, m := range p.Maps {
		spelled["--map"] = append(spelled["--map"], fmt.Sprintf("%.8x", sha256.Sum256([]byte(cmp.Or(m.Text, m.Name)))))
	}
	return spelled
}

// Lock makes the folder if need be, unless it would be a part of one of the bots. The caller closes the lock.
func Lock(dir string, bots ...build.Bot) (*flock.Flock, error) {
	for _, bot := range bots {
		if bot.Holds(dir) {
			return nil, fmt.Errorf("--out %s is inside the bot %s, which would change as it plays: choose a folder elsewhere", dir, bot.Label)
		}
	}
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

// File is where one kind of run keeps its state.
type File struct {
	Kind   string // as in "tuning"
	Format int    // that is written. Every earlier one is read
}

// Path is the file's in a folder.
func (f File) Path(dir string) string { return filepath.Join(dir, f.Kind+".json") }

// Read fills a state that embeds a [Header], and reports whether the folder had one.
func (f File) Read(dir string, state any) (found bool, err error) {
	data, err := os.ReadFile(f.Path(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	var h Header
	switch err := json.Unmarshal(data, &h); {
	case h.Format > f.Format:
		return false, fmt.Errorf("%s is in format %d, and this referee reads up to format %d: use a newer referee", f.Path(dir), h.Format, f.Format)
	case err != nil || h.Format < 1 || json.Unmarshal(data, state) != nil:
		return false, f.Damaged(dir)
	}
	return true, nil
}

// Damaged is the error for a state that makes no sense.
func (f File) Damaged(dir string) error {
	return fmt.Errorf("%s is damaged: choose another --out", f.Path(dir))
}

// Write replaces the state whole.
func (f File) Write(dir string, state any) error {
	data, err := json.Marshal(state)
	if err != nil {
		return err
	}
	return renameio.WriteFile(f.Path(dir), append(data, '\n'), 0o666)
}

// Same is nil if the stored run is the wanted one, and otherwise names what differs.
func (f File) Same(dir string, stored, wanted Header) error {
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(wanted.Settings)), func(name string) bool {
		return slices.Equal(wanted.Settings[name], stored.Settings[name])
	})
	if len(changed) == 0 {
		return nil
	}
	return fmt.Errorf("%s holds a different %s, which differs in %s; give the same command to resume it, or another --out", dir, f.Kind, strings.Join(changed, ", "))
}

// UseStoredSeed makes a folder's seed the default, so that the command which made it resumes it.
func (f File) UseStoredSeed(dir string, values settings.Values) {
	var h Header
	if found, _ := f.Read(dir, &h); dir != "" && found { // the run reports what is wrong with it
		values.Default("seed", h.Settings["--seed"]...)
	}
}
