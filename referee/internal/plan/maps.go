package plan

import (
	"fmt"
	"os"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

func (s Settings) loadMaps(g *game.Game) ([]game.Map, error) {
	switch {
	case len(s.Maps) > 0 && !g.TakesMap:
		return nil, fmt.Errorf("%s takes no map; `referee games %[1]s` lists its options", g.Name)
	case len(s.Maps) == 0 && len(g.Maps) > 0:
		return g.Maps[:1], nil
	case len(s.Maps) == 0:
		return []game.Map{{}}, nil
	}
	loaded := make([]game.Map, len(s.Maps))
	for i, name := range s.Maps {
		var err error
		if loaded[i], err = s.loadMap(g, name); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}

// loadMap prefers a file to a bundled map, which is also found as NAME.txt and maps/NAME.txt.
func (s Settings) loadMap(g *game.Game, name string) (game.Map, error) {
	path := s.path(name)
	if info, err := os.Stat(path); (err != nil || info.IsDir()) && len(g.Maps) > 0 {
		bare := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "./"), "maps/"), ".txt")
		var names []string
		for _, m := range g.Maps {
			if names = append(names, m.Name); m.Name == bare {
				return m, nil
			}
		}
		if err != nil && !strings.Contains(bare, "/") {
			return game.Map{}, fmt.Errorf("%s: no such file, and %w", path, typo.Unknown("map", bare, names))
		}
	}
	content, err := textfile.ReadFile(path)
	if err == nil && content == "" { // which would stand for a map that the game draws
		err = &textfile.Error{File: path, Cause: "the map is empty"}
	}
	return game.Map{Name: path, Text: content}, err
}
