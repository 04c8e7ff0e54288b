package accounts

import (
	"cmp"
	"time"

	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/phrase"
)

const invitationLife = 7 * 24 * time.Hour

func checkRoom(tx store.Tx, team int64, size int) error {
	members, err := tx.Members(team)
	if err == nil && len(members) >= size {
		return refusal.Conflict.Errorf("The team is full: it may have %s. Ask the organiser if that is wrong.", phrase.Count(size, "member"))
	}
	return err
}

// Invite returns an invitation to a person's team, for one other.
func Invite(tx store.Tx, p store.Person, size int) (string, error) {
	if err := checkRoom(tx, p.Team, size); err != nil {
		return "", err
	}
	return addSecret(tx, store.Invitation, p.ID, invitationLife)
}

// Inviter is the team that an invitation is to.
func Inviter(q store.Queries, invitation string) (store.Team, error) {
	host, err := Holder(q, store.Invitation, invitation)
	if err != nil {
		return store.Team{}, err
	}
	team, err := q.Team(host.Team)
	if err == nil && (team.ID == 0 || team.Disabled) {
		err = refusal.Gone.Errorf("This invitation has been used, or has expired. Ask the team for a new one.")
	}
	return team, err
}

// Join spends an invitation. Only someone who is alone may accept one, or a person could carry source from team to team.
func Join(tx store.Tx, p store.Person, invitation string, size int) (store.Team, error) {
	team, err := Inviter(tx.Queries, invitation)
	if err != nil {
		return team, err
	}
	mates, err := tx.Members(p.Team)
	switch {
	case err != nil:
		return team, err
	case team.ID == p.Team:
		return team, refusal.Conflict.Errorf("You are in this team already. Send the invitation to the person who is to join.")
	case len(mates) > 1:
		return team, refusal.Conflict.Errorf("You are in a team with others. Ask the organiser to move you.")
	}
	if err := checkRoom(tx, team.ID, size); err != nil {
		return team, err
	}
	secret, err := tx.Secret(store.Invitation, invitation)
	if err == nil {
		err = tx.RevokeSecret(secret.Person, secret.ID)
	}
	if err != nil {
		return team, err
	}
	return team, Move(tx, p, team.ID)
}

// Move puts a person in another team, or with 0 in a new one. A team that is left empty is disabled.
func Move(tx store.Tx, p store.Person, team int64) (err error) {
	old, err := tx.Team(p.Team)
	if err != nil {
		return err
	}
	if found, err := tx.Team(team); err != nil || team != 0 && (found.ID == 0 || found.Reference) {
		return cmp.Or(err, refusal.Missing.Errorf("There is no such team. Choose one from the list."))
	}
	p.Team = team
	if team == 0 {
		if p.Team, err = newTeam(tx); err != nil {
			return err
		}
	}
	if err := tx.SavePerson(&p); err != nil {
		return err
	}
	if err := tx.RevokeSecrets(p.ID, store.Invitation); err != nil {
		return err
	}
	left, err := tx.Members(old.ID)
	if err != nil || len(left) > 0 || old.ID == 0 {
		return err
	}
	old.Disabled = true
	return tx.SaveTeam(&old)
}
