package game

import "embed"

// Source is the code of this package and of package program, which the referee lends to each Go game that it builds.
//
//go:embed direction.go game.go options.go picture.go serve.go program/program.go
var Source embed.FS
