package protocol

import "embed"

// Source is this package's code, which the referee lends to each Go bot that it builds.
//
//go:embed bot.go protocol.go scanner.go
var Source embed.FS
