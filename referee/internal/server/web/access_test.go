package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/store"
)

// everyRoute says who gets in: a Stranger, the Participant whose things the path names, Another
// team, a Disabled team and an Organiser. A stranger does not get into a private contest where s is small.
var everyRoute = map[string]string{
	"/": "", "GET /assets/{name}": "SPADO", "GET /healthz": "SPADO", "GET /metrics": "SPADO",

	"GET /{$}": "SPADO", "GET /starters/{language}": "SPADO", "GET /signin": "SPADO", "POST /signin": "SPADO", "POST /signout": "SPADO",
	"GET /welcome/{secret}": "SPADO", "POST /welcome/{secret}": "SPADO", "GET /register": "", "POST /register": "",
	"GET /oidc/start": "", "GET /oidc/callback": "",

	"GET /standings": "sPADO", "GET /teams/{id}": "sPADO", "GET /matches": "sPADO", "GET /matches/{id}": "sPADO", "GET /matches/{id}/record": "sPADO",

	"GET /account": "PADO", "POST /account/password": "PADO", "POST /account/tokens": "PADO", "POST /account/secrets/{id}/revoke": "PADO",
	"GET /team": "PA", "POST /team/name": "PA", "POST /team/invitations": "PA", "GET /join/{secret}": "PA", "POST /join/{secret}": "PA",

	"GET /submit": "PA", "POST /submit": "PA", "GET /submissions": "PADO", "GET /submissions/{id}": "PO", "GET /submissions/{id}/source": "PO",
	"POST /submissions/{id}/activate": "P", "GET /challenges": "PADO", "POST /challenges": "PA",

	"GET /admin": "O", "POST /admin/ladder": "O", "POST /admin/announcements": "O", "POST /admin/announcements/{id}/remove": "O",
	"POST /admin/references": "O", "GET /admin/audit": "O", "GET /admin/marks.csv": "O", "GET /admin/bots.zip": "O", "GET /admin/export.zip": "O",
	"GET /admin/people": "O", "POST /admin/people": "O", "POST /admin/roster": "O", "GET /admin/people/{id}": "O", "POST /admin/people/{id}": "O",
	"POST /admin/people/{id}/link": "O", "POST /admin/people/{id}/revoke": "O", "GET /admin/teams/{id}": "O", "POST /admin/teams/{id}": "O",
	"POST /admin/submissions/{id}": "O",

	"GET /api/v1/openapi.json": "SPADO", "GET /api/v1/standings": "sPADO", "GET /api/v1/matches": "sPADO", "GET /api/v1/matches/{id}": "sPADO",
	"GET /api/v1/submissions": "PADO", "POST /api/v1/submissions": "PA", "GET /api/v1/submissions/{id}": "PO", "GET /api/v1/submissions/{id}/source": "PO",
}

func (a answer) isRefusal() bool {
	return slices.Contains([]int{401, 403, 404}, a.Code) && !strings.Contains(a.Body.String(), "do not match") ||
		strings.HasPrefix(a.Header().Get("Location"), "/signin")
}

func TestWhoGetsIntoEveryRoute(t *testing.T) {
	f := newFixture(t, "")
	ann, bob, cy := f.person("ann-id"), f.person("bob-id"), f.person("cy-id")
	visitors := map[string]*visitor{"S": f.stranger(), "P": ann, "A": bob, "D": cy, "O": f.person(accounts.OrganiserLogin)}
	for _, v := range []*visitor{ann, bob, cy} {
		v.enter()
	}
	f.play(store.LadderMatch, ann, bob)
	visitors["O"].post(fmt.Sprint("/admin/teams/", cy.Team), "do", "disable").is(303)
	link, spare := f.invite("new-id"), f.person("spare-id")
	var invitation string
	f.write(func(tx store.Tx) (err error) {
		invitation, err = accounts.Invite(tx, ann.Person, 2)
		return err
	})
	// The first team, submission and match are all Ann's.
	paths := strings.NewReplacer("/people/{id}", fmt.Sprint("/people/", spare.ID), "/secrets/{id}", "/secrets/999", "{id}", "1", "{$}", "",
		"{name}", "contest.js", "{language}", "python", "/welcome/{secret}", link, "{secret}", invitation)
	if len(routes()) != len(everyRoute) {
		t.Errorf("there are %d routes, and the table has %d", len(routes()), len(everyRoute))
	}
	for _, public := range []bool{true, false} {
		f.configure(fmt.Sprint("public = ", public))
		for _, r := range routes() {
			allowed, listed := everyRoute[r.pattern]
			method, path, _ := strings.Cut(r.pattern, " ")
			switch {
			case !listed:
				t.Fatalf("the table lacks %s", r.pattern)
			case path == "":
				method, path = http.MethodGet, "/no-such-page"
			case !public && method == http.MethodPost:
				continue
			case public:
				allowed = strings.ToUpper(allowed)
			}
			for role, v := range visitors {
				if path == "/signout" && v.cookie != nil {
					v = f.person(v.Login)
				}
				a := v.send(httptest.NewRequest(method, paths.Replace(path), nil))
				if a.isRefusal() == strings.Contains(allowed, role) || a.Code >= 500 {
					t.Errorf("%s (%s, public: %t): status %d", a.what, role, public, a.Code)
				}
				if role != "P" && role != "O" {
					a.lacks("ann-id")
				}
				if a.Header().Get("Content-Security-Policy") != policy {
					t.Errorf("%s has no policy", a.what)
				}
			}
		}
	}
}

