// Package client sends a bot to a contest, through its API.
//
// [Pack] makes one file of what the user named, [Client.Submit] sends it, and
// [Client.Await] waits for the outcome. The package needs none of the server's libraries.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"time"
)

const (
	pollGap = 300 * time.Millisecond

	// outage is how long a server may be away, as for a restart, before the wait for it ends.
	outage = 2 * time.Minute
)

// Client is one person's way to one contest.
type Client struct {
	Site  string // its address, with no last slash
	Token string
}

// Submission is what the API says of one. Its texts come from the server.
type Submission struct {
	ID       int64  `json:"id"`
	Number   int    `json:"number"`
	Status   string `json:"status"`
	Disabled bool   `json:"disabled"`
	Message  string `json:"message"`
	Trial    int64  `json:"trial"`

	Raw json.RawMessage `json:"-"`
}

// Pending reports whether the outcome is still to come.
func (s *Submission) Pending() bool {
	return s.Status == "queued" || s.Status == "building" || s.Status == "trying"
}

// refused is an answer that asking again would not change.
type refused struct{ error }

// Submit sends a bot. The server may refuse it before it has been sent whole.
func (c Client) Submit(ctx context.Context, bot Packed) (*Submission, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", bot.Name)
	if err == nil {
		_, err = io.Copy(file, bot.Content)
	}
	if err := errors.Join(err, form.Close()); err != nil {
		return nil, err
	}
	return c.ask(ctx, http.MethodPost, "", &body, http.Header{"Content-Type": {form.FormDataContentType()}, "Expect": {"100-continue"}})
}

// Await returns a submission once it is no longer pending, and tells of each status before that.
func (c Client) Await(ctx context.Context, s *Submission, tell func(news string)) (*Submission, error) {
	for told, heard := "", time.Now(); s.Pending(); {
		if news := strings.TrimSuffix(s.Status+": "+s.Message, ": "); news != told {
			told = news
			tell(told)
		}
		select {
		case <-time.After(pollGap):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		now, err := c.ask(ctx, http.MethodGet, fmt.Sprint("/", s.ID), nil, http.Header{})
		if _, final := errors.AsType[refused](err); err == nil {
			s, heard = now, time.Now()
		} else if final || time.Since(heard) > outage {
			return nil, fmt.Errorf("the bot was accepted, but its outcome is not known: %w", err)
		}
	}
	return s, nil
}

func (c Client) ask(ctx context.Context, method, path string, body io.Reader, header http.Header) (*Submission, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.Site+"/api/v1/submissions"+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = header
	header.Set("Authorization", "Bearer "+c.Token)
	// A redirection would turn an upload into a request for the list.
	client := http.Client{Timeout: 5 * time.Minute, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot reach %s: %w", c.Site, errors.Unwrap(err))
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	if err != nil {
		return nil, err
	}
	var answer struct {
		Submission
		Error string `json:"error"`
	}
	isJSON := json.Unmarshal(data, &answer) == nil
	switch moved, _ := response.Location(); {
	case isJSON && answer.Error != "" && response.StatusCode != http.StatusInternalServerError:
		return nil, refused{errors.New(answer.Error)}
	case isJSON && answer.ID != 0 && answer.Status != "":
		answer.Raw = data
		return &answer.Submission, nil
	case moved != nil:
		return nil, refused{fmt.Errorf("%s has moved: give --to %s://%s", c.Site, moved.Scheme, moved.Host)}
	}
	return nil, fmt.Errorf("%s answered %q, which is not a contest's answer; check --to, or try again later", c.Site, response.Status)
}
