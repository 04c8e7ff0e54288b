// Package starters holds the text that `referee new` makes a first bot from. It
// has no code that plays.
//
// A bot is a language's frame, from languages/, around a game's list of safe
// moves, from games/. Each game is written once, in the small part of Python that
// package referee/internal/starter translates.
package starters

import "embed"

// Files holds games/GAME.py.in, languages/FILE.tmpl and suite.toml.tmpl.
//
//go:embed games languages suite.toml.tmpl
var Files embed.FS
