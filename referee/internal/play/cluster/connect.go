// Package cluster plays matches on other machines, through a NATS server with JetStream.
//
// Each run of a coordinator has a work-queue stream for its matches and their
// results, and an object store for its bots. Workers find the streams by their
// subjects. A [Coordinator] is a pool like any other, and a [Worker] plays on its own
// machine's. Queueing, redelivery and storage are the server's.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	requestLimit  = 5 * time.Second
	transferLimit = 15 * time.Minute // for an object
	retryGap      = 250 * time.Millisecond

	// patience is how long a server that is connected may keep failing. One that is away is awaited for ever.
	patience = 20 * time.Second

	// pingGap must be short, since a server that falls silent counts as away only at the third ping.
	pingGap = patience / 5
)

// Access says where the server is, and how to be let in. All but URL is optional.
type Access struct {
	URL                   string // may list several, with commas, and hold credentials
	User, Password, Token string
	Creds, NKey           string // files
	Cert, Key, CA         string // files, for TLS
}

// Conn is a connection that outlasts the server's restarts. The caller must Close it.
type Conn struct {
	nats   *nats.Conn
	js     jetstream.JetStream
	access Access
	name   string // of the server, with no credentials
	say    func(string)

	mu      sync.Mutex
	link    context.Context // ends when the connection is next lost
	unlink  context.CancelFunc
	refusal error // the last permission that was denied
}

// Connect fails within seconds unless there is a server that lets us use
// JetStream. Say gets news for the user. Neither it nor any error shows a credential.
func Connect(ctx context.Context, access Access, say func(string)) (*Conn, error) {
	c := &Conn{access: access, say: say}
	c.link, c.unlink = context.WithCancel(context.Background())
	var err error
	if c.name, err = publicName(access.URL); err != nil {
		return nil, err
	}
	options, err := c.options()
	if err == nil {
		c.nats, err = nats.Connect(access.URL, options...)
	}
	if errors.Is(err, nats.ErrAuthorization) || err != nil && strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR) {
		return nil, fmt.Errorf("the NATS server at %s refused the credentials (authorization violation); give them in the URL, by --user and --password, --token, --creds or --nkey, or in NATS_ variables", c.name)
	} else if err != nil {
		return nil, fmt.Errorf("cannot connect to the NATS server at %s: %w", c.name, err)
	}
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	if c.js, err = jetstream.New(c.nats); err == nil {
		_, err = c.js.AccountInfo(ctx)
	}
	if err == nil {
		return c, nil
	}
	c.Close()
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return nil, fmt.Errorf("the NATS server at %s has no JetStream for this account: start it as `nats-server --jetstream`", c.name)
	}
	return nil, c.explain(err)
}

// publicName also checks the URLs, since the errors of Go's parser quote them whole.
func publicName(urls string) (string, error) {
	var names []string
	for address := range strings.SplitSeq(urls, ",") {
		if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) ||
			strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") || // a piece of a password would be taken for the host
			strings.Count(urls, "@") > 0 && u.User == nil && strings.Contains(urls[strings.Index(urls, u.Host):], "@") {
			return "", errors.New("--cluster needs a URL such as nats://HOST:4222 or tls://USER:PASSWORD@HOST, with any / , # ? or % in a password percent-encoded")
		}
		names = append(names, u.Scheme+"://"+u.Host)
	}
	return strings.Join(names, ","), nil
}

