package accounts

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"

	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/phrase"
)

// ShortestPassword is in characters.
const ShortestPassword = 8

// cost takes 19 MiB and some tens of milliseconds a hash, so that a class can sign in at once.
var cost = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// ErrUsedLink refuses a link that is no good.
var ErrUsedLink = refusal.Gone.Errorf("This link has been used, or has expired. Sign in with your id and password, or ask the organiser for a new link.")

// inTurn waits until few others are hashing.
func (a *Accounts) inTurn(ctx context.Context, work func() error) error {
	select {
	case a.hashing <- struct{}{}:
		defer func() { <-a.hashing }()
		return work()
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (a *Accounts) hash(ctx context.Context, password string) (hash string, err error) {
	if utf8.RuneCountInString(password) < ShortestPassword {
		return "", refusal.Invalid.Errorf("A password needs at least %d characters. Choose a longer one.", ShortestPassword)
	}
	err = a.inTurn(ctx, func() (err error) {
		hash, err = argon2id.CreateHash(password, cost)
		return err
	})
	return hash, err
}

// Admit counts a try to get in from a network address. The limit leaves room for a class behind one.
func (a *Accounts) Admit(address string) error {
	if !a.byAddress.allow(address) {
		return refusal.TooOften.Errorf("Too many tries to sign in have come from your network. Wait a minute, and try again.")
	}
	return nil
}

// SignIn checks a password. An unknown id takes as long as a wrong password, and gets the same answer.
func (a *Accounts) SignIn(ctx context.Context, login, password string) (store.Person, error) {
	key := fmt.Sprintf("%.*s", longestLogin, store.Fold(login))
	if !a.byAccount.allow(key) {
		return store.Person{}, refusal.TooOften.Errorf("This id has had %d wrong passwords. Wait %s, and try again.", a.byAccount.burst, phrase.Span(a.byAccount.gap))
	}
	p, err := a.store.PersonByLogin(login)
	if err != nil {
		return p, err
	}
	var right bool
	err = a.inTurn(ctx, func() (err error) {
		if p.Password == "" {
			_, err = argon2id.CreateHash(password, cost)
		} else {
			right, err = argon2id.ComparePasswordAndHash(password, p.Password)
		}
		return err
	})
	if err != nil {
		return store.Person{}, err
	}
	if !right {
		return store.Person{}, refusal.Stranger.Errorf("That id and password do not match. If you have no password yet, or have forgotten it, ask the organiser for a link.")
	}
	a.byAccount.forget(key)
	return p, nil
}

// setPassword ends the person's sessions, and voids their links.
func setPassword(tx store.Tx, p *store.Person, hash string) error {
	p.Password = hash
	p.Epoch++
	if err := tx.RevokeSecrets(p.ID, store.Link); err != nil {
		return err
	}
	return tx.SavePerson(p)
}

// Claim spends a link to set its person's password and, if one is given, their team's display name.
func (a *Accounts) Claim(ctx context.Context, link, password, displayName string) (p store.Person, err error) {
	hash, err := a.hash(ctx, password)
	if err != nil {
		return p, err
	}
	err = a.store.Write(func(tx store.Tx) (err error) {
		if p, err = Holder(tx.Queries, store.Link, link); err != nil {
			return err
		}
		if p.ID == 0 {
			return ErrUsedLink
		}
		if err := renameIfGiven(tx, p.Team, displayName); err != nil {
			return err
		}
		if err := setPassword(tx, &p, hash); err != nil {
			return err
		}
		return tx.Audit(p.Login, "set a password by a link")
	})
	return p, err
}

func renameIfGiven(tx store.Tx, id int64, name string) error {
	team, err := tx.Team(id)
	if err != nil || team.ID == 0 || team.Disabled || name == "" {
		return err
	}
	return Rename(tx, &team, name)
}

// ChangePassword wants the old one, if there is one.
func (a *Accounts) ChangePassword(ctx context.Context, p store.Person, old, password string) (store.Person, error) {
	if p.Password != "" {
		if _, err := a.SignIn(ctx, p.Login, old); err != nil {
			return p, err
		}
	}
	hash, err := a.hash(ctx, password)
	if err != nil {
		return p, err
	}
	err = a.store.Write(func(tx store.Tx) (err error) {
		if p, err = tx.Person(p.ID); err != nil {
			return err
		}
		return setPassword(tx, &p, hash)
	})
	return p, err
}

// Register makes an account under an id of the person's own choice.
func (a *Accounts) Register(ctx context.Context, login, password, displayName string) (store.Person, error) {
	hash, err := a.hash(ctx, password)
	p := store.Person{Login: login, Password: hash, Registered: true}
	if err != nil {
		return p, err
	}
	err = a.store.Write(func(tx store.Tx) error {
		if err := add(tx, &p); err != nil {
			return err
		}
		if err := renameIfGiven(tx, p.Team, displayName); err != nil {
			return err
		}
		return tx.Audit(p.Login, "registered")
	})
	return p, err
}
