package web

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"botmatch/referee/internal/event/grade/gradebook"
	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

func (v *visit) peoplePage() error {
	people, err := v.contest.Store.People()
	if err != nil {
		return err
	}
	teams, err := v.contest.Store.TeamsByID()
	if err != nil {
		return err
	}
	if sought := store.Fold(v.Form.Get("find")); sought != "" {
		people = slices.DeleteFunc(people, func(p store.Person) bool {
			return !strings.Contains(p.Folded+"\n"+store.Fold(p.Name)+"\n"+teams[p.Team].Folded, sought)
		})
	}
	people, next, err := window(v, people, 200)
	if err != nil {
		return err
	}
	return v.render("people", "People", map[string]any{"People": people, "Teams": teams, "Next": next})
}

func (v *visit) importRoster() error {
	upload, err := v.readParts()
	if err != nil {
		return err
	}
	if upload.Content == nil {
		return refusal.Invalid.Errorf("No roster was sent. Choose a CSV file.")
	}
	data, err := io.ReadAll(upload.Content)
	if err != nil {
		return err
	}
	book, err := gradebook.Parse(upload.Filename, data)
	if err != nil {
		return refusal.Invalid.Errorf("%v. Correct the file, and import it again.", err)
	}
	var links bytes.Buffer
	if err := v.contest.Enrol(v.Person.Login, book, v.Address(), &links); err != nil {
		return err
	}
	v.saveAs("links.csv")
	return v.send("text/csv; charset=utf-8", links.Bytes())
}

func (v *visit) addPerson() error {
	roster := []accounts.Entry{{Login: v.Form.Get("id"), Name: strings.TrimSpace(v.Form.Get("name"))}}
	err := v.audited(func(tx store.Tx) (string, error) {
		if p, err := tx.PersonByLogin(roster[0].Login); err == nil && p.ID != 0 {
			return "", refusal.Conflict.Errorf("%s is on the roster already. Open them in the list to make a new link.", p.Login)
		}
		return "added " + roster[0].Login, accounts.Enrol(tx, roster)
	})
	if err != nil {
		return err
	}
	v.Secret = contest.LinkURL(v.Address(), roster[0].Link)
	return v.peoplePage()
}

// subject is the person that the path names.
func (v *visit) subject(q store.Queries) (store.Person, error) {
	p, err := q.Person(v.id())
	if err == nil && p.ID == 0 {
		err = refusal.Missing.Errorf("There is no such person. Look for them under People.")
	}
	return p, err
}

func (v *visit) personPage() error {
	p, err := v.subject(v.contest.Store.Queries)
	if err != nil {
		return err
	}
	teams, err := v.contest.Store.Teams()
	if err != nil {
		return err
	}
	teams = slices.DeleteFunc(teams, func(t store.Team) bool { return t.Reference })
	return v.render("person", p.Login, map[string]any{"Person": p, "Teams": teams})
}

// changePerson makes and logs a change to the person that the path names.
func (v *visit) changePerson(what string, change func(store.Tx, store.Person) error) error {
	return v.audited(func(tx store.Tx) (string, error) {
		p, err := v.subject(tx.Queries)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf(what, p.Login), change(tx, p)
	})
}

func (v *visit) editPerson() error {
	return v.done(v.changePerson("edited %s", func(tx store.Tx, p store.Person) error {
		team := p.Team
		if err := v.numbers(map[string]*int64{"team": &team}); err != nil {
			return err
		}
		p.Login, p.Name = v.Form.Get("id"), strings.TrimSpace(v.Form.Get("name"))
		p.Organiser = v.Form.Has("organiser") || p.ID == v.Person.ID || p.Team == 0 // so that the contest is never left without one
		if err := accounts.Edit(tx, &p); err != nil || team == p.Team || p.Team == 0 {
			return err
		}
		return accounts.Move(tx, p, team)
	}), v.r.URL.Path)
}

func (v *visit) reissueLink() error {
	var link string
	err := v.changePerson("made a new link for %s", func(tx store.Tx, p store.Person) (err error) {
		link, err = accounts.Reissue(tx, p)
		return err
	})
	if err != nil {
		return err
	}
	v.Secret = contest.LinkURL(v.Address(), link)
	return v.personPage()
}

func (v *visit) revokePerson() error {
	if v.id() == v.Person.ID {
		return refusal.Conflict.Errorf("That would shut you out. Change your password on your Account page instead.")
	}
	return v.done(v.changePerson("revoked the password, links and tokens of %s", accounts.Revoke), fmt.Sprint("/admin/people/", v.id()))
}
