package web

import (
	"fmt"
	"strconv"
	"time"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// subjectTeam is the team that the path names.
func (v *visit) subjectTeam(q store.Queries) (store.Team, error) {
	team, err := q.Team(v.id())
	if err == nil && team.ID == 0 {
		err = errNoTeam
	}
	return team, err
}

func (v *visit) adminTeamPage() error {
	team, err := v.subjectTeam(v.contest.Store.Queries)
	if err != nil {
		return err
	}
	members, err := v.contest.Store.Members(team.ID)
	if err != nil {
		return err
	}
	submissions, err := v.listing(team.ID)
	if err != nil {
		return err
	}
	return v.render("adminteam", team.Name, map[string]any{"Team": team, "Members": members, "Listing": submissions})
}

func (v *visit) controlTeam() error {
	return v.done(v.audited(func(tx store.Tx) (string, error) {
		team, err := v.subjectTeam(tx.Queries)
		if err != nil {
			return "", err
		}
		switch action, name := v.Form.Get("do"), contest.Describe(team); action {
		case "disable", "enable":
			team.Disabled = action == "disable"
			return action + "d " + name, tx.SaveTeam(&team)
		case "rename":
			return "renamed " + name, accounts.Rename(tx, &team, v.Form.Get("name"))
		case "unextend":
			return "took away the extension of " + name, v.contest.Extend(tx, team, time.Time{})
		case "extend":
			until, err := v.localTime("until")
			if err != nil {
				return "", err
			}
			return "extended the deadline of " + name + " to " + until.Format(time.RFC3339), v.contest.Extend(tx, team, until)
		}
		return "", errNoAction
	}), v.r.URL.Path)
}

// localTime reads a field that is in the browser's zone. The page's script says what that is, and without it the page says UTC.
func (v *visit) localTime(field string) (time.Time, error) {
	minutesWest, _ := strconv.Atoi(v.Form.Get("offset"))
	t, err := time.ParseInLocation("2006-01-02T15:04", v.Form.Get(field), time.FixedZone("", -60*minutesWest))
	if err != nil {
		return t, refusal.Invalid.Errorf("That is not a date with a time. Choose both.")
	}
	return t, nil
}

func (v *visit) controlSubmission() error {
	s, err := v.submission()
	if err != nil {
		return err
	}
	return v.done(v.audited(func(tx store.Tx) (string, error) {
		switch action := v.Form.Get("do"); {
		case action == "disable" || action == "enable":
			return fmt.Sprint(action, "d submission ", s.ID), tx.SetDisabled(s, action == "disable")
		case action == "retry" && s.Status == store.Failed:
			return fmt.Sprint("had submission ", s.ID, " tried again"), tx.SetStatus(s.ID, store.Queued, "")
		}
		return "", errNoAction
	}), submissionPath(s.ID))
}
