package report

import (
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/internal/event/grade"
	"botmatch/referee/internal/event/grade/export"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/internal/text/table"
)

// listedIgnored bounds the one list that is about no student's mark.
const listedIgnored = 50

// section is a heading with a count, and rows under it. With no rows it is nothing.
func section(heading string, rows table.Table) string {
	if len(rows) == 0 {
		return ""
	}
	return fmt.Sprintf("\n%s (%d):\n%s\n", escape.Line(heading), len(rows), phrase.Indent("  ", strings.TrimSuffix(rows.Text(), "\n")))
}

// Found is the first report: whose work an export holds, and whose it does not.
func Found(c *grade.Class) string {
	var late, missing, strangers, excused, ignored table.Table
	handedIn := 0
	for _, s := range c.Students {
		switch {
		case s.Excused:
			excused.Add(s.Title())
		case s.Work == nil:
			missing.Add(s.Title())
		case s.DaysLate > 0 || s.Extended:
			late.Add(s.Title(), lateness(c, s))
		}
		if s.Work != nil {
			handedIn++
		}
		if c.Book != nil && s.Row == nil {
			strangers.Add(s.Title())
		}
	}
	for _, file := range c.Ignored[:min(len(c.Ignored), listedIgnored)] {
		ignored.Add(file.Name, file.Why)
	}
	noWork := "In the gradebook with no submission, so their cells stay as they are"
	if c.ZeroMissing {
		noWork = "In the gradebook with no submission, so they get 0"
	}
	heading := fmt.Sprintf("%s: a %s export, with %s from %s\n", c.Export, c.System, phrase.Count(len(c.Works), "submission"), phrase.Count(handedIn, "student"))
	text := escape.Text(heading+target(c)) + section("Late", late) + section("Excused", excused) + section(noWork, missing) +
		section("Submissions with no student in the gradebook, which are marked in marks.csv alone", strangers) + section("Ignored", ignored)
	if more := len(c.Ignored) - listedIgnored; more > 0 {
		text += fmt.Sprintf("  and %d more\n", more)
	}
	return text
}

func target(c *grade.Class) string {
	if c.Book == nil {
		return fmt.Sprintf("Marks are out of %v.\n", c.Max())
	}
	text := fmt.Sprintf("%s: %s; marks out of %v go under %q\n", c.Gradebook, phrase.Count(len(c.Book.Students), "student"), c.Max(), c.Target.Title)
	if most := c.Target.OutOf; most > 0 && most != c.Max() {
		text += fmt.Sprintf("That column is out of %v: --out-of %[1]v scales the marks to it.\n", most)
	}
	return text
}

func lateness(c *grade.Class, s *grade.Student) string {
	late := c.Course.Late
	var words []string
	switch {
	case s.DaysLate == 0:
		return "within an extension"
	case c.System != export.Canvas:
		words = append(words, phrase.Count(s.DaysLate, "day"))
	case late.PerDay > 0:
		words = append(words, phrase.Count(s.DaysLate, "day")+" (Canvas does not say; late in the overrides does)")
	}
	if s.Extended {
		words = append(words, "past an extension")
	}
	if late == (suite.Late{}) {
		return strings.Join(append(words, "no penalty, as the suite has no [late] table"), ", ")
	}
	return strings.Join(append(words, "loses "+phrase.Score(100*late.Share(s.DaysLate))+"%"), ", ")
}

// Greeted says which bots will play, and what the teacher has to settle.
func Greeted(c *grade.Class) string {
	var failed, chosen, withheld table.Table
	ready := 0
	for _, w := range c.Works {
		if w.Plays() {
			ready++
		} else if w.Failed != nil {
			failed.Add(authors(w), failedGist(w))
		}
		if w.Plays() && w.Others != nil {
			chosen.Add(authors(w), w.Program+", and not "+strings.Join(w.Others[:min(3, len(w.Others))], " or "))
		}
	}
	for _, part := range c.Parts() {
		if part.Withheld {
			withheld.Add(part.Name)
		}
	}
	return section("Submissions with several programs, of which this one plays; main in the overrides picks another", chosen) +
		section("Bots that cannot play, and get 0", failed) + unsettled(c) +
		section("Withheld, so students see no map, replay or stderr; withheld = false in the suite shows them", withheld) +
		fmt.Sprintf("\nReady to play: %d of %s.\n", ready, phrase.Count(len(c.Works), "bot"))
}

func unsettled(c *grade.Class) string {
	var held, lacking table.Table
	for _, s := range c.Unsettled() {
		if hold := s.Work.Held; hold.Key == "" {
			lacking.Add(s.Title(), hold.Cause)
		} else {
			held.Add(s.Title(), hold.Cause)
		}
	}
	return section("Not marked until you settle it in "+c.Overrides, held) + section("Not marked, since this machine lacks a program", lacking)
}

func authors(w *grade.Work) string {
	var titles []string
	for _, s := range w.Students {
		titles = append(titles, s.Title())
	}
	return strings.Join(titles, " & ")
}

// Likeness lists the works that are alike, and is for the teacher alone. It is empty if none are.
func Likeness(c *grade.Class) string {
	var starters, inSource, inMoves table.Table
	for _, w := range c.Works {
		if w.IsStarter() {
			starters.Add(authors(w))
		}
	}
	for _, alike := range c.Alike {
		var names []string
		for _, w := range alike.Works {
			names = append(names, authors(w))
		}
		if alike.InMoves {
			inMoves.Add(strings.Join(names, " = "))
		} else {
			inSource.Add(strings.Join(names, " = "))
		}
	}
	return section("The unchanged starter", starters) + section("The same but for names, comments and spacing", inSource) +
		section("The same moves in every case", inMoves)
}

// Marked ends a run with each student's mark.
func Marked(c *grade.Class) string {
	rows := table.Table{{"id", "name", "mark", "reason"}}
	var marks []float64
	for _, s := range c.Students {
		mark := "-"
		if m := c.Mark(s); !m.None {
			mark, marks = phrase.Score(m.Value), append(marks, m.Value)
		}
		rows.Add(s.ID, s.Name, mark, markReason(c, s))
	}
	summary := fmt.Sprintf("\nMarked %d of %s", len(marks), phrase.Count(len(c.Students), "student"))
	if slices.Sort(marks); len(marks) > 0 {
		median := (marks[len(marks)/2] + marks[(len(marks)-1)/2]) / 2
		summary += fmt.Sprintf(": from %v to %v out of %v, median %s", marks[0], marks[len(marks)-1], c.Max(), phrase.Score(median))
	}
	return "\n" + rows.Text() + Likeness(c) + opponentFaults(c) + unsettled(c) + summary + ".\n"
}

// opponentFaults names the cases in which the suite's own bots misbehaved, and may have given wins away.
func opponentFaults(c *grade.Class) string {
	var rows table.Table
	for i, part := range c.Parts() {
		for _, w := range c.Works {
			failures := w.Parts[i].Failures
			if j := slices.IndexFunc(failures, func(f suite.Failure) bool { return f.Check == "opponent" }); j >= 0 {
				rows.Add(part.Name, gist(failures[j].Trouble))
				break
			}
		}
	}
	return section("Cases whose opponent misbehaved, which may have given wins away", rows)
}
