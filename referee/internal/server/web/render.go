package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/show/page"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

//go:embed templates/*.html assets/*.js assets/*.css assets/openapi.json
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"count": phrase.Count, "size": phrase.Size, "span": phrase.Span, "score": phrase.Score, "text": escape.Text,
		"elo": func(elo float64) string { return fmt.Sprintf("%+.0f", stats.Round(elo, 0)) },
		"when": func(t store.Time) template.HTML {
			return template.HTML(fmt.Sprintf(`<time datetime="%s">%s</time>`, t.Time().Format(time.RFC3339), t.Time().Format("2 Jan 2006, 15:04 MST")))
		},
	}).ParseFS(files, "templates/*.html"))
})

// assets are the static site's, and the contest's own.
var assets = sync.OnceValue(func() map[string]string {
	all := page.SharedFiles()
	all["style.css"] += ".replay nav { flex-wrap: wrap; gap: 4px 12px; white-space: nowrap; }\n" // a contest gives it more links
	for _, name := range []string{"contest.css", "contest.js", "openapi.json"} {
		content, _ := fs.ReadFile(files, "assets/"+name) // they are embedded
		all[name] = string(content)
	}
	return all
})

// view is what a template is given.
type view struct {
	*visit
	Title string
	Body  any
}

// Done reports whether the page follows a form that was taken.
func (v view) Done() bool { return v.r.Method == http.MethodGet && v.Form.Has("done") }

// Own is the address that gives this page again, or "" if it is a form's answer.
func (v view) Own() string {
	if v.r.Method != http.MethodGet || v.status != http.StatusOK {
		return ""
	}
	return v.r.URL.RequestURI()
}

// Back is where to return after signing in from a page that could not be shown.
func (v view) Back() string {
	if v.status == http.StatusNotFound {
		return v.r.URL.RequestURI()
	}
	return "/"
}

// Options lists teams in a menu. A template takes too long over a thousand.
func (view) Options(teams []store.Team, chosen int64) template.HTML {
	var html strings.Builder
	for _, team := range teams {
		selected := ""
		if team.ID == chosen {
			selected = " selected"
		}
		fmt.Fprintf(&html, `<option value="%d"%s>%s</option>`, team.ID, selected, template.HTMLEscapeString(team.Name))
	}
	return template.HTML(html.String())
}

// Link is an entry of the menu.
func (v view) Link(path, text string) template.HTML {
	current := ""
	if v.r.URL.Path == path {
		current = ` aria-current="page"`
	}
	return template.HTML(fmt.Sprintf(`<a href="%s"%s>%s</a>`, path, current, text))
}

// Deadline is the visitor's, or 0.
func (v view) Deadline() store.Time {
	if deadline := v.contest.Deadline(v.Team); !deadline.IsZero() {
		return store.At(deadline)
	}
	return 0
}

// render sends a page whole or not at all.
func (v *visit) render(name, title string, body any) error {
	var html bytes.Buffer
	if err := templates().ExecuteTemplate(&html, name, view{v, title, body}); err != nil {
		return err
	}
	return v.send("text/html; charset=utf-8", html.Bytes())
}

func (v *visit) json(value any) error {
	var line bytes.Buffer
	if err := escape.JSON(&line, value); err != nil {
		return err
	}
	return v.send("application/json", line.Bytes())
}

func (v *visit) send(kind string, content []byte) error {
	v.w.Header().Set("Content-Type", kind)
	v.w.WriteHeader(v.status)
	_, _ = v.w.Write(content) // it fails only if the visitor has gone
	return nil
}

// saveAs makes the answer a download.
func (v *visit) saveAs(name string) {
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func (v *visit) asset() error { return v.sendAsset(v.r.PathValue("name")) }

func (v *visit) sendAsset(name string) error {
	content, ok := assets()[name]
	if !ok {
		return v.notFound()
	}
	h := v.w.Header()
	h.Set("Cache-Control", "no-cache")
	h.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	h.Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256([]byte(content))))
	http.ServeContent(v.w, v.r, name, time.Time{}, strings.NewReader(content))
	return nil
}
