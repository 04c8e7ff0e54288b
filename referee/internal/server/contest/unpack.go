package contest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/event/grade/archive"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// inflation is how many times the limit on an upload its files may take.
const inflation = 10

// Unpack writes a submission's files into a new folder, and returns what to name as the bot: that
// folder, or a bundled bot. What is wrong with the files themselves is a [refusal.Invalid].
func (c *Contest) Unpack(ctx context.Context, id int64, dir string) (bot string, err error) {
	s, err := c.Store.Submission(id)
	if err != nil {
		return "", err
	}
	if s.Command != "" {
		return s.Command, os.MkdirAll(dir, 0o755)
	}
	path := c.Store.SourcePath(s.Source)
	if _, err := os.Stat(path); err != nil { // which is no fault of the submission's
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	sent := archive.File{Name: s.Filename, Size: s.Size, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
	_, err = archive.Unpack(ctx, []archive.File{sent}, dir)
	if refused, ok := errors.AsType[*archive.Refusal](err); ok {
		return "", refusal.Invalid.Errorf("The upload cannot be unpacked: %s.", escape.Text(refused.Cause))
	} else if err != nil {
		return "", err
	}
	return dir, chooseStandard(s, dir)
}

// CheckUnpacked holds the files that came out of an upload to their limit.
func (c *Contest) CheckUnpacked(dir string) error {
	tree, err := source.ListAll(dir)
	if limit := inflation * c.UploadLimit(); err == nil && tree.Size > limit {
		return refusal.Invalid.Errorf("The upload unpacks to more than the limit of %s. Leave out what the bot does not read.", phrase.Size(limit))
	}
	return err
}

// chooseStandard says in a bot.toml how to build pasted C++. A dialect has its own way.
func chooseStandard(s store.Submission, dir string) error {
	if s.Standard == "" || harness.Recognise(s.Filename, source.Text(filepath.Join(dir, s.Filename))) != "" {
		return nil
	}
	lines := fmt.Sprintf("build = \"c++ -std=gnu++%s -O2 -pthread %s -o bot\"\nrun = \"./bot\"\n", s.Standard, s.Filename)
	return os.WriteFile(filepath.Join(dir, source.ConfigName), []byte(lines), 0o644)
}
