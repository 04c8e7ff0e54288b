package web

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

const (
	largestForm = 64 << 10

	// The keys of a session.
	keyPerson, keyEpoch, keyAttempt = "person", "epoch", "attempt"
)

// visit is one request. Templates see its exported fields.
type visit struct {
	*Site
	w http.ResponseWriter
	r *http.Request

	Config  *config.Config
	State   store.State
	Person  store.Person // the zero value is a stranger
	Team    store.Team
	Problem string     // with the form that was sent
	Secret  string     // that was just made, and is shown only now
	Form    url.Values // as it was sent

	status int
}

func (s *Site) newVisit(w http.ResponseWriter, r *http.Request) *visit {
	return &visit{Site: s, w: w, r: r, Config: s.contest.Config(), status: http.StatusOK}
}

func (v *visit) viewer() contest.Viewer {
	return contest.Viewer{Team: v.Team.ID, Organiser: v.Person.Organiser}
}

// admit finds out who is asking, and refuses those whom a route is not for.
func (v *visit) admit(route route) (err error) {
	if route.access == machines {
		return nil
	}
	if v.Person, err = v.recognise(); err != nil {
		return err
	}
	if v.Team, err = v.contest.Store.Team(v.Person.Team); err != nil {
		return err
	}
	if v.State, err = v.contest.Store.State(); err != nil {
		return err
	}
	switch {
	case route.access == anyone || route.access == audience && v.Config.Public:
	case v.Person.ID == 0:
		return errSignIn
	case route.access == organisers && !v.Person.Organiser:
		return refusal.Forbidden.Errorf("Only an organiser may do this. Sign in as one, or go back to the home page.")
	case route.access == players && (v.Team.ID == 0 || v.Team.Disabled):
		return v.contest.CheckOpen(v.Team, store.Now().Time())
	}
	return v.readBody(route)
}

var errSignIn = refusal.Stranger.Errorf("Send a token, as in Authorization: Bearer TOKEN. Make one on your Account page.")

func (v *visit) recognise() (store.Person, error) {
	if !isAPI(v.r) {
		ctx := v.r.Context()
		p, err := v.contest.Store.Person(v.sessions.GetInt64(ctx, keyPerson))
		if p.Epoch != v.sessions.GetInt64(ctx, keyEpoch) {
			return store.Person{}, err
		}
		return p, err
	}
	header := strings.Fields(v.r.Header.Get("Authorization"))
	if len(header) == 0 {
		return store.Person{}, nil
	}
	if len(header) != 2 || !strings.EqualFold(header[0], "Bearer") {
		return store.Person{}, errSignIn
	}
	p, err := accounts.Holder(v.contest.Store.Queries, store.Token, header[1])
	if err == nil && p.ID == 0 {
		err = refusal.Stranger.Errorf("That token is wrong, revoked or expired. Make a new one on your Account page.")
	}
	return p, err
}

// readBody bounds the body, and reads it unless it is an upload.
func (v *visit) readBody(route route) error {
	if route.uploads {
		v.r.Body = http.MaxBytesReader(v.w, v.r.Body, v.uploadRoom())
		return nil
	}
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, largestForm)
	if err := v.r.ParseForm(); err != nil {
		return refusal.Invalid.Errorf("That request is damaged, or longer than %d KiB. Go back, and send it again.", largestForm>>10)
	}
	v.Form = v.r.Form
	return nil
}

func (v *visit) call(handle handler) (err error) {
	defer bug.Catch(&err)
	return handle(v)
}

// fail answers with an error: on the form's own page if there is one.
func (v *visit) fail(err error, form handler) {
	refused, ok := errors.AsType[*refusal.Error](err)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refused, ok = errors.AsType[*refusal.Error](v.contest.TooLarge())
	}
	if !ok {
		if v.r.Context().Err() == nil {
			v.options.Log.Error("a request failed", "route", v.r.Pattern, "cause", err)
		}
		refused = &refusal.Error{Kind: http.StatusInternalServerError, Text: "The server had trouble, and it is not your doing. Try again, and tell the organiser if it goes on."}
	}
	v.status, v.Problem = int(refused.Kind), refused.Text
	switch {
	case isAPI(v.r):
		if refused.Kind == refusal.Stranger {
			v.w.Header().Set("WWW-Authenticate", "Bearer")
		}
		_ = v.json(map[string]string{"error": refused.Text}) // the caller has gone
	case errors.Is(err, errSignIn):
		next := "/"
		if v.r.Method == http.MethodGet {
			next = v.r.URL.RequestURI()
		}
		_ = v.redirect("/signin?next=" + url.QueryEscape(next))
	case form != nil && ok && v.call(form) == nil:
	case v.render("problem", http.StatusText(v.status), nil) != nil:
		http.Error(v.w, refused.Text, v.status)
	}
}

func (v *visit) notFound() error {
	if isAPI(v.r) {
		return refusal.Missing.Errorf("There is no %s at this address. See /api/v1/openapi.json.", v.r.Method)
	}
	return refusal.Missing.Errorf("There is no page at this address. Choose one from the menu.")
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

// done ends a form that was taken, on a page that says so.
func (v *visit) done(err error, page string) error {
	if err != nil {
		return err
	}
	return v.redirect(page + "?done")
}

// id is the one in the path, or 0.
func (v *visit) id() int64 {
	id, _ := strconv.ParseInt(v.r.PathValue("id"), 10, 64)
	return id
}

// numbers reads parameters that are whole numbers. One that is not given is left as it is.
func (v *visit) numbers(into map[string]*int64) error {
	for name, number := range into {
		if text := v.Form.Get(name); text != "" {
			n, err := strconv.ParseUint(text, 10, 62)
			if err != nil {
				return refusal.Invalid.Errorf("%s must be a whole number. Correct it in the address.", name)
			}
			*number = int64(n)
		}
	}
	return nil
}

// Address is the site's, as the visitor reaches it.
func (v *visit) Address() string {
	scheme := "http://"
	if v.options.Secure {
		scheme = "https://"
	}
	return cmp.Or(v.options.URL, scheme+v.r.Host)
}

// network is the visitor's address. Only a proxy on this machine is believed.
func (v *visit) network() string {
	host, _, _ := net.SplitHostPort(v.r.RemoteAddr)
	forwarded := strings.Join(v.r.Header.Values("X-Forwarded-For"), ",")
	if told := net.ParseIP(strings.TrimSpace(forwarded[strings.LastIndex(forwarded, ",")+1:])); told != nil && net.ParseIP(host).IsLoopback() {
		return told.String()
	}
	return host
}

// audited makes a change and logs it, as the visitor's.
func (v *visit) audited(change func(store.Tx) (what string, err error)) error {
	return v.contest.Change(func(tx store.Tx) error {
		what, err := change(tx)
		if err != nil {
			return err
		}
		return tx.Audit(v.Person.Login, "%s", what)
	})
}
