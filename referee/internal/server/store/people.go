package store

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Person is someone who may sign in. An ID of 0 is nobody.
type Person struct {
	ID         int64
	Login      string // what the roster calls the id
	Folded     string
	Name       string
	Team       int64 // 0 for the first organiser
	Organiser  bool
	Registered bool   // chose the login, which therefore proves nothing
	Password   string // hashed
	Subject    string // at the OpenID provider
	Epoch      int64  // sessions of an earlier one are void
}

// HasJoined reports whether the person has a way to sign in other than a link.
func (p Person) HasJoined() bool { return p.Password != "" || p.Subject != "" }

// Team is one or several people, or a reference bot. An ID of 0 is none.
type Team struct {
	ID        int64
	Name      string // its display name
	Folded    string
	Reference bool
	Disabled  bool
	Extension Time  // its own deadline
	Active    int64 // the submission that plays
}

// Fold gives one spelling to names that differ only in case, width or spacing.
func Fold(name string) string {
	return cases.Fold().String(norm.NFKC.String(strings.Join(strings.Fields(name), " ")))
}

// Person finds one by id.
func (q Queries) Person(id int64) (Person, error) {
	return one[Person](q, "SELECT * FROM people WHERE id = ?", id)
}

// PersonByLogin ignores letter case.
func (q Queries) PersonByLogin(login string) (Person, error) {
	return one[Person](q, "SELECT * FROM people WHERE folded = ?", Fold(login))
}

// PersonByAlias finds someone by their login, or else by an alias that nobody else has.
func (q Queries) PersonByAlias(alias string) (Person, error) {
	return one[Person](q, `SELECT * FROM people WHERE id = coalesce((SELECT id FROM people WHERE folded = ?1),
		(SELECT min(person) FROM aliases WHERE folded = ?1 HAVING count(*) = 1))`, Fold(alias))
}

// SetAliases replaces what else a person is called.
func (tx Tx) SetAliases(person int64, aliases []string) error {
	err := tx.exec("DELETE FROM aliases WHERE person = ?", person)
	for _, alias := range aliases {
		if err == nil {
			err = tx.exec("INSERT OR IGNORE INTO aliases VALUES (?, ?)", Fold(alias), person)
		}
	}
	return err
}

// PersonBySubject finds who has signed in as this subject before.
func (q Queries) PersonBySubject(subject string) (Person, error) {
	return one[Person](q, "SELECT * FROM people WHERE subject = ?", subject)
}

// People lists everyone, by login.
func (q Queries) People() ([]Person, error) {
	return all[Person](q, "SELECT * FROM people ORDER BY folded")
}

// Members lists a team's people, by login.
func (q Queries) Members(team int64) ([]Person, error) {
	return all[Person](q, "SELECT * FROM people WHERE team = ? AND team != 0 ORDER BY folded", team)
}

// SavePerson adds a person whose ID is 0, and sets that; otherwise it updates them.
func (tx Tx) SavePerson(p *Person) (err error) {
	p.Folded = Fold(p.Login)
	p.ID, err = one[int64](tx.Queries, `INSERT INTO people VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (id) DO UPDATE
		SET login = ?2, folded = ?3, name = ?4, team = ?5, organiser = ?6, registered = ?7, password = ?8, subject = ?9, epoch = ?10 RETURNING id`,
		p.ID, p.Login, p.Folded, p.Name, p.Team, p.Organiser, p.Registered, p.Password, p.Subject, p.Epoch)
	return err
}

// Team finds one by id.
func (q Queries) Team(id int64) (Team, error) {
	return one[Team](q, "SELECT * FROM teams WHERE id = ?", id)
}

// TeamByName ignores letter case.
func (q Queries) TeamByName(name string) (Team, error) {
	return one[Team](q, "SELECT * FROM teams WHERE folded = ?", Fold(name))
}

// Teams lists them all, by name.
func (q Queries) Teams() ([]Team, error) {
	return all[Team](q, "SELECT * FROM teams ORDER BY folded")
}

// TeamsByID has them all.
func (q Queries) TeamsByID() (map[int64]Team, error) {
	teams, err := q.Teams()
	byID := make(map[int64]Team, len(teams))
	for _, team := range teams {
		byID[team.ID] = team
	}
	return byID, err
}

// SaveTeam adds a team whose ID is 0, and sets that; otherwise it updates it.
func (tx Tx) SaveTeam(t *Team) (err error) {
	t.Folded = Fold(t.Name)
	t.ID, err = one[int64](tx.Queries, `INSERT INTO teams VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7)
		ON CONFLICT (id) DO UPDATE SET name = ?2, folded = ?3, reference = ?4, disabled = ?5, extension = ?6, active = ?7 RETURNING id`,
		t.ID, t.Name, t.Folded, t.Reference, t.Disabled, t.Extension, t.Active)
	return err
}

// LastExtension is the latest deadline of its own that a team in play has.
func (q Queries) LastExtension() (Time, error) {
	return one[Time](q, "SELECT coalesce(max(extension), 0) FROM teams WHERE NOT disabled")
}
