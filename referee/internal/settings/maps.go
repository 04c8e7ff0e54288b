package settings

import (
	"fmt"
	"os"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

func (p *Plan) useFirstMap() {
	p.Maps = []game.Map{{}}
	copy(p.Maps, p.Game.Maps)
}

func (p *Plan) addMap(v Value) error {
	if !p.Game.TakesMap {
		return fmt.Errorf("%s takes no map; `referee games %s` lists its options", p.Game.Name, p.GameArg())
	}
	m, err := loadMap(p.Game, v)
	p.Maps = append(p.Maps, m)
	return err
}

// loadMap prefers a file to a bundled map, which is also found as NAME.txt and maps/NAME.txt.
func loadMap(g *game.Game, v Value) (game.Map, error) {
	path := v.Path()
	if info, err := os.Stat(path); (err != nil || info.IsDir()) && len(g.Maps) > 0 {
		bare := strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(v.Text, "./"), "maps/"), ".txt")
		var names []string
		for _, m := range g.Maps {
			names = append(names, m.Name)
			if m.Name == bare {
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
