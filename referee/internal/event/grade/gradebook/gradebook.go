// Package gradebook reads a class list, and gives it back with one column filled in.
//
// [Read] takes a roster, or the gradebook of Canvas, Moodle, Blackboard, Gradescope or
// GitHub Classroom, as CSV with any usual separator. It finds the header by the headings
// of its ids, and makes a [Student] of each row below that has one. That is all that a
// roster needs.
//
// For marks, [Book.Column] finds a column by its title, and [Column.Fill] returns the file
// with new text in some of that column's cells. No other byte changes, since a course's
// system takes any difference for an edit.
package gradebook

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"botmatch/referee/textfile"
)

const (
	maxSizeMiB = 64
	maxTitles  = 50 // rows above the header
)

// The headings of ids and of names, as [fold] spells them. An earlier one is preferred.
var (
	idHeadings = []string{
		"id", "identifier", "username", "sid", "studentid", "studentnumber", "studentno", "idnumber", "userid", "sisuserid", "sisloginid",
		"netid", "login", "loginid", "githubusername", "githublogin", "github", "rosteridentifier", "email", "emailaddress",
	}
	nameHeadings  = []string{"student", "fullname", "name", "studentname"}
	firstHeadings = []string{"firstname", "givenname", "forename", "first"}
	lastHeadings  = []string{"lastname", "surname", "familyname", "last"}
)

// Book is a roster or a gradebook.
type Book struct {
	Path     string
	Students []*Student

	sheet   *sheet
	header  int            // its place among the rows
	columns map[string]int // by folded heading; the first of each
}

// Student is a row that has an id.
type Student struct {
	ID   string // the first of IDs
	Name string // "" if the file gives none
	Line int

	book *Book
	row  *row
}

// Read reads the file at path. Its errors name the file.
func Read(path string) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSizeMiB<<20+1))
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse is [Read] for a file's content.
func Parse(path string, data []byte) (*Book, error) {
	if len(data) > maxSizeMiB<<20 {
		return nil, &textfile.Error{File: path, Cause: fmt.Sprintf("the file is larger than the limit of %d MiB", maxSizeMiB)}
	}
	s, err := decode(data)
	if err != nil {
		return nil, &textfile.Error{File: path, Cause: err.Error()}
	}
	b := &Book{Path: path, sheet: s, columns: map[string]int{}}
	if !b.findHeader() {
		return nil, &textfile.Error{File: path, Cause: "no row has the heading of an id, such as ID, Identifier, Username, SID or Email"}
	}
	if line := s.openQuote(); line > 0 {
		return nil, &textfile.Error{File: path, Line: line, Cause: "a quote is not closed"}
	}
	for i, heading := range slices.Backward(s.rows[b.header].texts()) {
		b.columns[fold(heading)] = i
	}
	for _, r := range s.rows[b.header+1:] {
		student := &Student{Line: r.line, book: b, row: r}
		ids := student.IDs()
		if len(ids) == 0 || slices.Equal(r.texts(), s.rows[b.header].texts()) {
			continue
		}
		student.ID = ids[0]
		student.Name = cmp.Or(student.Cell(nameHeadings...), strings.TrimSpace(student.Cell(firstHeadings...)+" "+student.Cell(lastHeadings...)))
		b.Students = append(b.Students, student)
	}
	return b, nil
}

// findHeader cuts the sheet at the separator that gives the widest row with an id's heading.
func (b *Book) findHeader() bool {
	isID := func(heading string) bool { return slices.Contains(idHeadings, fold(heading)) }
	widest, best := 0, rune(0)
	for _, separator := range ",;\t|" {
		b.sheet.cut(separator, maxTitles+1)
		i := slices.IndexFunc(b.sheet.rows, func(r *row) bool { return slices.ContainsFunc(r.texts(), isID) })
		if i >= 0 && len(b.sheet.rows[i].cells) > widest {
			widest, best, b.header = len(b.sheet.rows[i].cells), separator, i
		}
	}
	if widest > 0 {
		b.sheet.cut(best, len(b.sheet.text))
	}
	return widest > 0
}

// fold spells a heading with only its letters and digits, in lower case.
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// Has reports whether a column has this heading, whatever its case, spaces and punctuation.
func (b *Book) Has(heading string) bool {
	_, ok := b.columns[fold(heading)]
	return ok
}

// IsCanvas reports whether the file is a gradebook of Canvas, whose ID is known to Canvas alone.
func (b *Book) IsCanvas() bool {
	return b.Has("Student") && b.Has("ID") && (b.Has("Section") || b.Has("SIS Login ID"))
}

// Cell returns the first text that the student has under one of these headings, or "".
func (s *Student) Cell(headings ...string) string {
	for _, heading := range headings {
		if i, ok := s.book.columns[fold(heading)]; ok && s.row.text(i) != "" {
			return s.row.text(i)
		}
	}
	return ""
}

// IDs returns all that identifies the student: numbers, user names and addresses.
func (s *Student) IDs() (ids []string) {
	for _, heading := range idHeadings {
		if i, ok := s.book.columns[heading]; ok && s.row.text(i) != "" {
			ids = append(ids, s.row.text(i))
		}
	}
	return ids
}
