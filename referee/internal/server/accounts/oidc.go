package accounts

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// providers holds what has been discovered, by issuer. A provider that is down is asked again next time.
var providers sync.Map

// Provider is a way in by OpenID Connect.
type Provider struct {
	claim    string
	oauth    oauth2.Config
	verifier *oidc.IDTokenVerifier
}

// Attempt ties a provider's answer to the browser that was sent there.
type Attempt struct{ State, Nonce, Verifier string }

// Identity is who a provider says that someone is.
type Identity struct{ Subject, Login, Name string }

func withTimeLimit(ctx context.Context) context.Context {
	return oidc.ClientContext(ctx, &http.Client{Timeout: 15 * time.Second})
}

// FindProvider takes the address to which the provider sends people back.
func FindProvider(ctx context.Context, c config.OIDC, callback string) (*Provider, error) {
	if c.Issuer == "" {
		return nil, refusal.Missing.Errorf("This contest has no single sign-on. Sign in with your link or your password.")
	}
	known, ok := providers.Load(c.Issuer)
	if !ok {
		found, err := oidc.NewProvider(withTimeLimit(ctx), c.Issuer)
		if err != nil {
			return nil, fmt.Errorf("reaching the OpenID provider: %w", err)
		}
		known, _ = providers.LoadOrStore(c.Issuer, found)
	}
	p := known.(*oidc.Provider)
	return &Provider{
		claim: c.Claim, verifier: p.Verifier(&oidc.Config{ClientID: c.ClientID}),
		oauth: oauth2.Config{
			ClientID: c.ClientID, ClientSecret: c.ClientSecret, Endpoint: p.Endpoint(), RedirectURL: callback,
			Scopes: []string{oidc.ScopeOpenID, "profile", "email"},
		},
	}, nil
}

// Begin returns where to send a browser, and what to remember until it is back.
func (p *Provider) Begin() (string, Attempt) {
	a := Attempt{rand.Text(), rand.Text(), oauth2.GenerateVerifier()}
	return p.oauth.AuthCodeURL(a.State, oidc.Nonce(a.Nonce), oauth2.S256ChallengeOption(a.Verifier)), a
}

// Finish checks what the browser came back with.
func (p *Provider) Finish(ctx context.Context, a Attempt, state, code string) (Identity, error) {
	if a.State == "" || state != a.State || code == "" {
		return Identity{}, refusal.Invalid.Errorf("That sign-in was not completed, or began in another browser. Start it again.")
	}
	ctx = withTimeLimit(ctx)
	answer, err := p.oauth.Exchange(ctx, code, oauth2.VerifierOption(a.Verifier))
	if err != nil {
		return Identity{}, err
	}
	raw, _ := answer.Extra("id_token").(string)
	token, err := p.verifier.Verify(ctx, raw)
	if err != nil {
		return Identity{}, err
	}
	if token.Nonce != a.Nonce {
		return Identity{}, errors.New("the OpenID provider answered with another nonce")
	}
	var claims map[string]any
	if err := token.Claims(&claims); err != nil {
		return Identity{}, err
	}
	login, _ := claims[p.claim].(string)
	if login == "" || p.claim == "email" && fmt.Sprint(claims["email_verified"]) == "false" {
		return Identity{}, refusal.Forbidden.Errorf("Your provider did not vouch for your %s. Ask the organiser for a link instead.", p.claim)
	}
	name, _ := claims["name"].(string)
	return Identity{Subject: token.Issuer + " " + token.Subject, Login: login, Name: name}, nil
}

// Recognise finds the person with an identity, by any id in the roster the first time and by subject
// afterwards. With open registration it adds one who is new.
func (a *Accounts) Recognise(who Identity, open bool) (p store.Person, err error) {
	err = a.store.Write(func(tx store.Tx) (err error) {
		if p, err = tx.PersonBySubject(who.Subject); err != nil || p.ID != 0 {
			return err
		}
		p, err = tx.PersonByAlias(who.Login)
		switch {
		case err != nil:
			return err
		case p.ID == 0 && open:
			p = store.Person{Login: who.Login, Name: who.Name, Subject: who.Subject}
			return add(tx, &p)
		case p.ID == 0:
			return refusal.Forbidden.Errorf("%s is not on this contest's roster. Ask the organiser to add you.", who.Login)
		case p.Registered || p.Subject != "" || p.Team == 0:
			return refusal.Conflict.Errorf("The id %s belongs to another account. Ask the organiser to look into it.", who.Login)
		}
		p.Subject = who.Subject
		return tx.SavePerson(&p)
	})
	return p, err
}
