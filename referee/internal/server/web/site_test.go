package web

import (
	"bytes"
	"cmp"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/judge"
	"botmatch/referee/internal/server/store"
)

// fixture is a site with no judge, whose results a test makes up.
type fixture struct {
	*Site
	t *testing.T
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newFixture(t *testing.T, settings string) *fixture {
	if testing.Short() {
		t.Skip("SQLite is slow under the race detector, and these requests come one at a time")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, config.Name), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	c := must(contest.Open(t.Context(), dir))
	t.Cleanup(func() { c.Close() })
	if err := c.Refresh(); err != nil {
		t.Fatal(err)
	}
	options := Options{Status: func() judge.Status { return judge.Status{} }, Log: slog.New(slog.NewTextHandler(t.Output(), nil))}
	return &fixture{must(New(c, options)), t}
}

func (f *fixture) write(change func(tx store.Tx) error) {
	f.t.Helper()
	if err := f.contest.Store.Write(change); err != nil {
		f.t.Fatal(err)
	}
}

// configure changes the settings under the running site.
func (f *fixture) configure(settings string) {
	f.t.Helper()
	path := filepath.Join(f.contest.Dir, config.Name)
	later := must(os.Stat(path)).ModTime().Add(time.Second)
	if err := cmp.Or(os.WriteFile(path, []byte(settings), 0o600), os.Chtimes(path, later, later), f.contest.Refresh()); err != nil {
		f.t.Fatal(err)
	}
}

// visitor is a browser, and the API token of whoever uses it.
type visitor struct {
	*fixture
	store.Person
	cookie *http.Cookie
	token  string
}

func (f *fixture) stranger() *visitor { return &visitor{fixture: f} }

// invite puts someone on the roster, and returns the path of their link.
func (f *fixture) invite(login string) string {
	roster := []accounts.Entry{{Login: login, Name: "Real " + login, Aliases: []string{login + "@example.edu"}}}
	f.write(func(tx store.Tx) error { return accounts.Enrol(tx, roster) })
	return "/welcome/" + roster[0].Link
}

// person is signed in, without the time that a password takes.
func (f *fixture) person(login string) *visitor {
	if login != accounts.OrganiserLogin {
		f.invite(login)
	}
	v := &visitor{fixture: f, Person: must(f.contest.Store.PersonByLogin(login))}
	f.write(func(tx store.Tx) (err error) {
		v.token, err = accounts.AddToken(tx, v.ID)
		return err
	})
	ctx := must(f.sessions.Load(f.t.Context(), ""))
	f.sessions.Put(ctx, keyPerson, v.ID)
	session, _, err := f.sessions.Commit(ctx)
	v.cookie = &http.Cookie{Name: f.sessions.Cookie.Name, Value: must(session, err)}
	return v
}

type answer struct {
	*httptest.ResponseRecorder
	t    *testing.T
	what string
}

func (v *visitor) send(r *http.Request) answer {
	if v.cookie != nil {
		r.AddCookie(v.cookie)
	}
	if v.token != "" {
		r.Header.Set("Authorization", "Bearer "+v.token)
	}
	w := httptest.NewRecorder()
	v.ServeHTTP(w, r)
	for _, cookie := range w.Result().Cookies() {
		v.cookie = cookie
	}
	return answer{w, v.t, cmp.Or(v.Login, "a stranger") + ": " + r.Method + " " + r.URL.String()}
}

func (v *visitor) get(path string) answer {
	return v.send(httptest.NewRequest(http.MethodGet, path, nil))
}

// form takes names and values in turn.
func form(path string, fields ...string) *http.Request {
	values := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		values.Set(fields[i], fields[i+1])
	}
	r := httptest.NewRequest(http.MethodPost, path, strings.NewReader(values.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return r
}

func (v *visitor) post(path string, fields ...string) answer { return v.send(form(path, fields...)) }

func fileForm(path, filename, content string, fields ...string) *http.Request {
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		must(0, parts.WriteField(fields[i], fields[i+1]))
	}
	must(io.WriteString(must(parts.CreateFormFile("file", filename)), content))
	must(0, parts.Close())
	r := httptest.NewRequest(http.MethodPost, path, &body)
	r.Header.Set("Content-Type", parts.FormDataContentType())
	return r
}

func (v *visitor) upload(content string) answer {
	return v.send(fileForm("/api/v1/submissions", v.Login+".sh", content))
}

func (a answer) is(status int, parts ...string) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("%s: status %d, want %d\n%s", a.what, a.Code, status, a.Body)
	}
	for _, part := range parts {
		if !strings.Contains(a.Body.String(), part) {
			a.t.Errorf("%s lacks %q:\n%s", a.what, part, a.Body)
		}
	}
	return a
}

func (a answer) lacks(parts ...string) {
	a.t.Helper()
	for _, part := range parts {
		if strings.Contains(a.Body.String(), part) {
			a.t.Errorf("%s has %q", a.what, part)
		}
	}
}

// telltale is a Tron bot that puts its author's id in its source, its name and its stderr. It exits on its second move.
func telltale(login string) string {
	return `# source-of-` + login + `
while read -r line; do case $line in
	HELLO) say="I AM name-of-` + login + `";; "YOU ARE"*) say=OK;;
	TRON) echo "stderr-of-` + login + `" >&2; [ "$say" = OK ] || exit 3; say="MOVE LEFT";;
	"") printf '%s\n\n' "$say";;
esac; done
`
}

// enter makes a visitor's telltale the team's active bot, and returns its id.
func (v *visitor) enter() int64 {
	v.upload(telltale(v.Login)).is(http.StatusAccepted)
	s := must(v.contest.Store.Submissions(v.Team, store.Page{Size: 1}))[0]
	v.write(func(tx store.Tx) error {
		return cmp.Or(tx.SetBuilt(s, s.Source), tx.SetStatus(s.ID, store.Inactive, ""), tx.Promote(s))
	})
	return s.ID
}

// play stores a real match between two visitors' telltales, and returns its id.
func (f *fixture) play(kind store.Kind, table ...*visitor) (id int64) {
	local, plan := &pool.Local{}, *f.contest.Config().Plan
	defer local.Close()
	plan.Limits.Sandbox, plan.Limits.Timeout = false, time.Minute
	var args []string
	var players []contest.Player
	for _, v := range table {
		active := must(f.contest.Store.Team(v.Team)).Active
		args = append(args, contest.Label(v.Team)+"="+must(f.contest.Unpack(f.t.Context(), active, filepath.Join(f.t.TempDir(), v.Login))))
		players = append(players, contest.Player{Team: v.Team, Version: active})
	}
	bots := must(local.Enter(f.t.Context(), args, plan.Conditions, build.Options{}))
	job := schedule.Job(&plan, 0, 1, plan.Maps[0], bots, []int{0, 1})
	job.Keep = record.Brief
	matches := must(contest.Summarise([]*record.Match{must(local.Play(f.t.Context(), job))}, players))
	start := store.Start{Kind: kind, Owner: table[0].Team, Matches: matches}
	if kind == store.LadderMatch {
		start.Round = must(f.contest.Store.State()).Round
	}
	f.write(func(tx store.Tx) (err error) {
		id, err = f.contest.AddStart(tx, start)
		return err
	})
	return id
}
