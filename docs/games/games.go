// Package games holds the manual's page for each bundled game, which a contest shows as its rules.
package games

import "embed"

// Pages has NAME.md for each game.
//
//go:embed *.md
var Pages embed.FS
