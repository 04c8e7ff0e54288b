package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/event/grade/archive"
	"botmatch/referee/internal/event/grade/export"
	"botmatch/referee/typo"
)

// unpack writes each work's folder afresh.
func (c *Class) unpack(ctx context.Context, settled *overrides) error {
	bots, err := filepath.Abs(c.Path(botsName))
	if err == nil {
		err = errors.Join(os.RemoveAll(bots), os.Mkdir(bots, 0o777))
	}
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(4, runtime.GOMAXPROCS(0))) // each may hold an archive's list in memory
	leftOut, names := make([][]string, len(c.Works)), archive.FolderNames{}
	for i, w := range c.Works {
		w.Dir = filepath.Join(bots, names.Claim(w.Label()))
		o := settled.ofWork(w)
		group.Go(func() (err error) {
			defer bug.Catch(&err)
			if leftOut[i], err = c.unpackWork(ctx, w, o); err != nil {
				return fmt.Errorf("%s: %w", w.Students[0].Title(), err)
			}
			return nil
		})
	}
	err = group.Wait()
	for i, w := range c.Works {
		for _, name := range leftOut[i] {
			c.Ignored = append(c.Ignored, export.Ignored{Name: w.Label() + ": " + name, Why: "it is an environment, a build or an old version"})
		}
	}
	return err
}

func (c *Class) unpackWork(ctx context.Context, w *Work, o *override) (leftOut []string, err error) {
	files := w.Files
	if o.files != "" {
		if err := c.folder.checkOutside(o.files); err != nil {
			return nil, err
		}
		other, err := archive.Open(ctx, o.files, filepath.Dir(w.Dir))
		if err != nil {
			return nil, fmt.Errorf("files in %s: %w", c.Overrides, err)
		}
		defer other.Close()
		files = other.Files
	}
	unpacked, err := archive.Unpack(ctx, files, w.Dir)
	w.names = unpacked.Names
	switch refusal, isRefused := errors.AsType[*archive.Refusal](err); {
	case isRefused:
		w.Held, err = &Hold{refusal.Cause, "files", "unpacked-by-hand"}, nil
	case err != nil:
	case len(files) == 0 && w.Typed:
		w.Held = &Hold{"it is a text or link entry, with no file", "files", "fetched-by-hand"}
	case o.main != "":
		err = c.choose(w, path.Clean(strings.ReplaceAll(o.main, `\`, "/")))
	}
	return unpacked.LeftOut, err
}

// choose makes a file the work's program, or a folder its bot.
func (c *Class) choose(w *Work, main string) (err error) {
	switch {
	case slices.Contains(w.names, main):
		w.Dir, err = build.ChooseProgram(w.Dir, main)
	case slices.ContainsFunc(w.names, func(name string) bool { return strings.HasPrefix(name, main+"/") }):
		w.Dir = filepath.Join(w.Dir, main)
	default: // as when the student has handed in again
		w.Held = &Hold{fmt.Sprintf("main in the overrides: %.400v", typo.Unknown("file", main, w.names)), "main", "bot.py"}
	}
	return err
}
