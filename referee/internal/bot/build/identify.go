package build

import (
	"cmp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

// identify finds what a bot that is ready to run is written in, and what follows from that.
func (b *Bot) identify(own []source.Tree) {
	runner, args := b.Path, b.Command[1:]
	head, _ := source.Head(b.Path, headSize)
	if line, isScript := source.ParseShebang(head); isScript && !source.IsTool(b.Path) { // a version manager's shim is a script too
		b.Program, b.PlainShebang = b.Path, len(line.Words) == 1
		_, runner, _ = findTool("", line.Words[0])
	}
	switch family := source.Family(runner); {
	case family == "python" || family == "java":
		b.Language, b.Interpreter = family, runner
	case family == "node" || family == "nodejs":
		b.Language, b.Interpreter = "node", runner
	case !source.IsTool(b.Path) && isBinary(head):
		b.Program, b.Language = b.Path, Compiled
		if b.Bundled || sectionHas(b.Path, ".go.buildinfo", "Go buildinf") {
			b.Language = "go"
		}
	}
	if i := slices.IndexFunc(args, func(word string) bool { return isFile(join(b.Dir, word)) }); b.Program == "" && i >= 0 {
		b.Program = join(b.Dir, args[i])
	}
	b.Program = cmp.Or(b.Program, b.Path)
	texts := sourceTexts(own, b.Language)
	if b.choosePipe(texts); b.Language == "python" {
		b.Imports = source.PythonImports(strings.Join(texts, "\n"))
	}
}
