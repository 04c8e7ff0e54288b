package grade

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// Each line of the store is a record with one more field in front, so that opening it decodes no JSON.
const (
	keyStart  = `{"key":"`
	keyLength = 32
)

// store is a pool that plays no match twice. It appends each to a file as it ends.
type store struct {
	pool.Pool
	rules  map[string]int    // the version of each game
	played func(stored bool) // is told of each match, one at a time

	mu    sync.Mutex
	file  *os.File
	size  int64
	lines map[string]span // by key
}

type span struct{ offset, length int64 }

// openStore drops a last line that was cut short.
func openStore(path string, p pool.Pool, plans []*settings.Plan) (*store, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	s := &store{Pool: p, rules: map[string]int{}, played: func(bool) {}, file: file, lines: map[string]span{}}
	for _, plan := range plans {
		s.rules[plan.Game.Name] = plan.Game.RulesVersion
	}
	for line, err := range record.Lines(path, file) {
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		if rest, ok := bytes.CutPrefix(line.Data, []byte(keyStart)); ok && line.Ended && len(rest) > keyLength {
			s.lines[string(rest[:keyLength])] = span{line.Offset, int64(len(line.Data))}
			s.size = line.Offset + int64(len(line.Data))
		}
	}
	if err := file.Truncate(s.size); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return s, nil
}

// key names a match by all that decides it, and by nothing that says where it stands in a run or on a disk.
func (s *store) key(spec match.Spec) string {
	spec.Index, spec.Seats = 0, slices.Clone(spec.Seats)
	if spec.Own != nil {
		spec.Own = &engine.Own{Hash: spec.Own.Hash}
	}
	if spec.Map.Text != "" {
		spec.Map.Name = ""
	}
	for i := range spec.Seats {
		seat := &spec.Seats[i]
		seat.Position, seat.Arg, seat.Command = 0, "", nil
	}
	data, _ := json.Marshal(spec) // it is plain data
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(data, s.rules[spec.Game])))[:keyLength]
}

// Enter has every bot hashed, since that is how it is known again.
func (s *store) Enter(ctx context.Context, args []string, under pool.Conditions, options build.Options) ([]build.Bot, error) {
	options.Hash = true
	return s.Pool.Enter(ctx, args, under, options)
}

// Play returns the stored match, if there is a whole one, and otherwise plays and stores it.
func (s *store) Play(ctx context.Context, job pool.Job) (*record.Match, error) {
	m, err := s.find(job.Spec)
	stored := err == nil
	if !stored {
		job.Keep = record.Brief
		if m, err = s.Pool.Play(ctx, job); err != nil {
			return m, err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !stored {
		err = s.add(job.Spec, m)
	}
	s.played(stored)
	return m, err
}

func (s *store) line(spec match.Spec) (span, bool) {
	key := s.key(spec)
	s.mu.Lock()
	defer s.mu.Unlock()
	line, ok := s.lines[key]
	return line, ok
}

// find returns a stored match as if it had been played from this description.
func (s *store) find(spec match.Spec) (*record.Match, error) {
	line, ok := s.line(spec)
	if !ok {
		return nil, fmt.Errorf("match %d is not in %s", spec.Index, s.file.Name())
	}
	data := make([]byte, line.length)
	if _, err := s.file.ReadAt(data, line.offset); err != nil {
		return nil, err
	}
	m, err := record.Decode(data)
	if err != nil {
		return nil, err
	}
	m.Spec, m.Index, m.Map = spec, spec.Index, spec.Map.Name
	m.Spec.Seats = slices.Clone(spec.Seats)
	for i := range min(len(spec.Seats), len(m.Players)) {
		m.Players[i].Bot = spec.Seats[i].Position
	}
	return m, nil
}

func (s *store) add(spec match.Spec, m *record.Match) error {
	encoded, err := m.Encode()
	if err != nil {
		return err
	}
	key := s.key(spec)
	line := append([]byte(keyStart+key+`",`), encoded[1:]...)
	if _, err := s.file.WriteAt(line, s.size); err != nil {
		return fmt.Errorf("%w; the matches before it are kept, and the same command resumes", err)
	}
	s.lines[key] = span{s.size, int64(len(line))}
	s.size += int64(len(line))
	return nil
}

func (s *store) close() error { return errors.Join(s.file.Sync(), s.file.Close()) }
