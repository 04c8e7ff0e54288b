package web

// access is who may use a route.
type access int

const (
	machines   access = iota // anyone, and nobody is recognised
	anyone                   // even a stranger
	audience                 // anyone if the contest is public, and otherwise those signed in
	signedIn                 // even if their team is disabled
	players                  // those in a team that is not disabled
	organisers               // and nobody else
)

type handler func(*visit) error

type route struct {
	pattern string
	access  access
	handle  handler
	form    handler // the page that is shown again with a refusal, or nil
	uploads bool    // its body may be as large as an upload
}

func routes() []route {
	show := func(path string, who access, handle handler) route {
		return route{pattern: "GET " + path, access: who, handle: handle}
	}
	take := func(path string, who access, handle, form handler) route {
		return route{pattern: "POST " + path, access: who, handle: handle, form: form}
	}
	upload := func(path string, who access, handle, form handler) route {
		return route{pattern: "POST " + path, access: who, handle: handle, form: form, uploads: true}
	}
	return []route{
		{pattern: "/", access: anyone, handle: (*visit).notFound},
		show("/assets/{name}", machines, (*visit).asset),
		show("/healthz", machines, (*visit).health),
		show("/metrics", machines, (*visit).metricsPage),

		show("/{$}", anyone, (*visit).home),
		show("/starters/{language}", anyone, (*visit).starter),
		show("/signin", anyone, (*visit).signInPage),
		take("/signin", anyone, (*visit).signIn, (*visit).signInPage),
		take("/signout", anyone, (*visit).signOut, nil),
		show("/welcome/{secret}", anyone, (*visit).welcomePage),
		take("/welcome/{secret}", anyone, (*visit).claim, (*visit).welcomePage),
		show("/register", anyone, (*visit).registerPage),
		take("/register", anyone, (*visit).register, (*visit).registerPage),
		show("/oidc/start", anyone, (*visit).beginOIDC),
		show("/oidc/callback", anyone, (*visit).finishOIDC),

		show("/standings", audience, (*visit).standingsPage),
		show("/teams/{id}", audience, (*visit).teamPage),
		show("/matches", audience, (*visit).matchesPage),
		show("/matches/{id}", audience, (*visit).replayPage),
		show("/matches/{id}/record", audience, (*visit).recordFile),

		show("/account", signedIn, (*visit).accountPage),
		take("/account/password", signedIn, (*visit).changePassword, (*visit).accountPage),
		take("/account/tokens", signedIn, (*visit).addToken, (*visit).accountPage),
		take("/account/secrets/{id}/revoke", signedIn, (*visit).revokeSecret, (*visit).accountPage),
		show("/team", players, (*visit).ownTeamPage),
		take("/team/name", players, (*visit).renameTeam, (*visit).ownTeamPage),
		take("/team/invitations", players, (*visit).invite, (*visit).ownTeamPage),
		show("/join/{secret}", players, (*visit).joinPage),
		take("/join/{secret}", players, (*visit).join, (*visit).joinPage),

		show("/submit", players, (*visit).submitPage),
		upload("/submit", players, (*visit).submit, (*visit).submitPage),
		show("/submissions", signedIn, (*visit).submissionsPage),
		show("/submissions/{id}", signedIn, (*visit).submissionPage),
		show("/submissions/{id}/source", signedIn, (*visit).source),
		take("/submissions/{id}/activate", players, (*visit).activate, (*visit).submissionsPage),
		show("/challenges", signedIn, (*visit).challengesPage),
		take("/challenges", players, (*visit).challenge, (*visit).challengesPage),

		show("/admin", organisers, (*visit).adminPage),
		take("/admin/ladder", organisers, (*visit).controlLadder, (*visit).adminPage),
		take("/admin/announcements", organisers, (*visit).announce, (*visit).adminPage),
		take("/admin/announcements/{id}/remove", organisers, (*visit).retract, (*visit).adminPage),
		upload("/admin/references", organisers, (*visit).addReference, (*visit).adminPage),
		show("/admin/audit", organisers, (*visit).auditPage),
		show("/admin/marks.csv", organisers, (*visit).marksFile),
		show("/admin/bots.zip", organisers, (*visit).botsFile),
		show("/admin/export.zip", organisers, (*visit).exportFile),
		show("/admin/people", organisers, (*visit).peoplePage),
		take("/admin/people", organisers, (*visit).addPerson, (*visit).peoplePage),
		upload("/admin/roster", organisers, (*visit).importRoster, (*visit).peoplePage),
		show("/admin/people/{id}", organisers, (*visit).personPage),
		take("/admin/people/{id}", organisers, (*visit).editPerson, (*visit).personPage),
		take("/admin/people/{id}/link", organisers, (*visit).reissueLink, (*visit).personPage),
		take("/admin/people/{id}/revoke", organisers, (*visit).revokePerson, (*visit).personPage),
		show("/admin/teams/{id}", organisers, (*visit).adminTeamPage),
		take("/admin/teams/{id}", organisers, (*visit).controlTeam, (*visit).adminTeamPage),
		take("/admin/submissions/{id}", organisers, (*visit).controlSubmission, nil),

		show("/api/v1/openapi.json", machines, (*visit).apiDescription),
		show("/api/v1/standings", audience, (*visit).apiStandings),
		show("/api/v1/matches", audience, (*visit).apiMatches),
		show("/api/v1/matches/{id}", audience, (*visit).apiMatch),
		show("/api/v1/submissions", signedIn, (*visit).apiSubmissions),
		upload("/api/v1/submissions", players, (*visit).apiSubmit, nil),
		show("/api/v1/submissions/{id}", signedIn, (*visit).apiSubmission),
		show("/api/v1/submissions/{id}/source", signedIn, (*visit).source),
	}
}
