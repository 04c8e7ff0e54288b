package grade

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"botmatch/referee/internal/event/grade/export"
	"botmatch/referee/internal/event/grade/gradebook"
)

// participant is Moodle's identifier, whose word depends on the site's language.
var participant = regexp.MustCompile(`^\pL[\pL/ :*-]*(\d+)$`)

// normalID spells an id as a spreadsheet may have left it.
func normalID(id string) string {
	id = strings.ToLower(strings.TrimSpace(id))
	if digits := strings.TrimSuffix(id, ".0"); strings.Trim(digits, "0123456789") == "" {
		return cmp.Or(strings.TrimLeft(digits, "0"), digits)
	}
	return strings.TrimPrefix(id, "participant ")
}

// normalName spells a name as its words in order of the alphabet, so "Doe, Jane" is "jane_doe".
func normalName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(words)
	return strings.Join(words, " ")
}

// roster finds the gradebook's rows by what an export says of a person.
type roster struct {
	system export.System
	book   *gradebook.Book

	byShownID, byOwnID, byAnyID, byName, byGroup map[string][]*gradebook.Student
}

func newRoster(system export.System, book *gradebook.Book) *roster {
	type index = map[string][]*gradebook.Student
	r := &roster{system, book, index{}, index{}, index{}, index{}, index{}}
	if book == nil {
		return r
	}
	for _, row := range book.Students {
		add := func(to index, key string) {
			if rows := to[key]; key != "" && (rows == nil || rows[len(rows)-1] != row) {
				to[key] = append(rows, row)
			}
		}
		add(r.byOwnID, normalID(r.ownID(row)))
		add(r.byShownID, normalID(r.id(row)))
		for i, id := range row.IDs() {
			if i > 0 || !book.IsCanvas() || system == export.Plain { // Canvas's own number may be another's student number
				add(r.byAnyID, normalID(id))
			}
		}
		add(r.byName, normalName(row.Name))
		add(r.byGroup, normalName(row.Cell("Group")))
	}
	return r
}

// ownID returns the row's id of the kind that the export's system uses, or "".
func (r *roster) ownID(row *gradebook.Student) string {
	switch r.system {
	case export.Canvas:
		return row.Cell("ID")
	case export.Moodle:
		if found := participant.FindStringSubmatch(row.Cell("Identifier", "ID")); found != nil && !r.book.IsCanvas() {
			return found[1]
		}
	case export.Blackboard:
		return row.Cell("Username")
	case export.Gradescope:
		return row.Cell("SID", "Student ID", "SIS User ID", "ID number")
	case export.GitHub:
		return row.Cell("GitHub username", "GitHub login", "GitHub")
	}
	return ""
}

// id is what the row is called in the marks.
func (r *roster) id(row *gradebook.Student) string { return cmp.Or(r.ownID(row), row.ID) }

// find returns an author's row, every row of a group, or none. Only what is equal matches,
// and a name only where the gradebook has no id that could.
func (r *roster) find(author export.Author) ([]*gradebook.Student, error) {
	id, name := normalID(author.ID), normalName(cmp.Or(author.Name, author.ID))
	rows, hasOwnIDs := r.byOwnID[id], len(r.byOwnID) > 0
	switch r.system {
	case export.Moodle: // its numbers are no user's id, and a group's may be some participant's too
		if group := r.byGroup[name]; group != nil && (rows == nil || normalName(rows[0].Name) != name) {
			return group, nil
		}
		if len(rows) == 1 && !strings.HasPrefix(author.Name, "Participant") && areStrangers(rows[0].Name, author.Name) {
			return nil, fmt.Errorf("%s:%d: participant %s is %s there, but %s in the export", r.book.Path, rows[0].Line, author.ID, rows[0].Name, author.Name)
		}
	case export.Gradescope:
		if byEmail := r.byAnyID[normalID(author.Email)]; rows == nil && byEmail != nil {
			rows = byEmail
		}
	}
	if rows == nil && !hasOwnIDs && r.system != export.Moodle {
		rows = r.byAnyID[id]
	}
	if rows == nil && !hasOwnIDs && (r.system == export.Moodle || r.system == export.Plain) {
		rows = r.byName[name]
	}
	return rows, r.checkOne(rows, strings.TrimSpace(author.ID+" "+author.Name))
}

// areStrangers reports whether two names in plain letters share no word. Others may be spelled two ways.
func areStrangers(a, b string) bool {
	isPlain := a != "" && b != "" && !strings.ContainsFunc(a+b, func(r rune) bool { return r > unicode.MaxASCII })
	others := strings.Fields(normalName(b))
	return isPlain && !slices.ContainsFunc(strings.Fields(normalName(a)), func(word string) bool { return slices.Contains(others, word) })
}

// named returns the row that the teacher means by an id.
func (r *roster) named(id string) (*gradebook.Student, error) {
	rows := r.byShownID[normalID(id)]
	if rows == nil {
		rows = r.byAnyID[normalID(id)]
	}
	if rows == nil {
		return nil, fmt.Errorf("the overrides name %q, which is the id of no row of the gradebook", id)
	}
	return rows[0], r.checkOne(rows, id)
}

func (r *roster) checkOne(rows []*gradebook.Student, who string) error {
	if len(rows) < 2 {
		return nil
	}
	return fmt.Errorf("%s: %s could be %s on line %d or %s on line %d", r.book.Path, who,
		cmp.Or(rows[0].Name, rows[0].ID), rows[0].Line, cmp.Or(rows[1].Name, rows[1].ID), rows[1].Line)
}
