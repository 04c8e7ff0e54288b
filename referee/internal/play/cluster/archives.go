package cluster

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"botmatch/referee/internal/bot/build"
)

// archives holds the bots' files, packed once, so that an edit during the run reaches no worker.
type archives struct {
	mu     sync.Mutex
	file   *os.File // already unlinked; nil before the first bot
	byBot  map[*build.Source]archive
	byName map[string]archive
}

type archive struct {
	name    string // its hash
	content *io.SectionReader
}

// add sets Broken in a bot that cannot be sent. An error is this machine's.
func (a *archives) add(bot *build.Bot) (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.file == nil {
		if a.file, err = os.CreateTemp("", "referee-archives-"); err != nil {
			return err
		}
		_ = os.Remove(a.file.Name()) // at worst a temporary file stays
		a.byBot, a.byName = map[*build.Source]archive{}, map[string]archive{}
	}
	start, err := a.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	hash, spool := sha256.New(), bufio.NewWriter(a.file)
	packErr := build.Pack(io.MultiWriter(hash, spool), *bot)
	flushErr := spool.Flush() // repeats any failure to write, which is no bot's doing
	end, err := a.file.Seek(0, io.SeekCurrent)
	if err = errors.Join(flushErr, err); err != nil {
		return err
	}
	if packErr != nil {
		bot.Broken = packErr.Error()
		return a.file.Truncate(start)
	}
	name := fmt.Sprintf("%x", hash.Sum(nil))
	if _, again := a.byName[name]; again {
		err = a.file.Truncate(start)
	} else {
		a.byName[name] = archive{name, io.NewSectionReader(a.file, start, end-start)}
	}
	a.byBot[bot.Source] = a.byName[name]
	return err
}

// of has no name for a broken bot.
func (a *archives) of(bot build.Bot) archive {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.byBot[bot.Source]
}
