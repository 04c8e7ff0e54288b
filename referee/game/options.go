package game

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/typo"
)

// Option describes a key of --set. It is a whole number if Max is set, one of
// Choices if those are, and otherwise text that the game itself checks.
type Option struct {
	Name     string
	Default  string
	Help     string
	Min, Max int
	Choices  []string
}

// Options holds values by name. Those that [Game.New] receives are checked,
// and hold every option of the game.
type Options map[string]string

// Int returns a checked whole-number option, or 0 if it is unset.
func (o Options) Int(name string) int {
	n, _ := strconv.Atoi(o[name])
	return n
}

func (g *Game) checkOptions(given Options) (Options, error) {
	checked := make(Options, len(g.Options))
	names := make([]string, len(g.Options))
	for i, option := range g.Options {
		names[i], checked[option.Name] = option.Name, option.Default
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.Index(names, name)
		switch {
		case len(names) == 0:
			return nil, fmt.Errorf("unknown option %q: %s has no options", name, g.Name)
		case i < 0:
			return nil, typo.Unknown(g.Name+" option", name, names)
		}
		checked[name] = strings.TrimSpace(given[name])
		if err := g.Options[i].check(checked[name]); err != nil {
			return nil, err
		}
	}
	return checked, nil
}

func (o Option) check(value string) error {
	if o.Choices != nil && !slices.Contains(o.Choices, value) {
		return typo.Unknown(o.Name, value, o.Choices)
	}
	if o.Max != 0 {
		if n, err := strconv.Atoi(value); err != nil || n < o.Min || n > o.Max {
			return fmt.Errorf("option %s must be a whole number from %d to %d, not %q", o.Name, o.Min, o.Max, value)
		}
	}
	return nil
}
