package grade

import (
	"math"

	"botmatch/referee/internal/event/grade/gradebook"
)

// round keeps the two decimals that every gradebook takes.
func round(points float64) float64 { return math.Round(points*100) / 100 }

// Max is the highest mark.
func (c *Class) Max() float64 {
	if c.OutOf > 0 {
		return c.OutOf
	}
	return round(c.Course.Points())
}

// Mark is how a student's mark arose.
type Mark struct {
	Earned  float64 // the sum of the parts
	Scaled  float64 // to the class's Max
	Penalty float64 // for lateness
	Value   float64

	Given bool // the teacher set the value
	None  bool // no mark is due, or can be given yet
}

// Mark adds a student's parts up, once they have been played.
func (c *Class) Mark(s *Student) Mark {
	switch {
	case s.Excused:
		return Mark{None: true}
	case s.given != nil:
		return Mark{Value: round(*s.given), Given: true}
	case s.Work == nil:
		return Mark{None: !c.ZeroMissing}
	case s.Work.Held != nil:
		return Mark{None: true}
	}
	var m Mark
	for _, part := range s.Work.Parts {
		m.Earned = round(m.Earned + part.Points)
	}
	m.Scaled = m.Earned
	if c.OutOf > 0 && c.Course.Points() > 0 {
		m.Scaled = round(m.Earned * c.OutOf / c.Course.Points())
	}
	m.Penalty = round(m.Scaled * c.Course.Late.Share(s.DaysLate))
	m.Value = round(m.Scaled - m.Penalty)
	return m
}

// Unsettled lists the students who are owed a mark that cannot be given yet.
func (c *Class) Unsettled() (students []*Student) {
	for _, s := range c.Students {
		if s.Work != nil && s.Work.Held != nil && !s.Excused && s.given == nil {
			students = append(students, s)
		}
	}
	return students
}

// FilledGradebook returns the teacher's file with the marks in it.
func (c *Class) FilledGradebook() []byte {
	marks := map[*gradebook.Student]float64{}
	var excused []*gradebook.Student
	for _, s := range c.Students {
		switch m := c.Mark(s); {
		case s.Row == nil:
		case s.Excused:
			excused = append(excused, s.Row)
		case !m.None:
			marks[s.Row] = m.Value
		}
	}
	return c.Target.Fill(marks, excused)
}
