// Package plan turns the flags that every playing command shares into
// descriptions of matches, and a match back into the command that plays it.
package plan

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/typo"
)

const (
	defaultGame         = "tron"
	defaultStartTimeout = 5 * time.Second
	defaultGrace        = 100 * time.Millisecond
	defaultMemory       = 2 << 30
	longestLimit        = 1000 * time.Hour
)

// Settings are the shared flags or suite keys, as the user wrote them.
// An empty string or a nil pointer stands for the default.
type Settings struct {
	Dir string // what relative paths start from; "" is the working folder

	Game      string
	Maps      []string
	Set       []string // KEY=VALUE
	Seed      *uint64
	Matches   *int
	KeepSeats bool
	Jobs      *int

	Timeout, StartTimeout, Grace string
	OnLate, Clock, IO, Memory    string
	Cores                        *int
	Sandbox                      bool
	Allow                        []string
}

// SettingError is a bad value of one flag or key.
type SettingError struct {
	Flag string // without its dashes
	Err  error
}

func (e *SettingError) Error() string { return "--" + e.Flag + ": " + e.Err.Error() }
func (e *SettingError) Unwrap() error { return e.Err }

// checker keeps the first error, so that settings read as a list.
type checker struct{ err error }

func (c *checker) fail(flag string, err error) {
	if c.err == nil {
		c.err = &SettingError{Flag: flag, Err: err}
	}
}

func (c *checker) count(flag string, value *int, least, otherwise int) int {
	if value == nil {
		return otherwise
	}
	if *value < least {
		c.fail(flag, fmt.Errorf("must be at least %d, not %d", least, *value))
	}
	return *value
}

func (c *checker) duration(flag, value string, otherwise time.Duration) time.Duration {
	if value == "" {
		return otherwise
	}
	d, err := ParseDuration(value)
	if err != nil {
		c.fail(flag, err)
	}
	return d
}

// either reports whether the value is yes, which it must be unless it is no.
func (c *checker) either(flag, value, yes, no string, otherwise bool) bool {
	if value == "" {
		return otherwise
	}
	if value != yes && value != no {
		c.fail(flag, typo.Unknown("value", value, []string{no, yes}))
	}
	return value == yes
}

func (s Settings) limits(c *checker, g *game.Game) match.Limits {
	limits := match.Limits{
		Timeout:      c.duration("timeout", s.Timeout, g.Timeout),
		StartTimeout: c.duration("start-timeout", s.StartTimeout, defaultStartTimeout),
		Grace:        c.duration("grace", s.Grace, defaultGrace),
		KillLate:     c.either("on-late", s.OnLate, "kill", "default", false),
		FairClock:    c.either("clock", s.Clock, "fair", "wall", fairByDefault(s.Sandbox)),
		Pipe:         c.either("io", s.IO, "pipe", "pty", false),
		Cores:        c.count("cores", s.Cores, 0, 1),
		Memory:       defaultMemory,
		Sandbox:      s.Sandbox,
	}
	if s.Memory != "" {
		var err error
		if limits.Memory, err = parseSize(s.Memory); err != nil {
			c.fail("memory", err)
		} else if limits.Memory > 0 && !proc.SeesTrees {
			c.fail("memory", errors.New("the memory limit needs Linux"))
		}
	}
	if limits.FairClock && !proc.SeesTrees {
		c.fail("clock", errors.New("the fair clock needs Linux"))
	}
	for _, path := range s.Allow {
		if _, err := os.Stat(s.path(path)); err != nil {
			c.fail("allow", fmt.Errorf("%s: %w", path, errors.Unwrap(err)))
		}
		limits.Allow = append(limits.Allow, s.path(path))
	}
	if len(s.Allow) > 0 && !s.Sandbox {
		c.fail("allow", errors.New("it says what sandboxed bots may read, so it needs --sandbox"))
	}
	return limits
}

func fairByDefault(sandbox bool) bool { return proc.SeesTrees && !sandbox }

func (s Settings) path(path string) string {
	if s.Dir == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Dir, path)
}

// ParseDuration reads "300ms", "2s" or a bare number of seconds.
func ParseDuration(value string) (time.Duration, error) {
	spelled := strings.ReplaceAll(value, " ", "")
	if _, err := strconv.ParseFloat(spelled, 64); err == nil {
		spelled += "s"
	}
	d, err := time.ParseDuration(spelled)
	if err != nil || d < 0 || d > longestLimit {
		return 0, fmt.Errorf("%q is not a time such as 300ms, 2s or 0.5", value)
	}
	return d, nil
}

// parseSize reads "256M", "1.5GiB" or a number of bytes. Units are powers of 1024.
func parseSize(value string) (int64, error) {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(value), "B"), "I")
	unit := 1.0
	if i := strings.IndexAny(number, "KMGT"); i >= 0 && i == len(number)-1 {
		number, unit = number[:i], math.Pow(1024, float64(1+strings.IndexByte("KMGT", number[i])))
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	switch size := n * unit; {
	case err != nil || !(size >= 0 && size < 1<<60):
		return 0, fmt.Errorf("%q is not a size such as 256M or 2G", value)
	case size > 0 && size < 1<<20:
		return 0, fmt.Errorf("no bot fits in %s bytes; give a size such as 256M, or 0 for no limit", strconv.FormatFloat(size, 'f', 0, 64))
	default:
		return int64(size), nil
	}
}
