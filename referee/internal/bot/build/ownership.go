package build

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

// checkOwnership refuses a submission that would pass off another's files, or the machine's, as its own.
func (r *resolver) checkOwnership(c *candidate, all []candidate) error {
	var others []string
	for _, other := range all {
		if other.Source != nil && other.Arg != c.Arg {
			for _, word := range other.Source.Words {
				if word.Own {
					others = append(others, word.Path)
				}
			}
		}
	}
	// Another bot is no helper, though it be imported: its name may as well be that of a standard module.
	c.Source.Helpers = slices.DeleteFunc(c.Source.Helpers, func(helper Word) bool {
		return linkIn(helper.Path, nil) != "" || slices.ContainsFunc(others, func(other string) bool { return source.Within(other, helper.Path) })
	})
	for _, word := range c.Source.Words {
		if !word.Own || r.abs(word.Text[len(word.Flag):]) != word.Path { // or it was found on PATH
			continue
		}
		if link := linkIn(word.Path, others); link != "" {
			return fmt.Errorf("%s is a link, and a submission's links are not followed: put a copy there", filepath.Base(link))
		}
	}
	return nil
}

// linkIn returns the link that a path ends in, or that stands where a pattern such as
// class/*/bot.py had its star. The links above that are the user's own.
func linkIn(path string, others []string) string {
	for part := path; part != "/"; part = filepath.Dir(part) {
		isAlike := func(other string) bool {
			dir, ok := strings.CutSuffix(other, path[len(part):])
			return ok && dir != part && filepath.Dir(dir) == filepath.Dir(part)
		}
		if info, err := os.Lstat(part); err == nil && info.Mode()&os.ModeSymlink != 0 && (part == path || slices.ContainsFunc(others, isAlike)) {
			return part
		}
	}
	return ""
}

// SetAside takes out the bots that this machine lacks a program for. The error names them, and is nil if there are none.
func SetAside(bots []Bot) (rest []Bot, err error) {
	for _, bot := range bots {
		if bot.Lacks {
			err = errors.Join(err, fmt.Errorf("%s is left out, through no fault of its own: %s", bot.Label, bot.Broken))
		} else {
			rest = append(rest, bot)
		}
	}
	return rest, err
}
