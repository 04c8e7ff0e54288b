package web

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/store"
)

// secret is what a page shows to copy, less the site's address.
func (a answer) secret() string {
	return regexp.MustCompile(`id="secret" readonly value="(?:http://example.com)?([^"]+)"`).FindStringSubmatch(a.is(200).Body.String())[1]
}

func TestALinkWorksOnceAndThenAPassword(t *testing.T) {
	f := newFixture(t, "")
	link, second := f.invite("Ann"), f.invite("Ann")
	ann := f.stranger()
	ann.post("/signin", "id", "Ann", "password", "").is(401)
	ann.get(link).is(200, "Real Ann")
	ann.post(link, "password", "short").is(400, "at least 8")
	ann.post(link, "password", "long enough", "name", "Zoë <b>").is(303)
	ann.get("/account").is(200, "Zoë &lt;b&gt;")
	f.stranger().post(link, "password", "somebody else").is(410)
	f.stranger().get(second).is(410)

	elsewhere := f.stranger()
	if to := elsewhere.post("/signin", "id", " ann ", "password", "long enough", "next", "//other.example").is(303).Header().Get("Location"); to != "/" {
		t.Errorf("it leads to %s", to)
	}
	ann.post("/account/password", "old", "not the one", "password", "another one").is(401)
	ann.post("/account/password", "old", "long enough", "password", "another one").is(303)
	ann.get("/account").is(200)
	elsewhere.get("/account").is(303)
}

func TestSecretsAreHashedAndCanBeRevoked(t *testing.T) {
	f := newFixture(t, "team_size = 2")
	ann, organiser := f.person("ann"), f.person(accounts.OrganiserLogin)
	old := f.invite("ann")
	person := fmt.Sprint("/admin/people/", ann.ID)
	link, token, invitation := organiser.post(person+"/link").secret(), ann.post("/account/tokens").secret(), ann.post("/team/invitations").secret()
	f.stranger().get(old).is(410)
	for _, path := range must(filepath.Glob(filepath.Join(f.contest.Dir, store.Name+"*"))) {
		for _, secret := range []string{filepath.Base(link), token, filepath.Base(invitation), ann.cookie.Value} {
			if bytes.Contains(must(os.ReadFile(path)), []byte(secret)) {
				t.Errorf("%s holds %s", path, secret)
			}
		}
	}
	first := fmt.Sprintf("/account/secrets/%d/revoke", must(f.contest.Store.Secrets(store.Token, ann.ID))[0].ID)
	bob := f.person("bob")
	bob.post(first).is(303)
	ann.get("/api/v1/submissions").is(200)
	ann.post(first).is(303)
	ann.get("/api/v1/submissions").is(401)
	ann.token = token
	ann.get("/api/v1/submissions").is(200)

	organiser.post(person + "/revoke").is(303)
	ann.get("/api/v1/submissions").is(401)
	ann.get("/account").is(303)
	ann.get(link).is(410)
	bob.get(invitation).is(410)
}

func TestGuessingIsLimitedByIdAndNotForTheClass(t *testing.T) {
	f := newFixture(t, "")
	f.stranger().post(f.invite("bob"), "password", "long enough").is(303)
	for range 10 {
		f.stranger().post("/signin", "id", "ann", "password", "a guess").is(401)
	}
	f.stranger().post("/signin", "id", "ANN", "password", "a guess").is(429, "Wait 30 s")
	for range 1500 {
		must(0, f.contest.Accounts.Admit("192.0.2.1"))
	}
	f.stranger().post("/signin", "id", "bob", "password", "long enough").is(303)
}

func TestRegistrationCannotTakeARostersId(t *testing.T) {
	f := newFixture(t, "registration = true")
	f.invite("ann")
	f.stranger().post("/register", "id", "ANN", "password", "long enough").is(409)
	f.stranger().post("/register", "id", "bob", "password", "long enough").is(303)
	f.person(accounts.OrganiserLogin).send(fileForm("/admin/roster", "r.csv", "id,name\ncy,Cy\nbob,Bob\n")).is(409, "bob")
	if must(f.contest.Store.PersonByLogin("cy")).ID != 0 {
		t.Error("half of a roster was imported")
	}
}

func TestTeamsAreJoinedByInvitation(t *testing.T) {
	f := newFixture(t, "team_size = 2")
	ann, bob, cy := f.person("ann"), f.person("bob"), f.person("cy")
	source := fmt.Sprintf("/api/v1/submissions/%d/source", ann.enter())
	bob.enter()
	first, second := ann.post("/team/invitations").secret(), ann.post("/team/invitations").secret()
	bob.get(source).is(404)
	bob.post(first).is(303)
	bob.get(source).is(200, "source-of-ann")
	cy.post(first).is(410)
	cy.post(second).is(409, "full")
	bob.post(cy.post("/team/invitations").secret()).is(409, "with others")
	ann.get("/api/v1/standings").is(200).lacks(fmt.Sprintf(`"team":%d`, bob.Team))
	cy.post("/team/name", "name", " "+must(f.contest.Store.Team(ann.Team)).Folded).is(409)
	cy.post("/team/name", "name", "a\u202eb").is(400)
}

func TestOpenIDConnect(t *testing.T) {
	provider := must(mockoidc.Run())
	defer func() { must(0, provider.Shutdown()) }()
	f := newFixture(t, fmt.Sprintf("[oidc]\nissuer = %q\nclient_id = %q\nclient_secret = %q", provider.Issuer(), provider.ClientID, provider.ClientSecret))
	f.invite("ann")
	callback := func(v *visitor, subject, email string) string {
		provider.QueueUser(&mockoidc.MockUser{Subject: subject, Email: email, EmailVerified: true})
		response := must(http.DefaultTransport.RoundTrip(must(http.NewRequest(http.MethodGet, v.get("/oidc/start").is(303).Header().Get("Location"), nil))))
		defer response.Body.Close()
		return must(response.Location()).RequestURI()
	}
	ann, other := f.stranger(), f.stranger()
	back := callback(ann, "1", "Ann@example.edu")
	other.get(back).is(400, "another browser")
	ann.get(back).is(303)
	ann.get("/account").is(200, "<bdi>ann</bdi>")
	other.get(callback(other, "2", "ann@example.edu")).is(409)
	other.get(callback(other, "3", "zed@example.edu")).is(403, "roster")
	other.get("/account").is(303)
}
