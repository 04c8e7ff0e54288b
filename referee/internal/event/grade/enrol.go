package grade

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/event/grade/export"
	"botmatch/referee/internal/event/grade/gradebook"
)

// moodleLate is the end of a worksheet's Status, as in "Submitted for grading - 1 day 2 hours late".
var moodleLate = regexp.MustCompile(`(?:(\d+) days? )?((?:\d+ (?:hour|min|sec)s? )*)late\b`)

// Title names a student for the teacher.
func (s *Student) Title() string {
	if s.Name == "" || s.Name == s.ID {
		return s.ID
	}
	return s.Name + " (" + s.ID + ")"
}

// ids are those under which the overrides may name the student.
func (s *Student) ids() []string {
	if s.Work != nil && len(s.Work.Students) == 1 {
		return []string{s.ID, s.Work.Key}
	}
	return []string{s.ID}
}

// enrolment joins an export to a gradebook.
type enrolment struct {
	*Class
	roster  *roster
	settled *overrides
	byRow   map[*gradebook.Student]*Student
}

// enrol makes the students and the works. Its error names every row that is in doubt.
func (c *Class) enrol(x *export.Export, settled *overrides) error {
	e := enrolment{c, newRoster(x.System, c.Book), settled, map[*gradebook.Student]*Student{}}
	if c.Book != nil {
		for _, row := range c.Book.Students {
			e.byRow[row] = &Student{ID: e.roster.id(row), Name: row.Name, Row: row, Excused: c.Target.Excuses(row)}
			c.Students = append(c.Students, e.byRow[row])
		}
	}
	var doubts []error
	for _, submission := range x.Submissions {
		doubts = append(doubts, e.hand(submission))
	}
	for _, s := range c.Students {
		if o := settled.of(s.ids()...); s.Work == nil && o.files != "" {
			doubts = append(doubts, e.give(&Work{Submission: &export.Submission{Key: s.ID}}, s))
		}
	}
	for _, w := range c.Works {
		doubts = append(doubts, e.addPartners(w))
	}
	for _, s := range c.Students {
		o := settled.of(s.ids()...)
		s.Excused, s.given = s.Excused || o.excused, o.mark
		c.setLateness(s, o)
	}
	if err := errors.Join(doubts...); err != nil {
		return fmt.Errorf("%w\nMend the gradebook, or settle it with row or ignore in %s", err, c.Overrides)
	}
	if c.Book != nil && len(c.Works) > 0 && !slices.ContainsFunc(c.Students, func(s *Student) bool { return s.Row != nil && s.Work != nil }) {
		return fmt.Errorf("no row of %s has the id of any submission in this %s export, such as %s: it may be another assignment's or another system's; row in %s matches one by hand",
			c.Gradebook, x.System, c.Works[0].Key, c.Overrides)
	}
	return nil
}

// hand gives a submission to its authors.
func (e enrolment) hand(submission *export.Submission) error {
	var students []*Student
	isIgnored := false
	for _, author := range submission.Authors {
		o := e.settled.of(author.ID)
		found, err := e.find(author, o)
		if err != nil && !o.ignore {
			return err
		}
		isIgnored = isIgnored || o.ignore
		students = append(students, found...)
	}
	if isIgnored {
		e.Ignored = append(e.Ignored, export.Ignored{Name: submission.Key, Why: "the overrides say so"})
		return nil
	}
	for _, s := range students {
		if s.Row == nil {
			e.Students = append(e.Students, s)
		}
	}
	return e.give(&Work{Submission: submission}, students...)
}

// find returns the students whom an author stands for, or a new one if the gradebook has none.
func (e enrolment) find(author export.Author, o *override) (students []*Student, err error) {
	rows, err := e.roster.find(author)
	if o.row != "" && e.Book != nil {
		rows = make([]*gradebook.Student, 1)
		rows[0], err = e.roster.named(o.row)
	}
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		student := e.byRow[row]
		student.Name, students = cmp.Or(student.Name, author.Name), append(students, student)
	}
	if students == nil {
		students = []*Student{{ID: author.ID, Name: author.Name}}
	}
	return students, nil
}

func (e enrolment) give(w *Work, students ...*Student) error {
	for _, s := range students {
		if s.Work != nil && s.Work != w {
			return fmt.Errorf("%s has two submissions, %s and %s", s.Title(), s.Work.Key, w.Key)
		}
	}
	if w.Students == nil {
		e.Works = append(e.Works, w)
	}
	for _, s := range students {
		if s.Work == nil {
			s.Work, w.Students = w, append(w.Students, s)
		}
	}
	return nil
}

func (e enrolment) addPartners(w *Work) error {
	for _, id := range e.settled.ofWork(w).partners {
		partner := &Student{ID: id}
		if e.Book == nil {
			e.Students = append(e.Students, partner)
		} else if row, err := e.roster.named(id); err != nil {
			return err
		} else {
			partner = e.byRow[row]
		}
		if err := e.give(w, partner); err != nil {
			return err
		}
	}
	return nil
}

// ofWork gathers what is settled for a work under any of its authors.
func (all *overrides) ofWork(w *Work) *override {
	own := *all.of(w.Key)
	for _, s := range w.Students {
		o := all.of(s.ID)
		own.main, own.files = cmp.Or(own.main, o.main), cmp.Or(own.files, o.files)
		if own.partners == nil {
			own.partners = o.partners
		}
	}
	return &own
}

// setLateness counts a day that has begun as a whole one.
func (c *Class) setLateness(s *Student, o *override) {
	var days float64
	switch {
	case s.Work == nil:
	case c.Alone:
		days = c.DaysLate
	case o.late != nil:
		days = *o.late
	case !c.Course.Late.Due.IsZero() && !s.Work.Time.IsZero():
		days = s.Work.Time.Sub(c.Course.Late.Due).Hours() / 24
	case s.Work.Late: // by how much, Canvas does not say
		days = 1
	case s.Row != nil && c.System == export.Moodle:
		days = moodleDaysLate(s.Row.Cell("Status"))
	}
	s.DaysLate, s.Extended = int(math.Ceil(max(0, days-o.extension))), days > 0 && o.extension > 0
}

func moodleDaysLate(status string) float64 {
	found := moodleLate.FindStringSubmatch(strings.ToLower(status))
	if found == nil {
		return 0
	}
	days, _ := strconv.ParseFloat(found[1], 64) // there may be none
	if found[2] != "" || days == 0 {
		days++
	}
	return days
}
