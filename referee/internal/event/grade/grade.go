// Package grade marks a class: from a course's export and a suite to a mark for each student.
//
// A run has three steps, after each of which there is something to tell the teacher.
// [Open] reads the export, the gradebook and the overrides, gives each [Student] a [Work],
// and unpacks it. [Class.Greet] builds and greets each bot. [Class.Play] plays the suite's
// cases and its tournament, which gives each work its [Part]s and each student a mark.
//
// A mark is given only where it is the bot's own doing. Work that cannot be unpacked, or whose
// program is unclear, is held for the teacher to settle, and its student has no mark meanwhile.
//
// The output folder keeps the seeds, the aliases and every match. A match is found again by
// its description and its bots' content, so each run schedules everything and plays only what is new.
package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/grade/export"
	"botmatch/referee/internal/event/grade/gradebook"
	"botmatch/referee/internal/event/grade/likeness"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/settings"
)

// Options say what to mark. All but the first three may be empty.
type Options struct {
	Suite, Export, Out string
	Flags              settings.Values

	Gradebook, Column string
	Overrides         string   // the file, if it is not the one in Out
	Starters          []string // the course's own, beside those of `referee new`
	OutOf             float64  // scales the marks
	ZeroMissing       bool     // a student with no submission gets 0, and not no mark

	Alone    bool    // Export is one student's files, so there is no tournament
	DaysLate float64 // of that student
}

// Class is a run of marking. The caller must Close it.
type Class struct {
	Options
	Course   *suite.Course
	System   export.System
	Book     *gradebook.Book   // nil if there is none
	Target   *gradebook.Column // likewise
	Students []*Student        // in the gradebook's order, and then the export's
	Works    []*Work
	Ignored  []export.Ignored

	Ranking *tournament.Result // nil unless a tournament was played
	Alike   []Likeness

	folder   *folder
	store    *store
	starters likeness.Starters
}

// Student is a row of marks.
type Student struct {
	ID, Name string
	Row      *gradebook.Student // nil if the gradebook has none
	Work     *Work              // nil if nothing was handed in
	Excused  bool
	DaysLate int // past any extension
	Extended bool

	given *float64 // by the teacher, as the mark
}

// Work is a submission, which a group shares.
type Work struct {
	*export.Submission
	Students []*Student
	Alias    string
	Dir      string   // of its bot
	Program  string   // the file in it that was taken for the bot
	Others   []string // that look like bots too

	// At most one of these is set, and then it plays no match.
	Held   *Hold
	Failed *match.Fault // it does not build, or does not greet

	Parts []*Part // one for each case, and then the tournament

	names          []string // of its files
	bot            build.Bot
	print          likeness.Print
	moves          moves
	playsAsAnother bool
}

// Hold says why a work gets no mark, and what would settle it.
type Hold struct {
	Cause   string
	Key     string // of the overrides; "" if the cause lies with this machine
	Example string // of its value
}

// Plays reports whether the work has a bot that can play.
func (w *Work) Plays() bool { return w.Held == nil && w.Failed == nil }

// Open reads and checks all that was given, and unpacks the submissions.
func Open(ctx context.Context, o Options) (_ *Class, err error) {
	c := &Class{Options: o}
	defer func() {
		if err != nil {
			_ = c.Close()
		}
	}()
	if c.folder, err = readFolder(o.Out, o.Export); err != nil {
		return nil, err
	}
	c.Course, err = suite.LoadCourse(o.Suite, suite.Options{Flags: o.Flags, Grading: true, Seeds: &c.folder.Seeds})
	if err != nil {
		return nil, err
	}
	if o.Alone {
		c.Course.Tournament = nil
	}
	if err := errors.Join(c.readGradebook(), c.readStarters()); err != nil {
		return nil, err
	}
	if c.Overrides == "" {
		c.Overrides = filepath.Join(o.Out, OverridesName)
	}
	settled, err := readOverrides(c.Overrides, o.Overrides != "")
	if err != nil {
		return nil, err
	}
	read := export.Read
	if o.Alone {
		read = export.ReadOne
	}
	x, err := read(ctx, o.Export, os.TempDir())
	if err != nil {
		return nil, err
	}
	defer x.Close()
	c.System, c.Ignored = x.System, x.Ignored
	if err := c.folder.claim(); err != nil {
		return nil, err
	}
	if err := errors.Join(c.enrol(x, settled), settled.unused()); err != nil {
		return nil, errors.Join(err, c.SuggestOverrides())
	}
	if err := c.folder.giveAliases(c.Works); err != nil {
		return nil, err
	}
	return c, c.unpack(ctx, settled)
}

func (c *Class) readGradebook() (err error) {
	if c.Gradebook == "" {
		return nil
	}
	if c.Book, err = gradebook.Read(c.Gradebook); err != nil {
		return err
	}
	if c.Target, err = c.Book.Column(c.Column); err != nil {
		return err
	}
	if most := c.Target.OutOf; c.OutOf == 0 && most > 0 && c.Max() > most {
		return fmt.Errorf("%s: %q is out of %v, and %s gives %v: --out-of %[3]v scales the marks to fit, and --out-of %[5]v leaves them as they are",
			c.Gradebook, c.Target.Title, most, c.Suite, c.Max())
	}
	return nil
}

// Path returns where a file of the output goes.
func (c *Class) Path(name string) string { return filepath.Join(c.Out, name) }

// Close makes the stored matches durable, and frees the folder for another run.
func (c *Class) Close() (err error) {
	if c.store != nil {
		err = errors.Join(c.store.close(), os.RemoveAll(c.TournamentDir()))
	}
	if c.folder != nil {
		err = errors.Join(err, c.folder.close())
	}
	return err
}
