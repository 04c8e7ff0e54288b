package record

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"botmatch/referee/internal/play/match"
)

// Store keeps the matches of one run. Call Open, and in the end Close.
type Store struct {
	Path     string // the file to write
	KeepLast bool   // without a Path, keep the run for a bare `referee replay`

	file     *os.File
	size     int64
	last     lastRun
	lastFull atomic.Bool

	mu      sync.Mutex
	pending map[int]*Match // played, but not yet added
}

// Open finds out, before any play, whether the file can be written. An
// existing one keeps its content until there is a match to replace it with.
func (s *Store) Open() (err error) {
	s.pending = map[int]*Match{}
	if s.Path != "" {
		s.file, err = os.OpenFile(s.Path, os.O_WRONLY|os.O_CREATE, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write the record: %w", err)
	}
	return nil
}

// Play plays a match, recording it if it is to be kept. It is safe for concurrent use.
func (s *Store) Play(ctx context.Context, station *match.Station, spec match.Spec, watchers ...match.Observer) (match.Result, *Match, error) {
	bounds := Full
	if s.file == nil {
		if bounds = lastBounds; !s.KeepLast || s.lastFull.Load() {
			result, err := station.Play(ctx, spec, watchers...)
			return result, nil, err
		}
	}
	m, err := Play(ctx, station, spec, bounds, watchers...)
	if m == nil {
		return match.Result{}, nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pending[m.Index] = m
	return m.Result, m, err
}

// Add writes a match that Play returned, if it returned one.
func (s *Store) Add(m *Match) error {
	if m == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.pending, m.Index)
	if s.file == nil {
		s.lastFull.Store(!s.last.add(m))
		return nil
	}
	if err := s.write(m); err != nil {
		clear(s.pending)
		return fmt.Errorf("cannot write the record: %w", err)
	}
	if m.Unfinished == TooLong {
		return fmt.Errorf("match %d is too long for a line of a record, which is limited to 64 MiB: %s holds its result and first moves", m.Index, s.Path)
	}
	return nil
}

func (s *Store) write(m *Match) error {
	line, err := m.Encode()
	if err != nil {
		return err
	}
	// Truncating fails on a pipe or a device, which has no old content.
	if s.size == 0 {
		_ = s.file.Truncate(0)
	}
	if _, err := s.file.Write(line); err != nil {
		_ = s.file.Truncate(s.size)
		return err
	}
	s.size += int64(len(line))
	return nil
}

// Close first writes what an interruption kept from being added.
func (s *Store) Close() error {
	var err error
	for _, index := range slices.Sorted(maps.Keys(s.pending)) {
		err = errors.Join(err, s.Add(s.pending[index]))
	}
	s.last.close()
	if s.file != nil {
		err = errors.Join(err, s.file.Close())
	}
	return err
}
