package web

import (
	"cmp"
	"net/url"
	"strings"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// enter starts a person's session, under a new token, and sends them on.
func (v *visit) enter(p store.Person, next string) error {
	ctx := v.r.Context()
	if err := v.sessions.RenewToken(ctx); err != nil {
		return err
	}
	v.sessions.Put(ctx, keyPerson, p.ID)
	v.sessions.Put(ctx, keyEpoch, p.Epoch)
	if _, err := url.ParseRequestURI(next); err != nil || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) {
		next = "/" // never another site
	}
	return v.redirect(next)
}

// firstStop is where someone who has just arrived has something to do.
func firstStop(p store.Person) string {
	if p.Organiser {
		return "/admin"
	}
	return "/submit"
}

func (v *visit) signInPage() error { return v.render("signin", "Sign in", nil) }

func (v *visit) signIn() error {
	if err := v.contest.Accounts.Admit(v.network()); err != nil {
		return err
	}
	p, err := v.contest.Accounts.SignIn(v.r.Context(), v.Form.Get("id"), v.Form.Get("password"))
	if err != nil {
		return err
	}
	return v.enter(p, v.Form.Get("next"))
}

func (v *visit) signOut() error {
	if err := v.sessions.Destroy(v.r.Context()); err != nil {
		return err
	}
	return v.redirect("/")
}

func (v *visit) linkHolder() (store.Person, error) {
	p, err := accounts.Holder(v.contest.Store.Queries, store.Link, v.r.PathValue("secret"))
	if err == nil && p.ID == 0 {
		err = accounts.ErrUsedLink
	}
	return p, err
}

// welcomePage does not spend the link, since a mail service may open it first.
func (v *visit) welcomePage() error {
	p, err := v.linkHolder()
	if err != nil {
		return err
	}
	team, err := v.contest.Store.Team(p.Team)
	if err != nil {
		return err
	}
	return v.render("welcome", "Welcome", map[string]any{"Person": p, "Team": team, "Name": cmp.Or(v.Form.Get("name"), team.Name)})
}

func (v *visit) claim() error {
	if _, err := v.linkHolder(); err != nil { // before any time goes into hashing
		return err
	}
	p, err := v.contest.Accounts.Claim(v.r.Context(), v.r.PathValue("secret"), v.Form.Get("password"), v.Form.Get("name"))
	if err != nil {
		return err
	}
	return v.enter(p, firstStop(p))
}

var errNoRegistration = refusal.Forbidden.Errorf("This contest is by invitation. Ask the organiser for a link.")

func (v *visit) registerPage() error {
	if !v.Config.Registration {
		return errNoRegistration
	}
	return v.render("register", "Make an account", nil)
}

func (v *visit) register() error {
	if !v.Config.Registration {
		return errNoRegistration
	}
	if err := v.contest.Accounts.Admit(v.network()); err != nil {
		return err
	}
	p, err := v.contest.Accounts.Register(v.r.Context(), v.Form.Get("id"), v.Form.Get("password"), v.Form.Get("name"))
	if err != nil {
		return err
	}
	return v.enter(p, cmp.Or(v.Form.Get("next"), firstStop(p)))
}

func (v *visit) provider() (*accounts.Provider, error) {
	if err := v.contest.Accounts.Admit(v.network()); err != nil {
		return nil, err
	}
	return accounts.FindProvider(v.r.Context(), v.Config.OIDC, v.Address()+"/oidc/callback")
}

func (v *visit) beginOIDC() error {
	provider, err := v.provider()
	if err != nil {
		return err
	}
	address, attempt := provider.Begin()
	kept := url.Values{"state": {attempt.State}, "nonce": {attempt.Nonce}, "verifier": {attempt.Verifier}, "next": {v.Form.Get("next")}}
	v.sessions.Put(v.r.Context(), keyAttempt, kept.Encode())
	return v.redirect(address)
}

func (v *visit) finishOIDC() error {
	provider, err := v.provider()
	if err != nil {
		return err
	}
	kept, _ := url.ParseQuery(v.sessions.PopString(v.r.Context(), keyAttempt)) // with none, Finish refuses
	attempt := accounts.Attempt{State: kept.Get("state"), Nonce: kept.Get("nonce"), Verifier: kept.Get("verifier")}
	who, err := provider.Finish(v.r.Context(), attempt, v.Form.Get("state"), v.Form.Get("code"))
	if err != nil {
		return err
	}
	p, err := v.contest.Accounts.Recognise(who, v.Config.Registration)
	if err != nil {
		return err
	}
	return v.enter(p, kept.Get("next"))
}
