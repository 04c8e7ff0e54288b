// Package page writes a match as a web page. The page draws the sequence that it is
// given, and knows no rules.
package page

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"strings"

	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/text/escape"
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

func replayScript() string {
	return asset("reel.js", "shapes.js", "board.js", "legend.js", "sketch.js", "charts.js", "roster.js", "log.js", "faults.js", "player.js")
}

// SharedFiles returns, by name, the styles and scripts that a site's pages share.
func SharedFiles() map[string]string {
	return map[string]string{
		"style.css": asset("base.css", "replay.css", "site.css"), "common.js": asset("common.js"),
		"matches.js": asset("matches.js"), "replay.js": replayScript(),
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

// Page returns a sequence's page.
func Page(f *frames.Sequence, options Options) ([]byte, error) {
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
		head = fmt.Sprintf(`<link rel="stylesheet" href="%sstyle.css"><script src="%[1]scommon.js"></script>`, options.Shared)
		tail = fmt.Sprintf(`<script src="%sreplay.js"></script>`, options.Shared)
	}
	for _, link := range options.Links {
		links += fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(link.URL), html.EscapeString(link.Text))
	}
	var page bytes.Buffer
	fmt.Fprintf(&page, asset("replay.html"), head, html.EscapeString(title(f)), links,
		html.EscapeString(frames.Verdict(f.Game, f.Match)), html.EscapeString(about(f)), encoded, tail)
	return page.Bytes(), nil
}

func title(f *frames.Sequence) string {
	players := f.Match.Players
	if len(players) > 3 {
		return fmt.Sprintf("%s: %d bots", f.Game.Title, len(players))
	}
	var labels []string
	for _, p := range players {
		labels = append(labels, p.Label)
	}
	return escape.Line(f.Game.Title + ": " + strings.Join(labels, " vs "))
}

func about(f *frames.Sequence) string {
	m := f.Match
	text := fmt.Sprintf("match %d, seed %d", m.Index, m.Seed)
	if m.Map != "" {
		text += ", on " + escape.Line(m.Map)
	}
	return text
}
