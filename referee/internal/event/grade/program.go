package grade

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/event/grade/archive"
	"botmatch/referee/internal/event/grade/likeness"
)

// checkProgram tells a bot that was not found from one that does not work. It is certain that there is
// none only where all the files are documents, and that the right one failed only where there is no other.
func (c *Class) checkProgram(w *Work) {
	main, err := build.FindProgram(w.Dir)
	if err == nil {
		w.Program, w.Others = main, build.OtherPrograms(w.Dir, main)
	}
	unknown := slices.IndexFunc(w.names, func(name string) bool { return !archive.IsDocument(name) })
	switch unclear, isUnclear := errors.AsType[*build.UnclearError](err); {
	case isUnclear:
		w.Held = &Hold{"it is unclear which file is the program: " + unclear.Files(), "main", unclear.Names[0]}
	case errors.Is(err, build.ErrNoProgram) && unknown >= 0:
		w.Held = &Hold{"it has no program of a kind that the referee knows, but has " + w.names[unknown], "files", "a-copy-with-a-bot.toml"}
	case w.Others != nil && w.Failed != nil:
		w.Held = &Hold{fmt.Sprintf("%s cannot play, and %s may be the program", main, w.Others[0]), "main", w.Others[0]}
	case w.Others != nil && c.starters.Print(likeness.Files{main: source.Text(filepath.Join(w.Dir, main))}).IsStarter:
		w.Held = &Hold{fmt.Sprintf("%s is the unchanged starter, and %s may be the program", main, w.Others[0]), "main", w.Others[0]}
	default:
		return
	}
	w.Failed = nil
}
