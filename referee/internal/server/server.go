// Package server is the contest server's commands, as package cli calls them.
//
// A request goes from package web to package contest, which has the rules, and on to package
// store. Package judge does the playing beside that, and they meet only in the store. So a
// command in another process can do anything that a page can, while the server runs.
//
// These packages are linked only into referee-server, since their libraries would slow every start of the referee.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/judge"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/server/web"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/text/escape"
)

// memoryGoal has garbage collected sooner as the heap nears it. It is no limit.
const memoryGoal = 160 << 20

// Commands has a method for each command. They print to stdout.
type Commands struct{}

// Serve runs a contest until ctx ends, and makes it first if the folder does not exist.
func (Commands) Serve(ctx context.Context, dir string, h config.Hosting) error {
	if entries, err := os.ReadDir(dir); len(entries) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist)) {
		if err := contest.Create(dir, settings.Find("game").Default); err != nil {
			return err
		}
	}
	c, err := contest.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer c.Close()
	lock, err := takeOver(c)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := c.ReadSettings(); err != nil {
		return err
	}
	listener, address, err := listen(h)
	if err != nil {
		return err
	}
	defer listener.Close()
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	j := judge.New(c, h.Open, log)
	wait, err := j.Start(ctx)
	if err != nil {
		return err
	}
	defer func() {
		stop()
		wait()
	}()
	public := cmp.Or(h.URL, c.Config().URL)
	site, err := web.New(c, web.Options{URL: public, Secure: strings.HasPrefix(cmp.Or(public, address), "https:"), Status: j.Status, Log: log})
	if err != nil {
		return err
	}
	greeting, err := greet(c, cmp.Or(public, address))
	if err != nil { // a contest on a full disk can still be read
		log.Error("trouble", "with", "the start", "cause", err)
	}
	fmt.Printf("serving %s at %s\n%s", escape.Line(dir), address, greeting)
	return serve(ctx, listener, site, log)
}

// takeOver makes this the contest's one server, and clears what an earlier one left half done.
func takeOver(c *contest.Contest) (*flock.Flock, error) {
	lock := flock.New(c.WorkDir("lock"))
	if free, err := lock.TryLock(); err != nil || !free {
		return nil, cmp.Or(err, fmt.Errorf("%s is being served already; stop that server first", c.Dir))
	}
	left, _ := filepath.Glob(filepath.Join(c.TempDir(), "*"))
	for _, path := range left {
		_ = os.RemoveAll(path) // it only takes room
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(memoryGoal)
	}
	// Builds then lie on the one disk whose room is watched, and out of every bot's sight.
	return lock, os.Setenv("XDG_CACHE_HOME", c.WorkDir("cache"))
}

func listen(h config.Hosting) (_ net.Listener, address string, err error) {
	var secure *tls.Config
	if h.Cert != "" {
		pair, err := tls.LoadX509KeyPair(h.Cert, h.Key)
		if err != nil {
			return nil, "", fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		secure = &tls.Config{Certificates: []tls.Certificate{pair}}
	}
	listener, err := net.Listen("tcp", h.Listen)
	if err != nil {
		return nil, "", fmt.Errorf("%w; choose an address with --listen HOST:PORT", err)
	}
	address = listener.Addr().String()
	if bound := listener.Addr().(*net.TCPAddr); bound.IP.IsUnspecified() {
		host, _ := os.Hostname()
		address = net.JoinHostPort(cmp.Or(host, "localhost"), fmt.Sprint(bound.Port))
	}
	if secure != nil {
		return tls.NewListener(listener, secure), "https://" + address, nil
	}
	return listener, "http://" + address, nil
}

// greet notes the site's address for later links, and returns a line with one for the organiser until they have signed in.
func greet(c *contest.Contest, site string) (string, error) {
	var link string
	err := c.Store.Write(func(tx store.Tx) error {
		organiser, err := accounts.FirstOrganiser(tx)
		if err == nil && !organiser.HasJoined() {
			link, err = accounts.AddLink(tx, organiser)
		}
		if err != nil {
			return err
		}
		return tx.ChangeState(func(s *store.State) { s.URL = site })
	})
	if err != nil || link == "" {
		return "", err
	}
	return fmt.Sprintln("the organiser's one-time link:", contest.LinkURL(site, link)), nil
}

// serve lets the requests that are under way finish when ctx ends.
func serve(ctx context.Context, listener net.Listener, site http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: site, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 20 * time.Second, ReadTimeout: 3 * time.Minute, WriteTimeout: 30 * time.Minute, IdleTimeout: time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if server.Shutdown(patience) != nil {
		return server.Close()
	}
	return nil
}
