package grade

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/event/suite"
)

// The names in the output folder.
const (
	MarksName       = "marks.csv"
	GradebookName   = "gradebook.csv"
	FeedbackName    = "feedback"
	FeedbackZipName = "feedback.zip"
	SiteName        = "site"
	LikenessName    = "likeness.txt"
	OverridesName   = "overrides.toml"
	botsName        = "bots"
	stateName       = "state"
	memoryName      = stateName + "/class.json"
)

const folderFormat = 1

// folder is the output folder, and what it remembers from run to run.
type folder struct {
	Format  int               `json:"format"`
	Seeds   suite.Seeds       `json:"seeds"`
	Aliases map[string]string `json:"aliases"` // by a submission's key

	dir  string
	lock *flock.Flock
}

// readFolder changes nothing. A folder that is not yet one of marks must hold nothing that a run replaces.
func readFolder(dir, exported string) (*folder, error) {
	f := &folder{Format: folderFormat, Aliases: map[string]string{}, dir: dir}
	f.Seeds = *suite.FreshSeeds()
	if isInside(dir, exported) {
		return nil, fmt.Errorf("--out %s is inside the export, and would be taken for a student: choose a folder elsewhere", dir)
	}
	if err := f.checkOutside(exported); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, memoryName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		for _, name := range []string{MarksName, GradebookName, FeedbackName, FeedbackZipName, SiteName, LikenessName, botsName} {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return nil, fmt.Errorf("--out %s has a %s that referee grade did not write, and would replace: choose another folder", dir, name)
			}
		}
		return f, nil
	} else if err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	f.Format = 0
	err = json.Unmarshal(data, f)
	switch {
	case f.Format > folderFormat:
		return nil, fmt.Errorf("%s is in format %d, and this referee reads up to format %d: use a newer referee", path, f.Format, folderFormat)
	case err != nil || f.Format < 1 || f.Aliases == nil:
		return nil, fmt.Errorf("%s is damaged: choose another --out", path)
	}
	return f, nil
}

// checkOutside refuses an input that lies where each run writes afresh.
func (f *folder) checkOutside(input string) error {
	for _, name := range []string{botsName, FeedbackName, FeedbackZipName, SiteName} {
		if made := filepath.Join(f.dir, name); isInside(input, made) {
			return fmt.Errorf("%s is in %s, which each run writes afresh: use a copy", input, made)
		}
	}
	return nil
}

func isInside(path, dir string) bool { return source.Within(resolved(path), resolved(dir)) }

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path) // with no working folder, nothing opens later either
	if real, err := filepath.EvalSymlinks(path); err == nil || filepath.Dir(path) == path {
		return cmp.Or(real, path)
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}

// claim makes the folder, and keeps other runs out of it for as long as this process lives.
func (f *folder) claim() error {
	if err := errors.Join(os.MkdirAll(f.dir, 0o777), os.MkdirAll(filepath.Join(f.dir, stateName), 0o700)); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	f.lock = flock.New(filepath.Join(f.dir, stateName, "lock"))
	if locked, err := f.lock.TryLock(); err == nil && !locked { // a disk with no locks is still of use
		return fmt.Errorf("%s is in use: another referee is writing to it", f.dir)
	}
	return nil
}

func (f *folder) close() error {
	if f.lock == nil {
		return nil
	}
	return f.lock.Close()
}

var (
	aliasColors = strings.Fields(`amber azure beige bronze cobalt copper coral crimson ebony emerald golden indigo ivory lemon lilac magenta
		maroon mauve mint navy ochre orange pewter plum purple russet saffron sepia silver teal umber walnut`)
	aliasAnimals = strings.Fields(`alpaca badger beaver bison caribou cheetah condor cougar coyote dingo dolphin egret falcon ferret gazelle gecko
		heron ibex iguana jaguar kestrel koala lemur llama lynx marmot meerkat moose narwhal newt ocelot orca osprey otter panda pelican
		penguin puffin quokka raccoon salmon stoat tapir toucan turtle walrus wombat zebra`)
)

// giveAliases draws one for each work that has none yet, so no name or id says anything about it.
func (f *folder) giveAliases(works []*Work) error {
	taken := map[string]bool{}
	for _, alias := range f.Aliases {
		taken[alias] = true
	}
	for _, w := range works {
		for tries := 0; f.Aliases[w.Key] == ""; tries++ {
			alias := aliasColors[rand.N(len(aliasColors))] + "-" + aliasAnimals[rand.N(len(aliasAnimals))]
			if tries > 8 {
				alias += fmt.Sprint("-", 2+rand.N(len(taken)))
			}
			if !taken[alias] {
				f.Aliases[w.Key], taken[alias] = alias, true
			}
		}
		w.Alias = f.Aliases[w.Key]
	}
	data, err := json.MarshalIndent(f, "", "  ")
	if err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(f.dir, memoryName), append(data, '\n'), 0o600)
}
