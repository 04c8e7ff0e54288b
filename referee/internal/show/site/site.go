// Package site writes a stored tournament as static pages, which work from a
// file: URL: a site to publish, and a folder to hand back to each author. It also
// writes the page of a tuning.
package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/show/page"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
)

// Options say what to write. An empty folder's part is left out.
type Options struct {
	Site   string
	PerBot string
	Stderr bool // the site shows the bots' stderr and build output
}

// The names inside a site, and inside an author's folder.
const (
	assetsDir  = "assets/"
	matchesDir = "matches/"
	botsDir    = "bots/"
	roundsDir  = "rounds/"
	roundsPage = "rounds.html"
	indexPage  = "index.html"
	listPage   = "matches.html"
	ownRecord  = "matches.jsonl"
	buildLog   = "build.txt"
)

func matchPage(index int) string { return fmt.Sprint(matchesDir, index, ".html") }

type builder struct {
	Options
	site, authors *folder // nil if not wanted
	catalog       *catalog
}

// Write is [tournament.Load], and writes the pages as it goes.
func Write(ctx context.Context, dirs []string, warn func(string), options Options) (*report.Standings, error) {
	// Pictures are short-lived and the heap is small, so collecting less often saves about a quarter of the time.
	defer debug.SetGCPercent(debug.SetGCPercent(600))
	b := &builder{Options: options, catalog: newCatalog()}
	defer b.close()
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	result, err := tournament.Load(dirs, warn, func(m *record.Match) error {
		if err := b.open(); err != nil {
			return err
		}
		listed, err := b.catalog.add(m)
		if err != nil {
			return err
		}
		group.Go(func() error { return b.writeMatch(groupCtx, m, listed) })
		return context.Cause(groupCtx)
	})
	if failure := group.Wait(); failure != nil {
		return nil, failure
	} else if err != nil {
		return nil, err
	}
	if err := b.open(); err != nil {
		return nil, err
	}
	ranking := report.NewStandings(result, nil)
	b.catalog.complete(ranking)
	if b.site != nil {
		err = b.writeSite(ranking)
	}
	if err == nil && b.authors != nil {
		err = b.writeAuthors(ranking)
	}
	return ranking, err
}

// open makes the folders, if it has not yet. That waits for the tournament to prove readable.
func (b *builder) open() (err error) {
	if b.site != nil || b.authors != nil {
		return nil
	}
	if b.Site != "" {
		if b.site, err = openFolder(b.Site); err != nil {
			return err
		}
	}
	if b.PerBot == "" {
		return nil
	}
	if b.authors, err = openFolder(b.PerBot); err != nil {
		return err
	}
	site, _ := os.Stat(b.Site)
	if authors, _ := os.Stat(b.PerBot); os.SameFile(site, authors) {
		return errors.New("--html and --per-bot need different folders, since the authors' pages hold their stderr")
	}
	return nil
}

func (b *builder) close() {
	for _, f := range []*folder{b.site, b.authors} {
		if f != nil {
			f.close()
		}
	}
}

func (b *builder) writeMatch(ctx context.Context, m *record.Match, listed *listing) (err error) {
	defer bug.Catch(&err)
	var recipients []*bot
	if b.authors != nil {
		recipients = listed.recipients()
	}
	if b.site == nil && recipients == nil {
		return nil
	}
	f, err := frames.Of(ctx, m)
	if err != nil {
		return fmt.Errorf("match %d: %w", m.Index, err)
	}
	if b.site != nil {
		links := []page.Link{{Text: "Standings", URL: "../" + indexPage}, {Text: "Matches", URL: "../" + listPage}}
		if err := writeReplay(b.site, "", f, links, func(int) bool { return b.Stderr }); err != nil {
			return err
		}
	}
	for _, author := range recipients {
		if err := b.handBack(author, f, listed); err != nil {
			return err
		}
	}
	return nil
}

func writeReplay(to *folder, dir string, f *frames.Sequence, links []page.Link, showsStderr func(seat int) bool) error {
	html, err := page.Page(f, page.Options{Shared: "../" + assetsDir, Links: links, ShowsStderr: showsStderr})
	if err != nil {
		return err
	}
	return to.write(dir+matchPage(f.Match.Index), html)
}

// handBack gives an author a match, as a page and as a line of a record.
func (b *builder) handBack(author *bot, f *frames.Sequence, listed *listing) error {
	owns := func(seat int) bool { return seat >= 0 && seat < len(listed.Seats) && listed.Seats[seat].Bot == author }
	dir := author.Slug + "/"
	if err := writeReplay(b.authors, dir, f, []page.Link{{Text: "Your results", URL: "../" + indexPage}}, owns); err != nil {
		return err
	}
	own, err := f.Match.For(owns)
	if err != nil {
		return err
	}
	line, err := own.Encode()
	if err != nil {
		return err
	}
	return b.authors.add(dir+ownRecord, line)
}

func writeAssets(to *folder, dir string) error {
	for name, content := range page.SharedFiles() {
		if err := to.write(dir+assetsDir+name, []byte(content)); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) writeSite(ranking *report.Standings) error {
	pages, err := newPages(ranking, b.catalog)
	if err != nil {
		return err
	}
	if err := writeAssets(b.site, ""); err != nil {
		return err
	}
	for _, bot := range b.catalog.ranked {
		if err := pages.write(b.site, bot.Page(), pages.bot(bot, b.Stderr)); err != nil {
			return err
		}
	}
	for _, r := range b.catalog.rounds {
		if err := pages.write(b.site, r.Page(), pages.round(r)); err != nil {
			return err
		}
	}
	if b.catalog.rounds != nil {
		if err := pages.write(b.site, roundsPage, pages.overview()); err != nil {
			return err
		}
	}
	if err := pages.write(b.site, listPage, pages.matchList()); err != nil {
		return err
	}
	if err := pages.write(b.site, indexPage, pages.standings()); err != nil {
		return err
	}
	return b.site.finish()
}

func (b *builder) writeAuthors(ranking *report.Standings) error {
	pages, err := newPages(ranking, b.catalog)
	if err != nil {
		return err
	}
	for _, author := range b.catalog.ranked {
		dir := author.Slug + "/"
		if err := cmp.Or(writeAssets(b.authors, dir), pages.write(b.authors, dir+indexPage, pages.author(author))); err != nil {
			return err
		}
		if i := slices.IndexFunc(author.troubles, func(t trouble) bool { return t.Kind == match.FaultBuild }); i >= 0 {
			if err := b.authors.write(dir+buildLog, []byte(escape.Text(author.troubles[i].Detail())+"\n")); err != nil {
				return err
			}
		}
	}
	return b.authors.finish()
}
