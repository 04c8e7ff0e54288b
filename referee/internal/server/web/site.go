// Package web is a contest's site: its pages, which are rendered here, and its API.
//
// Every address is a row of one table, in routes.go, which also says who may use it. For each
// request a [Site] finds out who is asking, checks that row, and calls its handler with a visit.
// A handler returns an error in place of an answer: a [refusal.Error] is shown, and any other is logged.
//
// Pages know a person by a session's cookie, and refuse forms from other sites. The API knows
// them only by a token. Everything that a page loads comes from the site itself.
package web

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/prometheus/client_golang/prometheus"

	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/judge"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

const (
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

	sessionLife = 30 * 24 * time.Hour
)

// Options say how a site is served.
type Options struct {
	URL    string // its public address; "" takes each request's own
	Secure bool   // it is reached by HTTPS
	Status func() judge.Status
	Log    *slog.Logger
}

// Site is the handler of a contest's requests.
type Site struct {
	options  Options
	contest  *contest.Contest
	sessions *scs.SessionManager
	origins  *http.CrossOriginProtection
	mux      *http.ServeMux
	offered  atomic.Pointer[offer]
	drawing  chan struct{} // bounds the replays that are being made at once

	metrics   *prometheus.Registry
	durations *prometheus.HistogramVec
}

// New makes a contest's site.
func New(c *contest.Contest, o Options) (*Site, error) {
	s := &Site{options: o, contest: c, sessions: scs.New(), origins: http.NewCrossOriginProtection(), mux: http.NewServeMux(), drawing: make(chan struct{}, 2)}
	s.sessions.Store, s.sessions.HashTokenInStore, s.sessions.Lifetime = store.Sessions{Store: c.Store}, true, sessionLife
	// A cookie knows no port, and one host may have several contests.
	s.sessions.Cookie.Name, s.sessions.Cookie.Secure = fmt.Sprintf("referee-%.4x", sha256.Sum256([]byte(c.Dir))), o.Secure
	s.sessions.ErrorFunc = func(w http.ResponseWriter, r *http.Request, err error) { s.newVisit(w, r).fail(err, nil) }
	if o.URL != "" {
		if err := s.origins.AddTrustedOrigin(o.URL); err != nil {
			return nil, err
		}
	}
	s.measure()
	for _, r := range routes() {
		s.mux.Handle(r.pattern, s.handler(r))
	}
	return s, nil
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
	s.mux.ServeHTTP(w, r)
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/api/") }

func (s *Site) handler(route route) http.Handler {
	serve := func(w http.ResponseWriter, r *http.Request) {
		v := s.newVisit(w, r)
		if err := v.admit(route); err != nil {
			v.fail(err, nil)
		} else if err := v.call(route.handle); err != nil {
			v.fail(err, route.form)
		}
	}
	withSession := s.sessions.LoadAndSave(http.HandlerFunc(serve))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer prometheus.NewTimer(s.durations.WithLabelValues(route.pattern)).ObserveDuration()
		switch {
		case isAPI(r) || route.access == machines:
			serve(w, r)
		case s.origins.Check(r) != nil:
			s.newVisit(w, r).fail(refusal.Forbidden.Errorf("That form was sent from another site, so nothing was done. Open the page here, and send it again."), nil)
		default:
			withSession.ServeHTTP(w, r)
		}
	})
}