func TestFormsFromOtherSitesAreRefused(t *testing.T) {
	f := newFixture(t, "")
	organiser := f.person(accounts.OrganiserLogin)
	for _, r := range routes() {
		if path, ok := strings.CutPrefix(r.pattern, "POST "); ok && !strings.HasPrefix(path, "/api/") {
			for header, value := range map[string]string{"Origin": "https://other.example", "Sec-Fetch-Site": "same-site"} {
				request := form(strings.NewReplacer("{", "", "}", "").Replace(path))
				request.Header.Set(header, value)
				organiser.send(request).is(403, "another site")
			}
		}
	}
	ann := f.person("ann")
	ann.token = "" // a cookie goes along with any request, so the API must not take it
	ann.upload("x").is(401)
}

func TestOnlyATeamSeesItsStderr(t *testing.T) {
	f := newFixture(t, "")
	ann, bob := f.person("ann-id"), f.person("bob-id")
	ann.enter()
	bob.enter()
	id := f.play(store.LadderMatch, ann, bob)
	for _, pattern := range []string{"/matches/%d", "/matches/%d/record", "/api/v1/matches/%d"} {
		path := fmt.Sprintf(pattern, id)
		ann.get(path).is(200, "stderr-of-ann-id").lacks("bob-id", f.contest.Dir)
		bob.get(path).is(200, "stderr-of-bob-id").lacks("ann-id")
		f.stranger().get(path).is(200).lacks("ann-id", "bob-id")
	}
	trial := fmt.Sprint("/api/v1/matches/", f.play(store.TrialMatch, ann, bob))
	ann.get(trial).is(200)
	bob.get(trial).is(404)
	bob.get("/api/v1/matches").is(200).lacks("trial")
}

func (v *visitor) matchIDs(query string) (ids []int64) {
	var list struct{ Matches []struct{ ID int64 } }
	must(0, json.Unmarshal(v.get("/api/v1/matches"+query).is(200).Body.Bytes(), &list))
	for _, m := range list.Matches {
		ids = append(ids, m.ID)
	}
	return ids
}

func TestFrozenAndHiddenStandingsDoNotLeak(t *testing.T) {
	f := newFixture(t, "")
	ann, bob, cy, organiser := f.person("ann"), f.person("bob"), f.person("cy"), f.person(accounts.OrganiserLogin)
	for _, v := range []*visitor{ann, bob, cy} {
		v.enter()
	}
	before := f.play(store.LadderMatch, bob, cy)
	organiser.post("/admin/ladder", "do", "freeze").is(303)
	frozen := ann.get("/api/v1/standings").is(200, "frozen").Body.String()
	others, own, final := f.play(store.LadderMatch, bob, cy), f.play(store.LadderMatch, ann, bob), f.play(store.FinalMatch, ann, bob)
	f.write(func(tx store.Tx) error { return tx.SetRating(1, store.Rating{Team: bob.Team, Version: 2, Matches: 3}) })
	ann.get("/api/v1/standings").is(200, frozen)
	sees := func(v *visitor, query string, want ...int64) {
		t.Helper()
		if got := v.matchIDs(query); !slices.Equal(got, want) {
			t.Errorf("%s sees %v under %q, want %v", v.Login, got, query, want)
		}
	}
	sees(ann, "", before)
	sees(ann, "?team=2", before)
	sees(ann, "?version=2", own, before)
	sees(ann, "?team=1", own)
	sees(ann, fmt.Sprint("?start=", others))
	sees(organiser, "", own, others, before)
	ann.get(fmt.Sprint("/matches/", own)).is(200)
	ann.get(fmt.Sprint("/matches/", others)).is(404)
	ann.get("/teams/2").is(200).lacks("Against each")

	organiser.post("/admin/ladder", "do", "hide").is(303)
	ann.get("/api/v1/standings").is(200, `"standings":[]`)
	sees(ann, "", own)
	sees(ann, "?team=2")
	sees(f.stranger(), "")
	f.stranger().get(fmt.Sprint("/matches/", before)).is(404)

	organiser.post("/admin/ladder", "do", "show").is(303)
	sees(ann, "", own, others, before)
	ann.get(fmt.Sprint("/matches/", final)).is(404) // until the final has ended
}

func TestTheAPIsDescriptionHasEveryRoute(t *testing.T) {
	var description struct{ Paths map[string]map[string]any }
	must(0, json.Unmarshal(newFixture(t, "").stranger().get("/api/v1/openapi.json").is(200).Body.Bytes(), &description))
	for _, r := range routes() {
		if method, path, ok := strings.Cut(r.pattern, " /api/v1"); ok && path != "/openapi.json" && description.Paths[path][strings.ToLower(method)] == nil {
			t.Errorf("it lacks %s", r.pattern)
		}
	}
}
