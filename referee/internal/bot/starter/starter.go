// Package starter writes a first bot, for any game in any of five languages, or in the dialect of its contest.
//
// [Find] looks a language up, [Language.Files] fills in the templates of
// package starters for a game, and [Write] puts the result in a folder without
// overwriting anything. [Language.GameFiles] is a first game.
package starter

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"botmatch/bots/starters"
	"botmatch/referee/game"
	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
	"botmatch/referee/typo"
)

// Language is one that a starter can be written in.
type Language struct {
	Name    string
	aliases []string
	files   []string // the program is the first
	debug   string   // how to print to stderr
	games   []string // those of its contest, if it is a dialect
}

func allLanguages() []Language {
	return []Language{
		{"python", []string{"py", "python3"}, []string{"bot.py"}, "print(..., file=sys.stderr)", nil},
		{"javascript", []string{"js", "node"}, []string{"bot.js"}, "console.error", nil},
		{"cpp", []string{"c++", "cxx"}, []string{"bot.cpp"}, "std::cerr", nil},
		{"java", nil, []string{"Bot.java"}, "System.err.println", nil},
		{"go", []string{"golang"}, []string{"main.go", "go.mod"}, "log.Println", nil},
		{Name: harness.Tank, files: []string{"lab7.cpp"}, games: []string{"tank"}},
		{Name: harness.Tron41, files: []string{"bots.py"}, games: []string{"tron"}},
		{Name: harness.CMIMC, files: []string{"strategy.py"}, games: []string{"bet", "scotty", "spaceships"}},
	}
}

// Find returns the language of a name, or an error that suggests the nearest.
func Find(name string) (Language, error) {
	var names []string
	for _, l := range allLanguages() {
		if lower := strings.ToLower(name); l.Name == lower || slices.Contains(l.aliases, lower) {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return Language{}, typo.Unknown("language", name, names)
}

// UsualGame is the game to write for when none is named.
func (l Language) UsualGame() string { return append(l.games, "tron")[0] }

// File is one of a starter's.
type File struct {
	Name    string
	Content []byte
}

// templateData is what the templates are given.
type templateData struct {
	Game               *game.Game
	GameArg            string // in TOML
	Introduction       string
	Heading, WrongGame string
	Needs              map[string]bool // the parts of the frame that the game uses
	Opponents          []string
	Matches            int
}

// Opponents are the bundled bots that a starter needs beside it for a match.
func Opponents(g *game.Game) []string {
	return slices.Repeat([]string{"randbot"}, max(2, g.MinPlayers)-1)
}

var errNoStarter = errors.New("has no starter")

// Files returns a starter: its program first, and its suite last. OwnPath is
// what names a user's game from the starter's folder, and is empty for a bundled one.
func (l Language) Files(g *game.Game, ownPath string) ([]File, error) {
	if l.games != nil && (ownPath != "" || !slices.Contains(l.games, g.Name)) {
		return nil, fmt.Errorf("the %s dialect is for %s, not %s", l.Name, strings.Join(l.games, ", "), g.Name)
	}
	gameFile := "games/" + g.Name + ".tmpl"
	if ownPath != "" {
		gameFile = "own.tmpl"
	}
	if _, err := fs.Stat(starters.Files, gameFile); err != nil {
		return nil, fmt.Errorf("%s %w; `referee games %[1]s` shows what a bot must read and write", g.Name, errNoStarter)
	}
	templates, err := template.New("").Funcs(template.FuncMap{"comment": comment}).ParseFS(starters.Files, gameFile, "languages/*", "dialects/*", "suite.toml.tmpl")
	if err != nil {
		return nil, err
	}
	var needs strings.Builder
	if err := templates.ExecuteTemplate(&needs, "needs", nil); err != nil {
		return nil, err
	}
	data := templateData{
		Game:         g,
		GameArg:      string(escape.AppendJSON(nil, cmp.Or(ownPath, g.Name))),
		Introduction: l.introduction(g, ownPath),
		Heading:      strings.ToUpper(g.Name),
		WrongGame:    fmt.Sprintf("this bot plays %s: run it with --game %s", g.Name, gameHint(g, ownPath)),
		Needs:        map[string]bool{},
		Opponents:    Opponents(g),
		Matches:      2 * (1 + len(Opponents(g))),
	}
	for _, part := range strings.Fields(needs.String()) {
		data.Needs[part] = true
	}
	var files []File
	for _, name := range append(l.files, "suite.toml") {
		var content bytes.Buffer
		if err := templates.ExecuteTemplate(&content, name+".tmpl", data); err != nil {
			return nil, err
		}
		files = append(files, File{name, content.Bytes()})
	}
	if l.Name == harness.Tank { // for the student's editor
		files = slices.Insert(files, 1, File{harness.Header, []byte(harness.VG101("")[harness.Header])})
	}
	return files, nil
}

// gameHint is safe in any language's source, which a path may not be.
func gameHint(g *game.Game, ownPath string) string {
	if ownPath != "" {
		return "PATH"
	}
	return g.Name
}

// GameFiles returns a game to start from, which is named after its folder.
func (l Language) GameFiles(dir string) ([]File, error) {
	if l.games != nil {
		return nil, fmt.Errorf("%s is a dialect of bots, and no language for a game", l.Name)
	}
	dir, _ = filepath.Abs(dir) // failing that, the name is "game"
	name := strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	if name == "" || name == "hello" {
		name = "game"
	}
	var files []File
	for _, file := range l.files {
		file = strings.NewReplacer("bot.", "game.", "Bot.", "Game.").Replace(file)
		content, err := fs.ReadFile(starters.Files, "nim/"+file+".tmpl")
		if err != nil {
			return nil, err
		}
		files = append(files, File{file, bytes.ReplaceAll(content, []byte("{{.Name}}"), []byte(name[:min(len(name), 40)]))})
	}
	return files, nil
}

func (l Language) introduction(g *game.Game, ownPath string) string {
	return fmt.Sprintf(`A bot for %s. It plays any safe move: make decide() choose better.

For each move it is sent:
%s
It has %s to answer %s.
To see a whole message, run: referee games %s

Stdout is for answers only. For debug text use %s.`,
		strings.ReplaceAll(g.Title, `\`, "/"), phrase.Indent("  ", strings.TrimSpace(g.Position)), phrase.Span(g.Timeout), g.Answer, gameHint(g, ownPath), l.debug)
}

func comment(marker, prose string) string {
	return strings.ReplaceAll(phrase.Indent(marker+" ", prose), " \n", "\n")
}

// Write makes the files in a folder, which need not exist. If any is there
// already, or cannot be written, it makes none.
func Write(dir string, files []File) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for i, file := range files {
		if err := create(filepath.Join(dir, file.Name), file.Content); err != nil {
			for _, made := range files[:i] {
				_ = os.Remove(filepath.Join(dir, made.Name))
			}
			return err
		}
	}
	return nil
}

func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, so nothing was written; name another folder", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(content)
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}
