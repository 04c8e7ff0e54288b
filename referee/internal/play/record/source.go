package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// Source is a record or a tournament's folder, and which of its matches is wanted.
type Source struct {
	Path  string
	Index *int            // nil if none was named
	Notes io.Writer       // for warnings
	Game  *engine.Process // that [Source.Verify] asks about matches of a user's game; may be nil
}

// each visits matches until visit returns false. It is an error if there is none.
func (s Source) each(ctx context.Context, visit func(*Match) bool) error {
	file := File(s.Path)
	inTournament, empty := file != s.Path, true
	for m, err := range Read(file) {
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, ErrTorn) && inTournament: // it may be being written just now
			fmt.Fprintln(s.Notes, "referee: warning:", escape.Line(err.Error())+", and is left out")
		case errors.Is(err, fs.ErrNotExist) && inTournament:
			return fmt.Errorf("%s is not a tournament's folder: it has no %s", s.Path, LogName)
		case errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("%s: there is no such record", s.Path)
		case err != nil:
			return err
		case !visit(m):
			return nil
		default:
			inTournament, empty = inTournament || m.Tournament != nil, false
		}
	}
	if empty {
		return fmt.Errorf("%s is empty: it holds no match", file)
	}
	return nil
}

// Pick returns the match with the index, or else the first, once it is verified.
// Where a tournament has played an index again, the later match stands.
func (s Source) Pick(ctx context.Context) (*Match, error) {
	var picked *Match
	wanted, indexes := s.Index, map[int]bool{}
	var lowest, highest int
	err := s.each(ctx, func(m *Match) bool {
		if len(indexes) == 0 {
			lowest, highest = m.Index, m.Index
		}
		indexes[m.Index], lowest, highest = true, min(lowest, m.Index), max(highest, m.Index)
		if wanted == nil {
			wanted = new(m.Index)
		}
		if m.Index == *wanted && (picked == nil || m.Tournament != nil) {
			picked = m
		}
		return picked == nil || s.Index == nil || m.Tournament != nil
	})
	if err != nil {
		return nil, err
	}
	holds := fmt.Sprintf("%s, numbered from %d to %d", phrase.Count(len(indexes), "match"), lowest, highest)
	if len(indexes) == 1 {
		holds = fmt.Sprint("only match ", lowest)
	}
	if picked == nil {
		return nil, fmt.Errorf("%s has no match %d: it holds %s", s.Path, *wanted, holds)
	}
	if s.Index == nil && len(indexes) > 1 {
		fmt.Fprintf(s.Notes, "referee: this is match %d of %s; --match K picks another\n", picked.Index, holds)
	}
	return picked, s.verify(picked)
}

// Verify checks the match with the index, or else all, and counts them. It
// stops at the first that fails, which may be with a [*Mismatch].
func (s Source) Verify(ctx context.Context) (count int, err error) {
	warned := false
	check := func(m *Match) error {
		switch own := m.Spec.Own; {
		case own == nil && s.Game != nil:
			return fmt.Errorf("match %d is of the bundled %s, which needs no --game", m.Index, m.Game)
		case own == nil:
			return nil
		case s.Game == nil:
			return fmt.Errorf("match %d is of a user's game, and a record runs nothing by itself: add --game PATH, which was %s", m.Index, escape.Shell(own.Arg))
		case own.Hash != s.Game.Own.Hash && !warned:
			warned = true
			fmt.Fprintf(s.Notes, "referee: warning: %s is not the program that match %d was played with: its hash is %.12s, and the stored one %.12s\n",
				escape.Line(s.Game.Own.Arg), m.Index, s.Game.Own.Hash, escape.Line(own.Hash))
		}
		if err := m.VerifyWith(s.Game); err != nil {
			return fmt.Errorf("%s: match %d: %w", s.Path, m.Index, err)
		}
		return nil
	}
	if s.Index != nil {
		m, err := s.Pick(ctx)
		if err == nil {
			err = check(m)
		}
		return 1, err
	}
	var failure error
	err = s.each(ctx, func(m *Match) bool {
		if count, failure = count+1, s.verify(m); failure == nil {
			failure = check(m)
		}
		return failure == nil
	})
	return count, errors.Join(err, failure)
}

func (s Source) verify(m *Match) error {
	if err := m.Verify(); err != nil {
		return fmt.Errorf("%s: match %d: %w", s.Path, m.Index, err)
	}
	if m.Unfinished == TooLong {
		fmt.Fprintf(s.Notes, "referee: match %d was %s, so its moves stop before the end and its result is not checked\n", m.Index, m.Unfinished)
	} else if m.Unfinished != "" {
		fmt.Fprintf(s.Notes, "referee: match %d was %s, so its moves stop before the end\n", m.Index, escape.Line(m.Unfinished))
	}
	return nil
}
