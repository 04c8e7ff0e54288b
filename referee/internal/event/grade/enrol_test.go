package grade

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"botmatch/referee/internal/event/grade/archive/archivetest"
)

const lateSuite = "[[case]]\nbots = ['.', 'randbot']\npoints = 10\n[late]\nper_day = 0.1\ndue = 2026-10-05T12:00:00\n"

// open lays a course out in a new working folder. An exported name may end in =CONTENT.
func open(t *testing.T, book, overrides string, exported ...string) (*Class, error) {
	t.Chdir(t.TempDir())
	files := archivetest.Files{}
	for _, name := range exported {
		name, content, _ := strings.Cut(name, "=")
		files[name] = content
	}
	for name, content := range map[string]string{"s.toml": lateSuite, "x.zip": archivetest.Zip(t, files), "book.csv": book, "o.toml": overrides, "sent.py": ""} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	c, err := Open(t.Context(), Options{Suite: "s.toml", Export: "x.zip", Out: "out", Gradebook: "book.csv", Overrides: "o.toml"})
	if err == nil {
		t.Cleanup(func() { _ = c.Close() })
	}
	return c, err
}

// roll gives each student's id, folder and files, and days late, or else the error.
func roll(c *Class, err error) string {
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, s := range c.Students {
		line := s.ID
		if s.Work != nil {
			line += fmt.Sprint(" ", filepath.Base(s.Work.Dir), s.Work.names)
		}
		for word, holds := range map[string]bool{fmt.Sprint(" +", s.DaysLate): s.DaysLate > 0, " excused": s.Excused, " stranger": s.Row == nil} {
			if holds {
				line += word
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestWhoGetsWhichWork(t *testing.T) {
	const (
		canvas    = "Student,ID,SIS User ID,SIS Login ID,Mark\n\"Doe, Jane\",1,2,jdoe,\n\"Roe, Rick\",2,1,rroe,\n\"Poe, Al\",3,9,apoe,EX\n"
		worksheet = "Identifier,Full name,Group,Status,Grade\nParticipant 1,Jane Doe,Équipe A,Submitted - 1 day 2 hours late,\n" +
			"Participant 2,Rick Roe,Équipe A,Submitted,\nParticipant 3,Al Poe,B,No submission - overdue by 2 days,\n"
		submitters = "submission_metadata.yml=submission_7:\n  :submitters:\n  - {':name': J, ':sid': '002'}\n  - {':name': R, ':email': RROE}\n  - {':name': X, ':sid': 3}"
	)
	for name, c := range map[string]struct {
		book, overrides, exported, want string
	}{
		"Canvas by its own id":  {canvas, "", "doe_LATE_1_5_a.py who_9_6_b.py", "1 doe_1[a.py] +1; 2; 3 excused; 9 who_9[b.py] stranger"},
		"an extension, a group": {canvas, "[1]\nextension = true\npartners = ['rroe']", "doe_LATE_1_5_a.py", "1 doe_1[a.py]; 2 doe_1[a.py] +1; 3 excused"},
		"sent by mail":          {canvas, "[2]\nfiles = 'sent.py'\nlate = 3\nextension = 1", "doe_1_5_a.py", "1 doe_1[a.py]; 2 2[sent.py] +2; 3 excused"},
		"a row by hand":         {canvas, "[anon_x]\nrow = 'jdoe'\n[anon_y]\nignore = true", "anon_x_5_a.py anon_y_6_b.py", "1 anon_x[a.py]; 2; 3 excused"},
		"Moodle":                {worksheet, "", "Participant_1_assignsubmission_file/a.py", "1 Participant_1[a.py] +2; 2; 3"},
		"a Moodle group":        {worksheet, "", "Équipe-A_3_assignsubmission_file/a.py", "1 Équipe-A_3[a.py] +2; 2 Équipe-A_3[a.py]; 3"},
		"Moodle with no worksheet": {
			"First name,Last name,ID number,Mark\nJane,Doe,7,\nRick,Roe,1,\n", "", "Jane-Doe_1_assignsubmission_file/a.py", "7 Jane-Doe_1[a.py]; 1",
		},
		"Blackboard": {
			"Username,Mark\nJDoe,\nrroe,\n", "", "L_jdoe_attempt_2026-10-05-12-00-01_a.py L_rroe_attempt_2026-10-05-12-00-00_b.py", "JDoe jdoe[a.py] +1; rroe rroe[b.py]",
		},
		"GitHub":        {"identifier,github_username,Mark\ns1,jd,\njd,other,\n", "", "l-submissions/l-jd/a.py", "jd jd[a.py]; other"},
		"a plain class": {canvas, "", "jdoe/a.py rick_roe.py", "1 jdoe[a.py]; 2 rick_roe[rick_roe.py]; 3 excused"},

		"two rows":        {canvas, "", "1/a.py jdoe/a.py", "1 could be Doe, Jane on line 2 or Roe, Rick on line 3"},
		"two of one name": {"ID,Name,Mark\n1,Jo Doe,\n2,Jo Doe,\n", "", "jo-doe/a.py x/a.py", "jo-doe could be Jo Doe on line 2 or Jo Doe on line 3"},
		"two submissions": {canvas, "", "jdoe/a.py jane-doe/a.py", "Doe, Jane (1) has two submissions, jane-doe and jdoe"},
		"another's sheet": {worksheet, "", "Bo-Low_2_assignsubmission_file/a.py", "participant 2 is Rick Roe there, but Bo-Low in the export"},
		"nobody matches":  {canvas, "", "who_8_6_b.py", "no row of book.csv has the id of any submission"},
		"a small column":  {"Student,ID,Mark\nPoints Possible,,5\nJo,1,\n", "", "doe_1_5_a.py", "--out-of 5 scales the marks to fit"},
		"a mistyped id":   {canvas, "[11]\nexcused = true", "doe_1_5_a.py", `o.toml: no student has the id "11"`},
		"a mistyped key":  {canvas, "[1]\nextenson = 2", "doe_1_5_a.py", `did you mean "extension"?`},
		"a wrong value":   {canvas, "[1]\nmark = '5'", "doe_1_5_a.py", `"1": mark must be a number`},
		"a dotted id":     {canvas, "[j.doe]\nmark = 5", "doe_1_5_a.py", "an id with a dot goes in quotes"},
		"a newer format":  {canvas, "format = 2", "doe_1_5_a.py", "reads format 1"},
	} {
		t.Run(name, func(t *testing.T) {
			class, err := open(t, c.book, c.overrides, strings.Fields(c.exported)...)
			if got := roll(class, err); got != c.want && (err == nil || !strings.Contains(got, c.want)) {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
	// The student number 3 is not the ID that Canvas gave to somebody else.
	if got := roll(open(t, canvas, "", submitters, "submission_7/a.py")); got != "2 002[a.py]; 1 002[a.py]; 9 excused; 3 002[a.py] stranger" {
		t.Error("Gradescope:", got)
	}
}

func TestAFolderOfSomebodyElsesIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, botsName), 0o755); err != nil {
		t.Fatal(err)
	}
	for want, paths := range map[string][2]string{
		"did not write":     {dir, "x.zip"},
		"inside the export": {filepath.Join(dir, "marks"), dir},
		"writes afresh":     {dir, filepath.Join(dir, botsName)},
	} {
		if _, err := readFolder(paths[0], paths[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
