package gradebook

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// In these files @ stands for the cell of the first student, who gets 7.5.
const canvas = `Student,ID,SIS User ID,SIS Login ID,Section,Project 3 (77),Project 30 (78)
,,,,,Manual Posting,
    Points Possible,,,,,10.00,5.00
"Doe, Jane",12,S1,jdoe,A,@,4.50
"=Roe, ""Rick""",13,S2,rroe,A,EX,
`

func inUTF16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		saved, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return saved
	}
}

func TestOnlyTheMarkChanges(t *testing.T) {
	saves := map[string]func(string) string{
		"as it is":        func(s string) string { return s },
		"CRLF and a mark": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"titles and gaps": func(s string) string { return "Marks, autumn\n\n" + s + "\n,,\n" },
		"Latin-1":         func(s string) string { return "Caf\xe9\n" + s },
		"UTF-16LE":        inUTF16(unicode.LittleEndian),
		"UTF-16BE":        inUTF16(unicode.BigEndian),
	}
	for _, c := range []struct{ system, file, column, before, after, want string }{
		{"Canvas", canvas, "project 3", "", "7.5", "12 Doe, Jane 10"},
		{"Canvas in Europe", strings.NewReplacer(", ", ", ", ",", ";", ".", ",").Replace(canvas), "Project 3 (77)", "1,00", "7,5", "12 Doe, Jane 10"},
		{
			"Moodle", "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Feedback comments\"\n\"Participant 5\",\"Zoë 😀\",@,\"20,00\",\"one\ntwo\"\n",
			"", "", `"7,5"`, "Participant 5 Zoë 😀 20",
		},
		{
			"Blackboard", "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Student ID\"\t\"Lab [Total Pts: 50 Score] |99\"\n\"Doe\"\t\"Jane\"\t\"jdoe\"\t\"1\"\t@\n",
			"Lab", `"Needs Grading"`, `"7.5"`, "jdoe Jane Doe 50",
		},
		{"a short row", "NAME,E-mail,notes,Mark\nJane,j@\n", "", "", ",,7.5", "j Jane 0"},
	} {
		for how, save := range saves {
			t.Run(c.system+"/"+how, func(t *testing.T) {
				book, err := Parse("book.csv", []byte(save(strings.Replace(c.file, "@", c.before, 1))))
				if err != nil {
					t.Fatal(err)
				}
				column, err := book.Column(c.column)
				if err != nil {
					t.Fatal(err)
				}
				first := book.Students[0]
				if got := fmt.Sprint(first.ID, " ", first.Name, " ", column.OutOf); got != c.want {
					t.Errorf("read %q, want %q", got, c.want)
				}
				got, want := column.Fill(map[*Student]float64{first: 7.5}, book.Students[1:]), save(strings.Replace(c.file, "@", c.after, 1))
				if string(got) != want {
					t.Errorf("got  %q\nwant %q", got, want)
				}
			})
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"a,b\n1,2\n", "", "no row has the heading of an id"},
		{"PK\x03\x04", "", "save it as CSV"},
		{"I\x00D\x00", "", "no byte-order mark"},
		{"ID,Name,Mark\r\n1,Jo,\r\n2,\"Al,\r\n3,Bo,\r\n", "", "book.csv:3: a quote is not closed"},
		{canvas, "", "--column which to fill in: Section, Project 3, Project 30"},
		{canvas, "Projct 3", `did you mean "Project 3"`},
		{canvas, "ID", "unknown column"},
		{"ID,Lab (1),Lab (2)\n", "Lab", `"Lab (1)" or "Lab (2)"`},
		{"ID,Name\n1,Jo\n", "", "no column for marks"},
	} {
		book, err := Parse("book.csv", []byte(c[0]))
		if err == nil {
			_, err = book.Column(c[1])
		}
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %q", c[0], err, c[2])
		}
	}
}

func FuzzFill(f *testing.F) {
	f.Add([]byte(strings.Replace(canvas, "Project 3 (77)", "Mark", 1)))
	f.Add([]byte("id;mark\r1;\"a\"\"\r\n\"\r\r2"))
	f.Fuzz(func(t *testing.T, data []byte) {
		book, err := Parse("book.csv", data)
		if err != nil {
			return
		}
		column, err := book.Column("")
		if err != nil {
			return
		}
		if !bytes.Equal(column.Fill(nil, nil), data) {
			t.Fatal("the file changed with no mark")
		}
		marks := map[*Student]float64{}
		for _, s := range book.Students {
			marks[s] = 3
		}
		again, err := Parse("book.csv", column.Fill(marks, nil))
		if err == nil && again.sheet.separator == book.sheet.separator && len(again.Students) != len(book.Students) {
			t.Fatalf("%d students became %d", len(book.Students), len(again.Students))
		}
	})
}
