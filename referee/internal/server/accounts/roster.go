package accounts

import (
	"cmp"
	"fmt"

	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// Entry is a row of a roster.
type Entry struct {
	Login, Name string
	Aliases     []string // all its ids, by which an OpenID provider may know the person
	Link        string   // a secret; "" for someone who has signed in before
}

// Enrol adds the people who are new and corrects the names of the others. It gives a link to each
// who has not signed in yet. Earlier links stay good, so a longer roster undoes no invitation.
func Enrol(tx store.Tx, roster []Entry) error {
	for i := range roster {
		entry := &roster[i]
		p, err := tx.PersonByLogin(entry.Login)
		if err != nil {
			return err
		}
		p.Name = cmp.Or(entry.Name, p.Name)
		switch {
		case p.Registered || p.ID != 0 && p.Team == 0:
			return refusal.Conflict.Errorf("The id %s belongs to an account that did not come from a roster, so nobody was added. "+
				"Take that row out, or change that account's id on the People page.", entry.Login)
		case p.ID == 0:
			p.Login = entry.Login
			err = add(tx, &p)
		default:
			err = tx.SavePerson(&p)
		}
		if err == nil {
			err = tx.SetAliases(p.ID, entry.Aliases)
		}
		if err == nil && !p.HasJoined() {
			entry.Link, err = AddLink(tx, p)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Login, err)
		}
	}
	return nil
}

// AddLink returns a further link for a person. Using any of them voids the rest.
func AddLink(tx store.Tx, p store.Person) (string, error) {
	return tx.AddSecret(store.Link, p.ID, linkLife)
}

// Reissue returns a new link for a person, and voids their earlier ones.
func Reissue(tx store.Tx, p store.Person) (string, error) {
	if err := tx.RevokeSecrets(p.ID, store.Link); err != nil {
		return "", err
	}
	return AddLink(tx, p)
}

// Revoke takes away a person's password, sessions, links, tokens and invitations.
func Revoke(tx store.Tx, p store.Person) error {
	p.Subject = ""
	if err := tx.RevokeSecrets(p.ID, store.Token, store.Invitation); err != nil {
		return err
	}
	return setPassword(tx, &p, "")
}

// Edit saves an organiser's changes to a person.
func Edit(tx store.Tx, p *store.Person) (err error) {
	if p.Login, err = tidy("id", p.Login, longestLogin); err != nil {
		return err
	}
	if err := checkLoginFree(tx, *p); err != nil {
		return err
	}
	return tx.SavePerson(p)
}

// FirstOrganiser returns the organiser that the contest starts with, and makes them if need be.
func FirstOrganiser(tx store.Tx) (store.Person, error) {
	p, err := tx.Person(1)
	if err != nil || p.ID != 0 {
		return p, err
	}
	p = store.Person{Login: OrganiserLogin, Organiser: true}
	err = tx.SavePerson(&p)
	return p, err
}
