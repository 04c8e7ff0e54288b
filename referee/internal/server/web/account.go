package web

import (
	"time"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/store"
)

func (v *visit) accountPage() error {
	tokens, err := v.contest.Store.Secrets(store.Token, v.Person.ID)
	if err != nil {
		return err
	}
	return v.render("account", "Account", tokens)
}

func (v *visit) changePassword() error {
	p, err := v.contest.Accounts.ChangePassword(v.r.Context(), v.Person, v.Form.Get("old"), v.Form.Get("password"))
	if err != nil {
		return err
	}
	return v.enter(p, "/account?done")
}

func (v *visit) addToken() error {
	var token string
	err := v.contest.Store.Write(func(tx store.Tx) (err error) {
		token, err = accounts.AddToken(tx, v.Person.ID)
		return err
	})
	if err != nil {
		return err
	}
	v.Secret = token
	return v.accountPage()
}

func (v *visit) revokeSecret() error {
	back := "/account"
	if v.Form.Has("invitation") {
		back = "/team"
	}
	return v.done(v.contest.Store.Write(func(tx store.Tx) error { return tx.RevokeSecret(v.Person.ID, v.id()) }), back)
}

func (v *visit) ownTeamPage() error {
	members, err := v.contest.Store.Members(v.Team.ID)
	if err != nil {
		return err
	}
	invitations, err := v.contest.Store.Secrets(store.Invitation, v.Person.ID)
	if err != nil {
		return err
	}
	return v.render("ownteam", "Your team", map[string]any{"Members": members, "Invitations": invitations})
}

func (v *visit) renameTeam() error {
	return v.done(v.audited(func(tx store.Tx) (string, error) {
		team, err := tx.Team(v.Team.ID)
		if err == nil {
			err = accounts.Rename(tx, &team, v.Form.Get("name"))
		}
		return "renamed " + contest.Describe(v.Team) + " to " + team.Name, err
	}), "/team")
}

func (v *visit) invite() error {
	var invitation string
	err := v.contest.Store.Write(func(tx store.Tx) (err error) {
		invitation, err = accounts.Invite(tx, v.Person, v.Config.TeamSize)
		return err
	})
	if err != nil {
		return err
	}
	v.Secret = v.Address() + "/join/" + invitation
	return v.ownTeamPage()
}

func (v *visit) joinPage() error {
	team, err := accounts.Inviter(v.contest.Store.Queries, v.r.PathValue("secret"))
	if err != nil {
		return err
	}
	return v.render("join", "Join "+team.Name, team)
}

// join is refused after the deadline, when it would only hand out a finished team's mark.
func (v *visit) join() error {
	if err := v.contest.CheckOpen(v.Team, time.Now()); err != nil {
		return err
	}
	return v.done(v.audited(func(tx store.Tx) (string, error) {
		p, err := tx.Person(v.Person.ID)
		if err != nil {
			return "", err
		}
		team, err := accounts.Join(tx, p, v.r.PathValue("secret"), v.Config.TeamSize)
		return "joined " + contest.Describe(team), err
	}), "/team")
}
