package web

import (
	"archive/zip"
	"bytes"
	"html/template"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"botmatch/docs/games"
	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/starter"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/settings"
)

// language is one in which code may be pasted.
type language struct {
	Key, Title string
	Starter    string // the name of its starter, if the game has one
	filename   string
	standard   string // of C++
	isDialect  bool   // and so is offered only with a starter
}

var everyLanguage = []language{
	{Key: "python", Title: "Python", filename: "bot.py"},
	{Key: "javascript", Title: "JavaScript", filename: "bot.js"},
	{Key: "cpp", Title: "C++20", filename: "bot.cpp"},
	{Key: "cpp17", Title: "C++17", filename: "bot.cpp", standard: "17"},
	{Key: "cpp14", Title: "C++14", filename: "bot.cpp", standard: "14"},
	{Key: "cpp11", Title: "C++11", filename: "bot.cpp", standard: "11"},
	{Key: "c", Title: "C", filename: "bot.c"},
	{Key: "java", Title: "Java", filename: "Bot.java"},
	{Key: "go", Title: "Go", filename: "main.go"},
	{Key: "rust", Title: "Rust", filename: "main.rs"},
	{Key: "shell", Title: "Shell", filename: "bot.sh"},
	{Key: harness.Tank, Title: "lab7.cpp", filename: "lab7.cpp", isDialect: true},
	{Key: harness.Tron41, Title: "TRON-41 bots.py", filename: "bots.py", isDialect: true},
	{Key: harness.CMIMC, Title: "CMIMC Python", filename: "strategy.py", isDialect: true},
}

// offer is the languages that some settings allow.
type offer struct {
	config    *config.Config
	languages []language
}

func starterFiles(plan *settings.Plan, name string) ([]starter.File, error) {
	l, err := starter.Find(name)
	if err != nil {
		return nil, err
	}
	if plan.Own != nil {
		return l.Files(plan.Game, "../"+plan.Game.Name)
	}
	return l.Files(plan.Game, "")
}

// languages lists those for the contest's game. It is worked out once for each reading of the settings.
func (v *visit) languages() []language {
	if known := v.offered.Load(); known != nil && known.config == v.Config {
		return known.languages
	}
	var offered []language
	for _, l := range everyLanguage {
		if _, err := starterFiles(v.Config.Plan, l.Key); err == nil {
			l.Starter = l.Key
		}
		if l.Starter != "" || !l.isDialect {
			offered = append(offered, l)
		}
	}
	v.offered.Store(&offer{v.Config, offered})
	return offered
}

func (v *visit) home() error {
	announcements, err := v.contest.Store.Announcements()
	if err != nil {
		return err
	}
	g := v.Config.Game()
	var maps []string
	for _, m := range v.Config.Plan.Maps {
		if m.Name != "" {
			maps = append(maps, m.Name)
		}
	}
	return v.render("home", v.Config.Title, map[string]any{
		"Game": g, "Rules": rulesOf(v.Config.Plan), "About": markdown([]byte(v.Config.About), false), "Announcements": announcements, "Maps": maps,
		"Starters": slices.DeleteFunc(slices.Clone(v.languages()), func(l language) bool { return l.Starter == "" }),
	})
}

func rulesOf(plan *settings.Plan) template.HTML {
	if plan.Own != nil {
		return markdown([]byte(plan.Game.Rules), false)
	}
	page, _ := games.Pages.ReadFile(plan.Game.Name + ".md") // a game with no page has only its summary
	_, page, _ = bytes.Cut(page, []byte("\n"))              // less its title
	return markdown(page, true)
}

// markdown leaves out raw HTML and dangerous links. From the manual it takes the text of links, whose targets are not here.
func markdown(source []byte, isManual bool) template.HTML {
	converter := goldmark.New(goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))))
	document := converter.Parser().Parse(text.NewReader(source))
	var links []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering && isManual && !strings.Contains(string(link.Destination), "://") {
			links = append(links, link)
		}
		return ast.WalkContinue, nil
	})
	for _, link := range links {
		for link.HasChildren() {
			link.Parent().InsertBefore(link.Parent(), link, link.FirstChild())
		}
		link.Parent().RemoveChild(link.Parent(), link)
	}
	var html strings.Builder
	_ = converter.Renderer().Render(&html, source, document) // a builder takes everything
	return template.HTML(html.String())
}

// starter sends a starter as a zip, or with ?program just its program.
func (v *visit) starter() error {
	name := v.r.PathValue("language")
	found, err := starterFiles(v.Config.Plan, name)
	if err != nil {
		return refusal.Missing.Errorf("This game has no starter in that language. Choose one on the home page.")
	}
	if v.Form.Has("program") {
		return v.send("text/plain; charset=utf-8", found[0].Content)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range found {
		w, err := archive.Create("mybot/" + file.Name)
		if err == nil {
			_, err = w.Write(file.Content)
		}
		if err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	v.saveAs("mybot-" + name + ".zip")
	return v.send("application/zip", packed.Bytes())
}
