package web

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/show/page"
)

var results = []store.Result{store.Won, store.Drew, store.Lost, store.Void}

func faults() []string {
	kinds := []string{store.AnyFault, "late"}
	for _, kind := range match.FaultKinds {
		if kind != match.FaultBuild { // which never plays
			kinds = append(kinds, string(kind))
		}
	}
	return kinds
}

func (v *visit) filter() (store.Filter, error) {
	f := store.Filter{Map: v.Form.Get("map"), Result: store.Result(v.Form.Get("result")), Fault: v.Form.Get("fault")}
	if f.Result != "" && !slices.Contains(results, f.Result) {
		return f, refusal.Invalid.Errorf("result must be won, drew, lost or void. Correct it in the address.")
	}
	if f.Fault != "" && !slices.Contains(faults(), f.Fault) {
		return f, refusal.Invalid.Errorf("fault must be one of %s. Correct it in the address.", strings.Join(faults(), ", "))
	}
	err := v.numbers(map[string]*int64{"team": &f.Team, "opponent": &f.Opponent, "version": &f.Version, "start": &f.Start})
	return f, err
}

func (v *visit) matches(f store.Filter, usual int64) ([]store.Match, string, error) {
	page, err := v.page(usual)
	if err != nil {
		return nil, "", err
	}
	list, err := v.contest.Matches(v.viewer(), f, page)
	list, next := paged(v, list, page, func(m store.Match) int64 { return m.ID })
	return list, next, err
}

func (v *visit) matchesPage() error {
	f, err := v.filter()
	if err != nil {
		return err
	}
	versions, err := v.contest.Store.VersionsOf(f.Team)
	if err != nil {
		return err
	}
	if f.Team != 0 && !slices.ContainsFunc(versions, func(version store.Version) bool { return version.ID == f.Version }) {
		f.Version = 0 // it was chosen for another team
	}
	list, next, err := v.matches(f, 50)
	if err != nil {
		return err
	}
	teams, err := v.contest.Store.Teams()
	if err != nil {
		return err
	}
	maps := []string{f.Map}
	for _, m := range v.Config.Plan.Maps {
		maps = append(maps, m.Name)
	}
	for _, m := range list {
		maps = append(maps, m.Map)
	}
	slices.Sort(maps)
	return v.render("matches", "Matches", map[string]any{
		"Matches": list, "Next": next, "Filter": f, "IsFiltered": f != store.Filter{}, "Withheld": !v.viewer().Sees(v.State),
		"Teams":    slices.DeleteFunc(teams, func(t store.Team) bool { return t.Active == 0 && t.ID != v.Team.ID || t.Disabled && t.ID != f.Team }),
		"Versions": versions, "Maps": slices.DeleteFunc(slices.Compact(maps), func(name string) bool { return name == "" }), "Results": results, "Faults": faults(),
	})
}

func (v *visit) replayPage() error {
	select {
	case v.drawing <- struct{}{}:
	case <-v.r.Context().Done():
		return context.Cause(v.r.Context())
	}
	html, err := v.drawReplay()
	if err != nil {
		return err
	}
	return v.send("text/html; charset=utf-8", html)
}

// drawReplay gives back its turn before the page is sent, so that a slow reader holds nobody up.
func (v *visit) drawReplay() ([]byte, error) {
	defer func() { <-v.drawing }()
	kept, m, err := v.contest.Record(v.viewer(), v.id())
	if err != nil {
		return nil, err
	}
	for i, seat := range kept.Seats {
		if seat.Number > 0 {
			m.Players[i].Label += fmt.Sprint(" v", seat.Number)
			m.Spec.Seats[i].Label = m.Players[i].Label
		}
	}
	sequence, err := frames.Of(v.r.Context(), m)
	if err != nil {
		return nil, err
	}
	links := []page.Link{{Text: "Standings", URL: "/standings"}, {Text: "Matches", URL: "/matches"}, {Text: "Record", URL: v.r.URL.Path + "/record"}}
	if v.Team.ID != 0 {
		links[0] = page.Link{Text: "Submissions", URL: "/submissions"}
	}
	return page.Page(sequence, page.Options{Shared: "/assets/", Links: links})
}

func (v *visit) recordFile() error {
	_, m, err := v.contest.Record(v.viewer(), v.id())
	if err != nil {
		return err
	}
	v.saveAs(fmt.Sprintf("match-%d.jsonl", v.id()))
	return v.json(m)
}
