package cluster

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"

	"botmatch/referee/internal/bot/build"
)

// Cargo is the bots' files, packed once, so that an edit during the run reaches no worker.
// The caller must Close it.
type Cargo struct {
	file     *os.File                     // already unlinked
	names    []string                     // by position: the archive's hash, or "" for a broken bot
	archives map[string]*io.SectionReader // by that name
}

// Pack packs the bots that are not broken, and sets Broken in any that cannot be sent.
func Pack(bots []build.Bot) (*Cargo, error) {
	file, err := os.CreateTemp("", "referee-cargo-")
	if err != nil {
		return nil, fmt.Errorf("packing the bots: %w", err)
	}
	_ = os.Remove(file.Name()) // at worst a temporary file stays
	c := &Cargo{file: file, names: make([]string, len(bots)), archives: map[string]*io.SectionReader{}}
	for i := range bots {
		if bots[i].Broken != "" {
			continue
		}
		if c.names[i], err = c.add(&bots[i]); err != nil {
			c.Close()
			return nil, fmt.Errorf("packing the bots: %w", err)
		}
	}
	return c, nil
}

func (c *Cargo) add(bot *build.Bot) (name string, err error) {
	start, err := c.file.Seek(0, io.SeekEnd)
	if err != nil {
		return "", err
	}
	hash, spool := sha256.New(), bufio.NewWriter(c.file)
	packErr := build.Pack(io.MultiWriter(hash, spool), *bot)
	flushErr := spool.Flush() // repeats any failure to write, which is no bot's doing
	end, err := c.file.Seek(0, io.SeekCurrent)
	if err = errors.Join(flushErr, err); err != nil {
		return "", err
	}
	if packErr != nil {
		bot.Broken = packErr.Error()
		return "", c.file.Truncate(start)
	}
	if name = fmt.Sprintf("%x", hash.Sum(nil)); c.archives[name] != nil {
		return name, c.file.Truncate(start)
	}
	c.archives[name] = io.NewSectionReader(c.file, start, end-start)
	return name, nil
}

// Close frees the space.
func (c *Cargo) Close() { c.file.Close() }
