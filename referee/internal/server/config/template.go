package config

import (
	_ "embed"
	"fmt"
	"strconv"
)

//go:embed template.toml
var template string

// Template is the settings of a new contest, with every other key explained in a comment.
func Template(title, game string) []byte {
	return fmt.Appendf(nil, template, format, strconv.Quote(title), strconv.Quote(game))
}
