package contest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/escape"
)

// gameDir is where a new contest gets its copy of a user's game.
const gameDir = "game"

// Create makes a contest in a folder that has none. A game that is a path is copied into it.
func Create(dir, game string) error {
	path := filepath.Join(dir, config.Name)
	if exists(path) {
		return fmt.Errorf("%s is a contest already; name another folder", dir)
	}
	plan, err := settings.Values{"game": {{Text: game}}}.Resolve()
	if err != nil {
		return err
	}
	if plan.Own != nil && !exists(game) {
		return fmt.Errorf("--game %q is a command: name the game's file, or a folder whose bot.toml has that command", game)
	}
	abs, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil && plan.Own != nil {
		game, err = copyGame(plan.Private, abs)
	}
	if err != nil {
		return err
	}
	return renameio.WriteFile(path, config.Template(escape.Line(filepath.Base(abs)), game), 0o600)
}

// copyGame takes a game's own files, of which the first is the game, and returns its path from the contest's folder.
func copyGame(own []string, dir string) (string, error) {
	if inside, err := filepath.Rel(dir, own[0]); err == nil && inside != "." && filepath.IsLocal(inside) {
		return "./" + inside, nil
	}
	if source.Within(dir, own[0]) {
		return "", fmt.Errorf("%s is among the game's own files; put the contest elsewhere", dir)
	}
	for _, path := range own {
		if err := copyTree(path, filepath.Join(dir, gameDir, filepath.Base(path))); err != nil {
			return "", err
		}
	}
	return "./" + filepath.Join(gameDir, filepath.Base(own[0])), nil
}

// CheckGame objects once the code of a user's game has changed. A process reads a game only
// once, so its matches would count with those of the old rules.
func (c *Contest) CheckGame(plan *settings.Plan) error {
	var stamp strings.Builder
	for _, path := range plan.Private {
		tree, _ := source.List(path) // what is gone has changed too
		for _, e := range tree.Entries {
			if info, err := os.Stat(tree.Path(e)); err == nil && build.IsProgramName(tree.Path(e)) {
				fmt.Fprintln(&stamp, e.Name, info.ModTime())
			}
		}
	}
	if first, _ := c.games.LoadOrStore(plan.Own, stamp.String()); first != stamp.String() {
		return fmt.Errorf("%s has changed, so nothing is played until the server is started again", plan.GameArg())
	}
	return nil
}
