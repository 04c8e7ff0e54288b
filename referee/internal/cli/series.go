package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

// series is the scheduler of one `referee run`: it shows, prints and keeps each match.
type series struct {
	*session
	screen              *screen
	json, quiet, summed bool

	path string          // of the record that was asked for
	file *record.Writer  // nil without one
	last *record.LastRun // nil unless the run is kept for a bare replay

	ctx         context.Context
	sum         *report.Series
	given, kept int
}

// play also closes the screen and the record.
func (s *series) play(ctx context.Context) error {
	s.ctx, s.sum = ctx, report.NewSeries(s.plan, s.bots)
	err := schedule.RunInOrder(ctx, s.Pool, s)
	s.screen.close()
	if s.file != nil {
		err = errors.Join(err, s.file.File.Close())
	} else if s.last != nil {
		s.last.Close()
	}
	if s.summed {
		_, writeErr := fmt.Print(s.sum.Text(s.replay))
		err = errors.Join(err, writeErr)
	}
	return err
}

func (s *series) Next() (pool.Job, bool) {
	if s.given == s.series().Len() {
		return pool.Job{}, false
	}
	job := s.series().At(s.given)
	s.given++
	if job.Observers = s.screen.watch(s.ctx, job.Spec); s.file != nil {
		job.Keep = record.Full
	} else if s.last != nil {
		job.Keep = s.last.Bounds()
	}
	return job, true
}

func (s *series) Observe(m *record.Match) error {
	for _, player := range m.Players {
		if player.Fault != nil && player.Fault.Kind == match.FaultBuild {
			return fmt.Errorf("%s %s", player.Label, player.Fault.Detail())
		}
	}
	s.sum.Add(m)
	s.screen.endMatch()
	keepErr := s.keep(m)
	var err error
	switch {
	case s.json:
		err = escape.JSON(os.Stdout, m.Result)
	case s.series().Len() == 1:
		_, err = fmt.Print(report.Match(s.plan.Game, &m.Result, s.replay(m.Index)))
	case !s.quiet:
		_, err = fmt.Printf("match %d: %s\n", m.Index, report.Verdict(s.plan.Game, &m.Result))
	}
	return errors.Join(err, keepErr)
}

// Salvage keeps what an interruption left unreported. The run has its error already.
func (s *series) Salvage(m *record.Match) { _ = s.keep(m) }

func (s *series) keep(m *record.Match) error {
	if s.file == nil {
		if s.last != nil && s.last.Add(m) {
			s.kept++
		}
		return nil
	}
	if err := s.file.Add(m); err != nil {
		return fmt.Errorf("cannot write the record: %w", err)
	}
	if m.Unfinished == record.TooLong {
		return fmt.Errorf("match %d is too long for a line of a record, which is limited to 64 MiB: %s holds its result and first moves", m.Index, s.path)
	}
	return nil
}

func (s *series) replay(index int) report.Replay {
	switch {
	case s.file != nil:
		return report.Replay{"referee", "replay", s.path}
	case index < s.kept:
		return report.Replay{"referee", "replay"}
	}
	return nil
}
