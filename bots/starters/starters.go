// Package starters holds the templates that `referee new` makes a first bot
// from. It has no code that plays.
//
// A starter is a language's frame around a game's list of safe moves. The frame,
// languages/FILE.tmpl, holds the conversation with the referee. The game's
// file, games/GAME.tmpl, defines one template for each language, which is plain
// source in that language, and one called "needs", which lists the parts of the
// frame that the game uses:
//
//	facts  Position.line and Position.lines, for lines of the form KEY values
//	board  Position.holds, for rows of cells
//	find   Position.find, for the cell that has a mark
//	steps  the four directions
//
// A starter in a contest's dialect is one template, dialects/FILE.tmpl. For
// a user's game, own.tmpl takes the place of the game's file. nim holds the game
// that `referee new game` writes, in each language.
//
// scripts/lint-starters gives every combination to its compiler and linter.
package starters

import "embed"

// Files holds all of those, and suite.toml.tmpl.
//
//go:embed games languages dialects nim *.tmpl
var Files embed.FS
