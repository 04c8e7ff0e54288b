// Package web writes a match as a web page. The page draws the film that it is
// given, and knows no rules.
package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"strings"

	"botmatch/referee/internal/plain"
	"botmatch/referee/internal/view/film"
)

//go:embed assets/*.js assets/*.css assets/*.html
var assets embed.FS

// asset joins embedded files. They are plain scripts, since a browser loads no module from a file: URL.
func asset(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		content, _ := fs.ReadFile(assets, "assets/"+name) // the names are constants, and the tests load every page
		all.Write(content)
	}
	return all.String()
}

// The names of the [SharedFiles].
const (
	StyleFile   = "style.css"
	CommonFile  = "common.js" // the theme's switch, and helpers
	MatchesFile = "matches.js"
	replayFile  = "replay.js"
)

func replayScript() string {
	return asset("reel.js", "shapes.js", "board.js", "charts.js", "panels.js", "player.js")
}

// SharedFiles returns, by name, the styles and scripts that a site's pages share.
func SharedFiles() map[string]string {
	return map[string]string{
		StyleFile: asset("base.css", "replay.css", "site.css"), CommonFile: asset("common.js"),
		MatchesFile: asset("matches.js"), replayFile: replayScript(),
	}
}

// Options say how a match's page is written. The zero value is a page that stands alone and holds all stderr.
type Options struct {
	Shared      string              // the URL of the folder of [SharedFiles], with its last slash
	Links       []Link              // to the rest of a site
	ShowsStderr func(seat int) bool // and build output
}

// Link is a link in a page's header.
type Link struct{ Text, URL string }

// Page returns a film's page.
func Page(f *film.Film, options Options) ([]byte, error) {
	if options.ShowsStderr == nil {
		options.ShowsStderr = func(int) bool { return true }
	}
	// Marshal spells < as an escape, so no text can end the script element.
	encoded, err := json.Marshal(encode(f, options.ShowsStderr))
	if err != nil {
		return nil, err
	}
	var head, tail, links string
	if options.Shared == "" {
		head = "<style>\n" + asset("base.css", "replay.css") + "</style>\n<script>\n" + asset("common.js") + "</script>"
		tail = "<script>\n" + replayScript() + "</script>"
	} else {
		head = fmt.Sprintf(`<link rel="stylesheet" href="%s%s"><script src="%[1]s%[3]s"></script>`, options.Shared, StyleFile, CommonFile)
		tail = fmt.Sprintf(`<script src="%s%s"></script>`, options.Shared, replayFile)
	}
	for _, link := range options.Links {
		links += fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(link.URL), html.EscapeString(link.Text))
	}
	var page bytes.Buffer
	fmt.Fprintf(&page, asset("replay.html"), head, html.EscapeString(title(f)), links,
		html.EscapeString(film.Verdict(f.Game, f.Match)), html.EscapeString(about(f)), encoded, tail)
	return page.Bytes(), nil
}

func title(f *film.Film) string {
	players := f.Match.Players
	if len(players) > 3 {
		return fmt.Sprintf("%s: %d bots", f.Game.Title, len(players))
	}
	var labels []string
	for _, p := range players {
		labels = append(labels, p.Label)
	}
	return plain.Line(f.Game.Title + ": " + strings.Join(labels, " vs "))
}

func about(f *film.Film) string {
	m := f.Match
	text := fmt.Sprintf("match %d, seed %d", m.Index, m.Seed)
	if m.Map != "" {
		text += ", on " + plain.Line(m.Map)
	}
	return text
}
