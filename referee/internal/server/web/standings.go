package web

import (
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

func (v *visit) standingsPage() error {
	standings, err := v.contest.Standings(v.viewer())
	if err != nil {
		return err
	}
	rows, next, err := window(v, standings.Rows, 100)
	if err != nil {
		return err
	}
	phase, err := v.contest.Phase()
	if err != nil {
		return err
	}
	var axis scale
	for _, row := range rows {
		axis.include(row.Rating)
	}
	return v.render("standings", "Standings", map[string]any{
		"Basis": standings.Basis, "Rows": rows, "Next": next, "Own": standings.Of(v.Team.ID), "Teams": len(standings.Rows), "Axis": axis,
		"AwaitsFinal": phase != contest.Running && !v.State.FinalEnded, "Judge": v.options.Status(),
	})
}

var errNoTeam = refusal.Missing.Errorf("There is no such team. Look for it under Standings.")

func (v *visit) teamPage() error {
	team, err := v.contest.Store.Team(v.id())
	if err != nil {
		return err
	}
	if team.ID == 0 || team.Disabled && !v.viewer().Owns(team.ID) {
		return errNoTeam
	}
	standings, err := v.contest.Standings(v.viewer())
	if err != nil {
		return err
	}
	body := struct {
		Team     store.Team
		Row      *contest.Standing
		Teams    int
		Withheld bool
		Chart    *chart
		Versions []store.Version
		Meetings []store.Meeting
		Next     string
	}{Team: team, Row: standings.Of(team.ID), Teams: len(standings.Rows), Withheld: !v.viewer().Sees(v.State)}
	if body.Withheld {
		return v.render("team", team.Name, body)
	}
	history, err := v.contest.Store.History(v.State.Round, team.ID)
	if err != nil {
		return err
	}
	body.Chart = drawHistory(history)
	if body.Versions, err = v.contest.Store.Versions(v.State.Round, team.ID); err != nil {
		return err
	}
	if body.Meetings, err = v.contest.Store.Meetings(v.State.Round, team.ID); err != nil {
		return err
	}
	if body.Meetings, body.Next, err = window(v, body.Meetings, 100); err != nil {
		return err
	}
	return v.render("team", team.Name, body)
}
