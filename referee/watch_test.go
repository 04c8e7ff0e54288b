package main

import (
	"slices"
	"testing"

	"botmatch/referee/game/all"
	"botmatch/referee/internal/play/record"
)

const (
	hostileName   = `</script><img src=x onerror=alert(1)>`
	hostileStderr = `\x1b[2J<img src=x onerror=alert(2)></script>` // as it is shown
)

// saveHostileBot writes a Tron bot that goes down three times, and then exits.
func saveHostileBot(t *testing.T, dir string) string {
	return saveFile(t, dir, "hostile.sh", `#!/bin/sh
message() { while read -r line && [ -n "$line" ]; do :; done; }
message; printf 'I AM `+hostileName+`\n\n'
message; printf 'OK\n\n'
for move in DOWN DOWN DOWN none; do
	message; printf '\033[2J<img src=x onerror=alert(2)></script>\n' >&2
	[ $move = none ] && exit 3
	printf 'MOVE %s\n\n' $move
done
`)
}

// everyGame gives each game's name a table of random bots.
func everyGame() map[string][]string {
	tables := map[string][]string{}
	for _, g := range all.Games() {
		tables[g.Name] = slices.Repeat([]string{"randbot"}, max(g.MinPlayers, 2))
	}
	return tables
}

func firstMatch(t *testing.T, path string) *record.Match {
	t.Helper()
	for m, err := range record.Read(path) {
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	t.Fatal(path + " is empty")
	return nil
}
