package contest

import (
	"cmp"
	"io"
	"path"
	"strings"
	"time"
	"unicode"

	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/phrase"
)

// Upload is a bot as it is sent.
type Upload struct {
	Filename string
	Standard string // of C++, as in "11"; "" is the usual
	Content  io.Reader
}

// CheckOpen refuses a change of a team's bot at a time after its deadline, or at all if it is disabled.
func (c *Contest) CheckOpen(team store.Team, at time.Time) error {
	switch deadline := c.Deadline(team); {
	case team.ID == 0:
		return refusal.Forbidden.Errorf("This account has no team. An organiser adds a bot as a reference, on the Organise page.")
	case team.Disabled:
		return refusal.Forbidden.Errorf("Your team is disabled. Ask the organiser.")
	case !team.Reference && !deadline.IsZero() && at.After(deadline):
		return refusal.Forbidden.Errorf("Submissions closed on %s. Only the organiser can extend that.", deadline.Format("2 January 2006 at 15:04 -07:00"))
	}
	return nil
}

// checkQuota refuses so many bytes more from a team.
func (c *Contest) checkQuota(q store.Queries, team store.Team, size int64) error {
	limits := c.Config().Limits
	used, err := q.Usage(team.ID, store.At(time.Now().Add(-time.Hour)))
	switch {
	case err != nil || team.Reference:
		return err
	case used.Recent >= limits.UploadsPerHour:
		wait := time.Until(used.Oldest.Time().Add(time.Hour))
		return refusal.TooOften.Errorf("A team may submit %s an hour. Try again in %s.", phrase.Count(limits.UploadsPerHour, "time"), phrase.Roughly(wait.Seconds()))
	case used.Bytes+size > int64(limits.TeamMiB)<<20:
		return refusal.TooLarge.Errorf("All of a team's submissions together are limited to %d MiB. Send a smaller one, or ask the organiser to raise the limit.", limits.TeamMiB)
	}
	return nil
}

// UploadLimit is the size in bytes of the largest upload.
func (c *Contest) UploadLimit() int64 { return int64(c.Config().Limits.UploadMiB) << 20 }

// TooLarge is the refusal of an upload past the limit.
func (c *Contest) TooLarge() error {
	return refusal.TooLarge.Errorf("An upload is limited to %s. Leave out build output and data that the bot does not read.", phrase.Size(c.UploadLimit()))
}

// Submit queues a bot for a team. It counts as sent when the call begins, and open is called only
// if the team may submit then. Once Submit returns, the bot is safe on the disk.
func (c *Contest) Submit(team store.Team, open func() (Upload, error)) (store.Submission, error) {
	c.uploading.Add(1)
	defer c.uploading.Add(-1)
	s := store.Submission{Team: team.ID, Created: store.Now()}
	if err := cmp.Or(c.CheckOpen(team, s.Created.Time()), c.checkQuota(c.Store.Queries, team, 0), c.Store.CheckRoom(0)); err != nil {
		return s, err
	}
	upload, err := open()
	if err != nil {
		return s, err
	}
	in, err := c.receive(upload, &s)
	if err != nil {
		return s, err
	}
	defer in.Close()
	err = c.Change(func(tx store.Tx) (err error) {
		if err := c.checkQuota(tx.Queries, team, in.Size); err != nil {
			return err
		}
		if err := in.Keep(); err != nil {
			return err
		}
		s, err = tx.AddSubmission(s)
		return err
	})
	return s, err
}

// receive fills in what a submission says of its source.
func (c *Contest) receive(upload Upload, s *store.Submission) (*store.Incoming, error) {
	in, err := c.Store.Receive(c.TempDir(), io.LimitReader(upload.Content, c.UploadLimit()+1))
	switch {
	case err != nil:
		return nil, err
	case in.Size == 0:
		err = refusal.Invalid.Errorf("The submission is empty. Paste your code, or choose a file that has it.")
	case in.Size > c.UploadLimit():
		err = c.TooLarge()
	default:
		err = c.Store.CheckRoom(0)
	}
	if err != nil {
		in.Close()
		return nil, err
	}
	s.Filename, s.Standard, s.Source, s.Size = plainName(upload.Filename), upload.Standard, in.Hash, in.Size
	return in, nil
}

// plainName makes a name that is safe as one part of a path, and keeps its extension.
func plainName(sent string) string {
	const longest = 100 // bytes
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-+@", r) {
			return r
		}
		return '_'
	}, path.Base("/"+strings.ReplaceAll(sent, `\`, "/")))
	name = strings.ToValidUTF8(name[max(0, len(name)-longest):], "")
	if name = strings.TrimLeft(name, ".-"); name == "" || name == "_" {
		return "bot"
	}
	return name
}

// Activate makes one of a team's earlier submissions its active one.
func (c *Contest) Activate(team store.Team, id int64) error {
	if err := c.CheckOpen(team, time.Now()); err != nil {
		return err
	}
	return c.Change(func(tx store.Tx) error {
		s, err := tx.Submission(id)
		switch {
		case err != nil:
			return err
		case s.Team != team.ID:
			return ErrNoSubmission
		case s.Disabled:
			return refusal.Forbidden.Errorf("The organiser has disabled this version. Choose another.")
		case s.Status != store.Inactive && s.Status != store.Active:
			return refusal.Conflict.Errorf("Only a version that has passed its trial can play. Choose another.")
		}
		return tx.SetActive(team.ID, id)
	})
}

// ErrNoSubmission is also the answer for another team's.
var ErrNoSubmission = refusal.Missing.Errorf("Your team has no such submission. Look for it under Submissions.")
