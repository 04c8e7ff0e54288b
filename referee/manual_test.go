package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"botmatch/referee/internal/settings"
)

func manualPages(t *testing.T) map[string]string {
	pages := map[string]string{"../README.md": contentOf("../README.md")}
	for _, pattern := range []string{"../docs/*.md", "../docs/*/*.md"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			pages[path] = contentOf(path)
		}
	}
	if len(pages) < 2 {
		t.Fatal("there is no manual")
	}
	return pages
}

func TestTheManualHasTheTableOfSettings(t *testing.T) {
	want := "| Flag | Default | Meaning |\n|---|---|---|\n"
	for _, s := range settings.Table {
		flag, help := "--"+s.Name, s.Help
		if parts := strings.Split(help, "`"); len(parts) == 3 {
			flag, help = flag+" "+parts[1], strings.Join(parts, "")
		}
		want += fmt.Sprintf("| `%s` | %s | %s |\n", flag, cmp.Or(s.Shown, s.Default), help)
		if s.Opposite != "" {
			want += fmt.Sprintf("| `--no-%s` |  | %s |\n", s.Name, s.Opposite)
		}
	}
	if !strings.Contains(contentOf("../docs/commands.md"), want) {
		t.Errorf("docs/commands.md should have:\n%s", want)
	}
}

// Each page's sh blocks run in order, in a folder with a bot and two submissions. Status 1 is a verdict, and no failure.
func TestTheManualsCommandsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays hundreds of matches")
	}
	needs(t, "python3")
	needs(t, "bwrap")
	block := regexp.MustCompile("(?s)```sh\n(.*?)```")
	for path, page := range manualPages(t) {
		var script string
		for _, found := range block.FindAllStringSubmatch(page, -1) {
			script += found[1]
		}
		if script == "" {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if !strings.Contains(script, "new python mybot") {
				shellIn(t, dir, 0, "referee new python mybot")
			}
			shellIn(t, dir, 0, `mkdir submissions && cp "$(command -v wallbot)" submissions/alice && cp "$(command -v randbot)" submissions/bob`)
			saveFile(t, dir, "page.sh", "set -e\nreferee() { command referee \"$@\" || [ $? = 1 ]; }\n"+script)
			shellIn(t, dir, 0, "sh page.sh")
		})
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, punctuation := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`), regexp.MustCompile(`[^\w\n #-]`)
	for path, page := range manualPages(t) {
		for _, found := range link.FindAllStringSubmatch(page, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(found[1], filepath.Base(path)))
			_, missing := os.Stat(target)
			headings := strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(contentOf(target), "")), " ", "-")
			if missing != nil || found[2] != "" && !strings.Contains(headings, "#-"+found[2]+"\n") {
				t.Errorf("%s has %s", path, found[0])
			}
		}
	}
}

func TestEveryCommandHasAnExampleAndDocumentedFlags(t *testing.T) {
	manual := strings.Join(slices.Collect(maps.Values(manualPages(t))), "")
	_, list, _ := strings.Cut(shellIn(t, "", 0, "referee --help"), "COMMANDS:")
	commands := regexp.MustCompile(`(?m)^ +([a-z]+)  `).FindAllStringSubmatch(list, -1)
	if len(commands) == 0 {
		t.Fatal("the help lists no command")
	}
	for _, command := range commands {
		help := shellIn(t, "", 0, "referee "+command[1]+" --help")
		if !regexp.MustCompile(`Examples?:\n.*referee ` + command[1]).MatchString(help) {
			t.Errorf("%s has no example", command[1])
		}
		for _, flag := range regexp.MustCompile(`(?m)^   -(-[\w-]+)`).FindAllStringSubmatch(help, -1) {
			if !regexp.MustCompile("[` ]-?" + flag[1] + "[` ]").MatchString(manual) {
				t.Errorf("the manual lacks %s -%s", command[1], flag[1])
			}
		}
	}
}

func TestTheManualsGoBotBuildsAnywhere(t *testing.T) {
	dir := t.TempDir()
	code := regexp.MustCompile("(?s)```go\n(package main.*?)```").FindStringSubmatch(contentOf("../docs/protocol.md"))[1]
	shellIn(t, dir, 0, "referee run --strict --timeout 20s wallbot "+saveFile(t, dir, "down.go", code))
}