func (c *Conn) options() ([]nats.Option, error) {
	a := c.access
	if strings.Contains(strings.Join(append(a.Files(), a.Cert, a.CA), " "), "-----") { // the error of opening it would quote it
		return nil, errors.New("--creds, --nkey, the --tls flags and their variables each take the path of a file, not its content")
	}
	options := []nats.Option{
		nats.Name("referee"), nats.Timeout(3 * time.Second), nats.PingInterval(pingGap),
		nats.MaxReconnects(-1), nats.ReconnectWait(retryGap), nats.NoCallbacksAfterClientClose(),
		nats.ReconnectBufSize(-1), // nothing is sent late: what fails is tried again
		nats.DisconnectErrHandler(func(*nats.Conn, error) { c.lost() }),
		nats.ReconnectHandler(func(*nats.Conn) { c.say("the server is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { c.note(err) }),
		nats.UserInfo(a.User, a.Password), nats.Token(a.Token),
	}
	if a.Creds != "" {
		options = append(options, nats.UserCredentials(a.Creds))
	}
	if a.CA != "" {
		options = append(options, nats.RootCAs(a.CA))
	}
	if (a.Cert == "") != (a.Key == "") {
		return nil, errors.New("--tlscert and --tlskey go together")
	} else if a.Cert != "" {
		options = append(options, nats.ClientCert(a.Cert, a.Key))
	}
	if a.NKey == "" {
		return options, nil
	}
	nkey, err := nats.NkeyOptionFromSeed(a.NKey)
	if err != nil { // which would quote a seed that was given in place of its file
		return nil, errors.New("--nkey must name a readable file that holds a user's seed")
	}
	return append(options, nkey), nil
}

// Close ends the connection.
func (c *Conn) Close() { c.nats.Close() }

// Files lists the credentials that lie on disk, which no bot may see.
func (a Access) Files() []string {
	return slices.DeleteFunc([]string{a.Creds, a.NKey, a.Key}, func(path string) bool { return path == "" })
}

func (c *Conn) lost() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unlink()
	c.link, c.unlink = context.WithCancel(context.Background())
	c.say("lost the server at " + c.name + "; waiting for it to come back")
}

func (c *Conn) note(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if errors.Is(err, nats.ErrPermissionViolation) {
		c.refusal = err
	}
}

// explain prefers a denied permission, which shows only as a request that is never answered.
func (c *Conn) explain(err error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := c.nats.LastError(); c.nats.IsClosed() && last != nil {
		err = last
	} else if c.refusal != nil && errors.Is(err, context.DeadlineExceeded) {
		err = c.refusal
	}
	return fmt.Errorf("the NATS server at %s: %w", c.name, err)
}

// attempt gives request a context that ends at the limit, or when the connection is lost.
func (c *Conn) attempt(ctx context.Context, limit time.Duration, request func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	c.mu.Lock()
	stop := context.AfterFunc(c.link, cancel)
	c.mu.Unlock()
	defer stop()
	return request(ctx)
}

// insist repeats a request through an outage. The server's refusal is final.
func (c *Conn) insist(ctx context.Context, limit time.Duration, request func(context.Context) error) error {
	for failing := (time.Time{}); ; {
		err := c.attempt(ctx, limit, request)
		if err == nil {
			return nil
		}
		explained := c.explain(err)
		if ctx.Err() == nil && (isFinal(err) || errors.Is(explained, nats.ErrPermissionViolation) || c.endure(&failing, err) != nil) {
			return explained
		}
		if !sleep(ctx, retryGap) {
			return context.Cause(ctx)
		}
	}
}

// endure is told how each try of something went. It returns an error only once a server
// that is connected has kept failing, and keeps in failing since when it has.
func (c *Conn) endure(failing *time.Time, err error) error {
	switch {
	case err != nil && c.nats.IsClosed():
		return c.explain(err)
	case err == nil || !c.nats.IsConnected() || errors.Is(err, context.Canceled):
		*failing = time.Time{}
	case failing.IsZero():
		*failing = time.Now()
	case time.Since(*failing) > patience:
		return c.explain(err)
	}
	return nil
}

func isFinal(err error) bool {
	const unavailable = 10008 // while a clustered JetStream has no leader
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && refusal.ErrorCode != unavailable || isGone(err)
}

// isGone reports that the server lacks a part of a run.
func isGone(err error) bool {
	for _, missing := range []error{
		jetstream.ErrStreamNotFound, jetstream.ErrConsumerNotFound, jetstream.ErrBucketNotFound, jetstream.ErrObjectNotFound, errLost,
	} {
		if errors.Is(err, missing) {
			return true
		}
	}
	return false
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
