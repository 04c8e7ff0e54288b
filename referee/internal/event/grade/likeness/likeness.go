// Package likeness tells which programs are one program in disguise.
//
// A [Print] sums up the source files of a bot twice: as they read without comments and
// spacing, which recognises an unchanged starter, and without the author's names too,
// which recognises a copy. Prints are only equal or not, so a class is compared in
// linear time and there is no threshold to choose. It finds no copy that was edited.
package likeness

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
)

const (
	maxSource = 2 << 20

	quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`]*`"
	others = quoted + `|[\pL\pN_$]+|\S`
)

var (
	// These capture what is skipped. A Python string in triple quotes is nearly always a comment.
	hashTokens  = regexp.MustCompile(`(#[^\n]*|(?s:""".*?"""|'''.*?'''))|` + others)
	slashTokens = regexp.MustCompile(`(//[^\n]*|(?s:/\*.*?\*/)|\A#![^\n]*)|` + others)
	name        = regexp.MustCompile(`^[\pL_$]`)

	// keptWords are the languages' own, so that min does not pass for a renamed max.
	keptWords = strings.Fields(`
		if else elif for while do switch case default break continue return try catch except finally throw raise def fn func function lambda class struct
		new in of is not and or import from true false True False None null nil int long float double bool boolean char string void
		min max abs sum len any all sorted reversed range first second front back begin end push pop append random choice shuffle
		UP DOWN LEFT RIGHT FORWARD U D L R M_Forward M_Left M_Right`)
)

// Print is the zero value for a bot with no source.
type Print struct {
	Text      string // is the same but for comments and spacing
	Shape     string // and for names, and for files that came with a starter
	IsStarter bool   // all its files did
}

// Files is source by name. The names say only what language it is in.
type Files map[string]string

// Read returns the source in a folder, or a file by itself. It returns none if there is more than anyone writes.
func Read(path string) (Files, error) {
	tree, err := source.List(path)
	files := Files{}
	var size int64
	for _, e := range tree.Entries {
		if !e.Mode.IsRegular() || !isCode(tree.Path(e)) || strings.Contains(e.Name, "node_modules/") {
			continue
		}
		size += e.Size
		if size > maxSource {
			return nil, err
		}
		files[tree.Path(e)] = source.Text(tree.Path(e))
	}
	return files, err
}

// Starters is the files that students were given.
type Starters map[string]bool

// Add takes a starter's files.
func (given Starters) Add(files Files) {
	for name, content := range files {
		given[digest(tokens(name, content))] = true
	}
}

func isCode(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".toml", ".jar":
		return false
	case ".h", ".hpp":
		return true
	}
	return build.IsProgramName(name)
}

// MayBeData reports whether a file could make two bots with one print play differently.
func MayBeData(name string) bool {
	return !isCode(name) && !slices.Contains([]string{".md", ".pdf", ".docx"}, strings.ToLower(filepath.Ext(name))) && !slices.Contains([]string{"suite.toml", "go.mod"}, name)
}

// Print sums up a bot's source.
func (given Starters) Print(files Files) Print {
	var texts, shapes []string
	for name, content := range files {
		words := tokens(name, content)
		if words == nil {
			continue
		}
		texts = append(texts, digest(words))
		if !given[digest(words)] {
			shapes = append(shapes, digest(unnamed(words)))
		}
	}
	if texts == nil {
		return Print{}
	}
	slices.Sort(texts)
	slices.Sort(shapes)
	return Print{digest(texts), digest(shapes), shapes == nil}
}

func digest(words []string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(words, "\x00"))))
}

// tokens cuts source into words, signs and strings. What a bot calls itself is no part of its program.
func tokens(file, content string) (words []string) {
	pattern := slashTokens
	if slices.Contains([]string{".py", ".sh", ".rb", ".pl"}, strings.ToLower(filepath.Ext(file))) {
		pattern = hashTokens
	}
	for _, found := range pattern.FindAllStringSubmatch(content, -1) {
		word, n := found[0], len(words)
		isString := len(word) > 1 && strings.ContainsAny(word[:1], "\"'`")
		switch {
		case found[1] != "":
			continue
		case isString && (strings.Contains(word, "I AM") || n > 1 && words[n-1] == "=" && strings.HasSuffix(strings.ToLower(words[n-2]), "name")):
			word = `""`
		case isString:
			word = `"` + word[1:len(word)-1] + `"`
		}
		words = append(words, word)
	}
	return words
}

// unnamed numbers the names in the order in which they first appear.
func unnamed(words []string) []string {
	numbers := map[string]string{}
	for _, word := range keptWords {
		numbers[word] = word
	}
	shape := slices.Clone(words)
	for i, word := range words {
		if numbers[word] == "" && name.MatchString(word) {
			numbers[word] = fmt.Sprint("#", len(numbers))
		}
		if numbers[word] != "" {
			shape[i] = numbers[word]
		}
	}
	return shape
}
