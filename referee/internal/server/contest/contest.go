// Package contest is a contest's folder, and what people may do with it.
//
// [Create] makes the folder and [Open] opens it, for a server or for a command beside
// one. The methods of a [Contest] hold the rules: who may submit until when, what the
// standings are, and who sees which match. Package judge plays for it, and package web shows it.
//
// Beside the organiser's own files, the folder holds the settings, the store, the
// final's tournament, and a work folder that can be deleted whenever no server runs.
package contest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/escape"
)

// The folders in a contest's, beside the store's.
const (
	workDir  = "work"
	finalDir = "final"
)

// Contest is an open contest. It is safe for concurrent use, and must be closed.
type Contest struct {
	Dir      string // absolute, with no link in it
	Store    *store.Store
	Accounts *accounts.Accounts

	// Wake has a value when there may be something new to play.
	Wake chan struct{}

	config    atomic.Pointer[config.Config]
	uploading atomic.Int64
	games     sync.Map // for each user's game, the state of its code when it was read

	reading  sync.Mutex
	readAt   time.Time // when the settings that were last read had been changed
	mistaken error     // what is wrong with them
}

// Open opens the contest in a folder, even if its settings are wrong.
func Open(ctx context.Context, dir string) (*Contest, error) {
	if _, err := os.Stat(filepath.Join(dir, config.Name)); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a contest, since it has no %s; `referee contest new %s` makes one", dir, config.Name, escape.Shell(dir))
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	c := &Contest{Dir: dir, Wake: make(chan struct{}, 1)}
	for _, folder := range []string{c.TempDir(), filepath.Join(dir, store.SourcesDir)} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return nil, err
		}
	}
	if c.Store, err = store.Open(ctx, dir); err != nil {
		return nil, err
	}
	c.Accounts = accounts.New(c.Store)
	err = c.Store.Write(func(tx store.Tx) error {
		_, err := accounts.FirstOrganiser(tx)
		return err
	})
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// ReadSettings must succeed before anything that depends on them is called. It changes nothing in the store.
func (c *Contest) ReadSettings() error {
	settings, err := config.Read(c.Dir)
	c.config.Store(settings)
	return err
}

// Close ends its use.
func (c *Contest) Close() error { return c.Store.Close() }

// WorkDir is a folder for what can be made again.
func (c *Contest) WorkDir(name string) string { return filepath.Join(c.Dir, workDir, name) }

// TempDir is for temporary files on the contest's disk.
func (c *Contest) TempDir() string { return c.WorkDir("temp") }

// Config is the last settings that were right.
func (c *Contest) Config() *config.Config { return c.config.Load() }

// Refresh takes up the settings if their file has changed. It returns what is wrong with
// them, for as long as that is so; the earlier ones then stay in force.
func (c *Contest) Refresh() error {
	c.reading.Lock()
	defer c.reading.Unlock()
	info, err := os.Stat(filepath.Join(c.Dir, config.Name))
	if err != nil {
		return err
	}
	if info.ModTime().Equal(c.readAt) {
		return c.mistaken
	}
	settings, err := config.Read(c.Dir)
	if err == nil {
		if err := c.adopt(settings); err != nil {
			return err
		}
	}
	c.readAt, c.mistaken = info.ModTime(), err
	return err
}

// adopt never lets matches under different settings count together. A return to earlier settings takes up their round.
func (c *Contest) adopt(settings *config.Config) error {
	err := c.Change(func(tx store.Tx) error {
		state, err := tx.State()
		if err != nil {
			return err
		}
		round, err := tx.LastRound(settings.Definition())
		if err == nil && round == 0 {
			round, err = tx.AddRound(settings.Definition())
		}
		if err == nil && state.Round != 0 && round != state.Round {
			err = tx.Audit(config.Name, "changed what is played, so the ladder is in round %d", round)
		}
		if err == nil && settings.Suite != state.Suite {
			err = tx.ClearMarks()
		}
		if err != nil || round == state.Round && settings.Suite == state.Suite {
			return err
		}
		return tx.ChangeState(func(s *store.State) { s.Round, s.Suite = round, settings.Suite })
	})
	if err == nil {
		c.config.Store(settings)
	}
	return err
}

// Change is [store.Store.Write] for a change that the judge should hear of.
func (c *Contest) Change(change func(store.Tx) error) error {
	err := c.Store.Write(change)
	select {
	case c.Wake <- struct{}{}:
	default:
	}
	return err
}

// Deadline is a team's, or the zero time if there is none.
func (c *Contest) Deadline(team store.Team) time.Time {
	deadline := c.Config().Deadline
	if !deadline.IsZero() && team.Extension.Time().After(deadline) {
		return team.Extension.Time()
	}
	return deadline
}
