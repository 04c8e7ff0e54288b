package build

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
)

const maxLabel = 64

// cutLabel separates LABEL= from a bot. Every default label is accepted here, spaces and
// slashes included, so that a printed command plays a match again under the same labels.
func (r *resolver) cutLabel(arg string) (label, bot string) {
	label, bot, ok := strings.Cut(arg, "=")
	if !ok || strings.TrimSpace(label) == "" || exists(r.abs(arg)) {
		return "", arg
	}
	// The = belongs to a command if that starts with a program, as in "./bot depth=3".
	hasSpace := strings.ContainsFunc(label, unicode.IsSpace)
	namesItsPath := hasSpace && exists(r.abs(bot)) && strings.Contains(bot, strings.Split(filepath.Base(label), "#")[0])
	if !namesItsPath {
		if _, err := r.locate(arg); err == nil {
			return "", arg
		}
		if _, err := r.locate(bot); hasSpace && (strings.Contains(label, " --") || err != nil && bot != "human") {
			return "", arg
		}
	}
	return tidyLabel(label, maxLabel), bot
}

// tidyLabel makes a stranger's name safe to print, and cuts it to a number of characters.
func tidyLabel(name string, most int) string {
	runes := []rune(escape.Line(strings.Map(func(r rune) rune {
		if r == '=' || r == unicode.ReplacementChar || !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r) {
			return '_'
		}
		return r
	}, strings.TrimSpace(name))))
	label := strings.TrimSpace(string(runes[:min(len(runes), most)]))
	if rest, ok := strings.CutPrefix(label, "-"); ok { // it would read as a flag
		label = "_" + rest
	}
	return cmp.Or(label, "bot")
}

// naming is what a default label can be made of, and how much of that it shows.
type naming struct {
	folders   []string // innermost first
	name, ext string
	args      []string

	depth                  int
	withExt                bool
	withValues, withOption bool
}

func (n naming) String() string {
	label := n.name
	if n.withExt {
		label += n.ext
	}
	for _, folder := range n.folders[:min(n.depth, len(n.folders))] {
		label = folder + "/" + label
	}
	for _, arg := range n.args {
		if _, value, ok := strings.Cut(arg, "="); ok {
			arg = value
		}
		if isOption := strings.HasPrefix(arg, "-"); isOption && n.withOption || !isOption && n.withValues {
			label += "-" + strings.TrimLeft(filepath.Base(arg), "-")
		}
	}
	return tidyLabel(label, maxLabel)
}

func namingOf(c candidate) naming {
	if c.Source == nil {
		return naming{name: filepath.Base(c.Arg)}
	}
	words := c.Source.Words
	at := 0
	if source.IsTool(words[0].Path) && !words[0].Own && len(words) > 1 { // an interpreter's bot is named after its script or class
		at = max(0, slices.IndexFunc(words, func(w Word) bool { return w.Own }))
		if last := len(words) - 1; at == 0 && (source.Family(words[0].Path) == "java" || last > 1 && words[last-1].Text == "-m") {
			return naming{name: words[last].Text, args: c.Source.texts()[1:last]}
		}
	}
	path := words[at].Path
	n := naming{name: filepath.Base(path), args: c.Source.texts()[at+1:]}
	switch {
	case c.name != "":
		n.name = c.name
		path = filepath.Join(path, "name")
	case !isDir(path) && stem(path) != "" && (interpretersFor(path) != nil || isSource(path)):
		n.name, n.ext = stem(path), filepath.Ext(path)
	}
	n.folders = strings.FieldsFunc(filepath.Dir(path), func(r rune) bool { return r == '/' })
	slices.Reverse(n.folders)
	return n
}

// assignLabels gives each bot that has no label the shortest one that tells it from the others.
func assignLabels(candidates []candidate) {
	taken := map[string]bool{}
	namings := make([]naming, len(candidates))
	var unlabelled []*naming
	for i, c := range candidates {
		if c.Label != "" {
			taken[c.Label] = true
			continue
		}
		namings[i] = namingOf(c)
		unlabelled = append(unlabelled, &namings[i])
	}
	details := []func(*naming){
		func(n *naming) { n.depth = 1 },
		func(n *naming) { n.withExt = true },
		func(n *naming) { n.withValues = true },
		func(n *naming) { n.withOption = true },
	}
	for depth := 2; depth <= 8; depth++ {
		details = append(details, func(n *naming) { n.depth = depth })
	}
	for _, detail := range details {
		addWhereItHelps(unlabelled, detail)
	}
	for i := range candidates {
		if candidates[i].Label != "" {
			continue
		}
		label := namings[i].String()
		for count := 2; taken[label]; count++ {
			suffix := fmt.Sprint("#", count)
			label = tidyLabel(namings[i].String(), maxLabel-len(suffix)) + suffix
		}
		candidates[i].Label, taken[label] = label, true
	}
}

// addWhereItHelps adds a detail to each group of equal labels that it would split.
func addWhereItHelps(namings []*naming, detail func(*naming)) {
	groups := map[string][]*naming{}
	for _, n := range namings {
		groups[n.String()] = append(groups[n.String()], n)
	}
	for _, group := range groups {
		labels := map[string]bool{}
		for _, n := range group {
			detailed := *n
			detail(&detailed)
			labels[detailed.String()] = true
		}
		for _, n := range group {
			if len(labels) > 1 {
				detail(n)
			}
		}
	}
}
