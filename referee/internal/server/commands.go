package server

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/grade/gradebook"
	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/client"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/escape"
)

// commandLine is who does these things, in the audit log.
const commandLine = "the command line"

func with(ctx context.Context, dir string, use func(*contest.Contest) error) error {
	c, err := contest.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer c.Close()
	return use(c)
}

func withSettings(ctx context.Context, dir string, use func(*contest.Contest) error) error {
	return with(ctx, dir, func(c *contest.Contest) error {
		if err := c.ReadSettings(); err != nil {
			return err
		}
		return use(c)
	})
}

// New makes a contest.
func (Commands) New(dir, game string) error {
	if err := contest.Create(dir, game); err != nil {
		return err
	}
	_, err := fmt.Printf("wrote %s\nEdit it, and then: %s\n", escape.Line(filepath.Join(dir, config.Name)), escape.Shell("referee", "serve", dir))
	return err
}

// siteOf is the address to put in links: the one given, or else the best that is known.
func siteOf(c *contest.Contest, given string) (string, error) {
	state, err := c.Store.State()
	return cmp.Or(given, c.Config().URL, state.URL, "http://"+config.UsualListen), err
}

// Roster adds the people in a file, and prints their links.
func (Commands) Roster(ctx context.Context, dir, file, site string) error {
	book, err := gradebook.Read(file)
	if err != nil {
		return err
	}
	return withSettings(ctx, dir, func(c *contest.Contest) error {
		site, err := siteOf(c, site)
		if err != nil {
			return err
		}
		return c.Enrol(commandLine, book, site, os.Stdout)
	})
}

// issue prints a new secret for the person with an id.
func issue(c *contest.Contest, login, what string, create func(store.Tx, store.Person) (string, error)) error {
	var secret string
	err := c.Store.Write(func(tx store.Tx) error {
		p, err := tx.PersonByAlias(login)
		if err != nil {
			return err
		}
		if p.ID == 0 {
			return fmt.Errorf("nobody has the id %q; `referee contest roster` adds people", login)
		}
		if secret, err = create(tx, p); err != nil {
			return err
		}
		return tx.Audit(commandLine, "made a new %s for %s", what, p.Login)
	})
	if err == nil {
		_, err = fmt.Println(secret)
	}
	return err
}

// Token prints a new API token for a person.
func (Commands) Token(ctx context.Context, dir, login string) error {
	return with(ctx, dir, func(c *contest.Contest) error {
		return issue(c, login, "token", func(tx store.Tx, p store.Person) (string, error) { return accounts.AddToken(tx, p.ID) })
	})
}

// Link prints a new one-time link for a person.
func (Commands) Link(ctx context.Context, dir, login, site string) error {
	return withSettings(ctx, dir, func(c *contest.Contest) error {
		site, err := siteOf(c, site)
		if err != nil {
			return err
		}
		return issue(c, login, "link", func(tx store.Tx, p store.Person) (string, error) {
			link, err := accounts.Reissue(tx, p)
			return contest.LinkURL(site, link), err
		})
	})
}

// Reference adds a reference bot: a bundled one, a file or a folder.
func (Commands) Reference(ctx context.Context, dir, name, bot string) error {
	var upload contest.Upload
	if !build.IsBundled(bot) {
		packed, err := client.Pack(bot)
		if err != nil {
			return err
		}
		bot, upload = "", contest.Upload{Filename: packed.Name, Content: packed.Content}
	}
	return withSettings(ctx, dir, func(c *contest.Contest) error {
		s, err := c.AddReference(commandLine, name, bot, upload)
		if err == nil {
			_, err = fmt.Printf("%s is queued, as version %d\n", escape.Line(name), s.Number)
		}
		return err
	})
}

// Backup writes the whole contest to a file.
func (Commands) Backup(ctx context.Context, dir, file string) error {
	return with(ctx, dir, func(c *contest.Contest) error { return wrote(file, c.Backup(ctx, file)) })
}

// Restore makes a contest from a backup. The two may be named in either order.
func (Commands) Restore(ctx context.Context, file, dir string) error {
	if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() && !contest.IsBackup(file) {
		file, dir = dir, file
	}
	return wrote(dir, contest.Restore(ctx, file, dir))
}

// Export writes the marks, the active bots and the final into a new folder.
func (Commands) Export(ctx context.Context, dir, out string) error {
	return with(ctx, dir, func(c *contest.Contest) error {
		return wrote(out, contest.FillNewFolder(out, func(temp string) error { return c.Export(ctx, temp) }))
	})
}

func wrote(path string, err error) error {
	if err == nil {
		_, err = fmt.Println("wrote", escape.Line(path))
	}
	return err
}
