// Package accounts decides who someone is, and which team they are in.
//
// Nobody can claim an id by typing it. A person on the roster gets in by a one-time
// link, with which they set a password, or through the organiser's OpenID provider.
// Everyone starts in a team of their own, under a made-up display name, and may leave
// it for another by invitation. Links, tokens and invitations are stored only as hashes.
package accounts

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// OrganiserLogin is the id of the organiser that every contest starts with.
const OrganiserLogin = "organiser"

// The limits on what people type, in characters.
const (
	LongestDisplayName = 40
	longestLogin       = 200
)

const (
	linkLife   = 30 * 24 * time.Hour
	tokenLife  = 366 * 24 * time.Hour
	mostOfKind = 20 // tokens or invitations that a person may hold
)

// Accounts is a contest's people. It is safe for concurrent use.
type Accounts struct {
	store     *store.Store
	hashing   chan struct{} // bounds the memory and the cores that passwords take
	byAccount *limiter
	byAddress *limiter
}

// New returns the accounts in a store.
func New(s *store.Store) *Accounts {
	return &Accounts{
		store: s, hashing: make(chan struct{}, 2),
		byAccount: newLimiter(10, 30*time.Second), byAddress: newLimiter(2000, time.Second/2),
	}
}

// tidy trims a name, and refuses one that is empty, too long or not all visible.
func tidy(what, name string, longest int) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	switch {
	case name == "":
		return "", refusal.Invalid.Errorf("The %s is empty. Type one.", what)
	case utf8.RuneCountInString(name) > longest:
		return "", refusal.Invalid.Errorf("The %s is limited to %d characters. Shorten it.", what, longest)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r) }):
		return "", refusal.Invalid.Errorf("The %s has a character that cannot be shown. Type it again.", what)
	}
	return name, nil
}

// Rename sets and saves a team's display name.
func Rename(tx store.Tx, team *store.Team, name string) error {
	name, err := tidy("display name", name, LongestDisplayName)
	if err != nil {
		return err
	}
	holder, err := tx.TeamByName(name)
	if err != nil {
		return err
	}
	if holder.ID != 0 && holder.ID != team.ID {
		return refusal.Conflict.Errorf("Another team is called %s. Choose a different display name.", name)
	}
	team.Name = name
	return tx.SaveTeam(team)
}

// newTeam makes a team under a name that says nothing of its people.
func newTeam(tx store.Tx) (int64, error) {
	adjectives := strings.Fields("Amber Bold Brisk Calm Clever Coral Daring Eager Gentle Golden Jolly Keen Lively Lucky Merry Nimble Quiet Rapid Silver Steady")
	animals := strings.Fields("Badger Bison Crane Falcon Ferret Gecko Heron Ibis Koala Lemur Lynx Marten Newt Otter Panda Puffin Raven Seal Tapir Wren")
	for try := 0; ; try++ {
		team := store.Team{Name: adjectives[rand.N(len(adjectives))] + " " + animals[rand.N(len(animals))]}
		if try > 1 {
			team.Name += fmt.Sprint(" ", 2+rand.N(try*try*10))
		}
		holder, err := tx.TeamByName(team.Name)
		if err != nil {
			return 0, err
		}
		if holder.ID == 0 {
			err := tx.SaveTeam(&team)
			return team.ID, err
		}
	}
}

// add saves a new person, in a team of their own.
func add(tx store.Tx, p *store.Person) (err error) {
	if p.Login, err = tidy("id", p.Login, longestLogin); err != nil {
		return err
	}
	if err := checkLoginFree(tx, *p); err != nil {
		return err
	}
	if p.Team, err = newTeam(tx); err != nil {
		return err
	}
	return tx.SavePerson(p)
}

func checkLoginFree(tx store.Tx, p store.Person) error {
	holder, err := tx.PersonByLogin(p.Login)
	if err == nil && holder.ID != 0 && holder.ID != p.ID {
		return refusal.Conflict.Errorf("The id %s is taken. Sign in with it, or choose another.", p.Login)
	}
	return err
}

// AddToken returns a new API token for a person.
func AddToken(tx store.Tx, person int64) (string, error) {
	return addSecret(tx, store.Token, person, tokenLife)
}

func addSecret(tx store.Tx, kind store.SecretKind, person int64, life time.Duration) (string, error) {
	held, err := tx.Secrets(kind, person)
	if err != nil {
		return "", err
	}
	if len(held) >= mostOfKind {
		return "", refusal.Conflict.Errorf("A person may hold %d %ss. Revoke one first.", mostOfKind, kind)
	}
	return tx.AddSecret(kind, person, life)
}

// Holder is the person whose secret this is, or nobody.
func Holder(q store.Queries, kind store.SecretKind, text string) (store.Person, error) {
	secret, err := q.Secret(kind, text)
	if err != nil {
		return store.Person{}, err
	}
	return q.Person(secret.Person)
}
