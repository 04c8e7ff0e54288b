package contest

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/grade/gradebook"
	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

const longestRoster = 20_000

// LinkURL is the address at which a one-time link is used.
func LinkURL(site, link string) string { return site + "/welcome/" + link }

// Enrol adds a roster's people, and writes a CSV with a link for each who has not signed in yet.
func (c *Contest) Enrol(who string, book *gradebook.Book, site string, links io.Writer) error {
	if n := len(book.Students); n == 0 || n > longestRoster {
		return refusal.Invalid.Errorf("%s has %s with an id, and a roster needs from 1 to %d.", book.Path, phrase.Count(n, "row"), longestRoster)
	}
	var roster []accounts.Entry
	seen := map[string]*gradebook.Student{}
	for _, s := range book.Students {
		earlier := seen[store.Fold(s.ID)]
		if earlier == nil {
			seen[store.Fold(s.ID)], roster = s, append(roster, accounts.Entry{Login: s.ID, Name: s.Name, Aliases: s.IDs()})
		} else if store.Fold(earlier.Name) != store.Fold(s.Name) {
			return refusal.Invalid.Errorf("%s:%d: the id %s is also on line %d, with another name. Correct one of them.", book.Path, s.Line, s.ID, earlier.Line)
		}
	}
	err := c.Store.Write(func(tx store.Tx) error {
		if err := accounts.Enrol(tx, roster); err != nil {
			return err
		}
		return tx.Audit(who, "imported a roster of %d", len(roster))
	})
	if err != nil {
		return err
	}
	rows := [][]string{{"id", "name", "link"}}
	for _, entry := range roster {
		if entry.Link != "" {
			entry.Link = LinkURL(site, entry.Link)
		}
		rows = append(rows, []string{escape.Cell(entry.Login), escape.Cell(entry.Name), entry.Link})
	}
	return csv.NewWriter(links).WriteAll(rows)
}

// AddReference queues a reference bot, or a new version of the one with that name. It is
// a bundled bot with its arguments if command is not empty, and otherwise the upload.
func (c *Contest) AddReference(who, name, command string, upload Upload) (store.Submission, error) {
	s := store.Submission{Created: store.Now(), Filename: command, Command: strings.TrimSpace(command)}
	keep := func() error { return nil }
	if s.Command == "" {
		in, err := c.receive(upload, &s)
		if err != nil {
			return s, err
		}
		defer in.Close()
		keep = in.Keep
	} else if !build.IsBundled(s.Command) {
		return s, refusal.Invalid.Errorf("%s is not a bundled bot, such as wallbot or tronbot. Upload any other bot as a file.", s.Command)
	}
	err := c.Change(func(tx store.Tx) error {
		team, err := tx.TeamByName(name)
		if err == nil && !team.Reference {
			team = store.Team{Reference: true}
			err = accounts.Rename(tx, &team, name)
		}
		if err == nil {
			err = keep()
		}
		if err != nil {
			return err
		}
		s.Team = team.ID
		if s, err = tx.AddSubmission(s); err != nil {
			return err
		}
		return tx.Audit(who, "added the reference bot %s", team.Name)
	})
	return s, err
}

// PlayAgain reads the settings and the files that they name afresh, and starts the ratings, the marks
// and any final from nothing. The matches that were played stay in the list.
func (c *Contest) PlayAgain(who string) error {
	settings, err := config.Read(c.Dir)
	if err != nil {
		return refusal.Conflict.Errorf("Correct the settings first: %v", err)
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	err = c.Store.Write(func(tx store.Tx) error {
		round, err := tx.AddRound(settings.Definition())
		if err != nil {
			return err
		}
		if err := tx.ClearMarks(); err != nil {
			return err
		}
		if err := CallOffFinal(tx); err != nil {
			return err
		}
		if err := tx.ChangeState(func(s *store.State) { s.Round = round }); err != nil {
			return err
		}
		return tx.Audit(who, "had everything played again, as round %d", round)
	})
	if err != nil {
		return err
	}
	return c.adopt(settings)
}

// Extend gives a team a deadline of its own, or with the zero time takes that away.
func (c *Contest) Extend(tx store.Tx, team store.Team, until time.Time) error {
	team.Extension = 0
	switch deadline := c.Config().Deadline; {
	case until.IsZero():
	case deadline.IsZero():
		return refusal.Conflict.Errorf("The contest has no deadline to extend. Set one in %s.", config.Name)
	case !until.After(deadline):
		return refusal.Invalid.Errorf("That is no later than everyone's deadline. Choose a later time.")
	default:
		team.Extension = store.At(until)
	}
	return tx.SaveTeam(&team)
}

// Describe names a team for the audit log.
func Describe(team store.Team) string { return fmt.Sprintf("team %d (%s)", team.ID, team.Name) }
