package build

import (
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
)

// hasImports reports whether a file is in a language whose imports [source.Helpers] follows.
func hasImports(name string) bool {
	return slices.Contains([]string{".py", ".js", ".mjs", ".cjs"}, extension(name))
}

// canFollowImports reports whether it is quick to follow the imports of each of these files, which may lead to every script.
func canFollowImports(tree source.Tree, names []string) bool {
	const mostBytes, bytesPerFile = 16 << 20, 2 << 10
	var cost int64
	for _, e := range tree.Entries {
		if hasImports(e.Name) && !strings.Contains(e.Name, "node_modules/") {
			cost += e.Size + bytesPerFile
		}
	}
	return int64(len(names))*cost <= mostBytes
}

// isSilentScript reports whether a file is Python or JavaScript with no greeting, in it or in what it imports.
func isSilentScript(tree source.Tree, name string) bool {
	greets := func(path string) bool { return harness.IsNative(source.Text(path)) }
	path := filepath.Join(tree.Root, name)
	return hasImports(name) && !greets(path) && !slices.ContainsFunc(source.Helpers(path), func(helper string) bool {
		files, _ := source.List(helper) // what cannot be listed is reported with the bot's own files
		return slices.ContainsFunc(files.Entries, func(e source.Entry) bool { return e.Mode.IsRegular() && greets(files.Path(e)) })
	})
}

// greetsAsScript reports whether a file is such a script with a greeting, and is no test or old version.
func greetsAsScript(tree source.Tree, name string) bool {
	return hasImports(name) && !isAside(name) && !isSilentScript(tree, name)
}
