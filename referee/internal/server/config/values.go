package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/internal/settings"
)

// readValues picks the keys that are settings, and spells each as it would be typed after its flag.
func readValues(dir string, keys map[string]any) (settings.Values, error) {
	values := settings.Values{}
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		name := strings.ReplaceAll(key, "_", "-")
		if key == "maps" {
			name = "map"
		}
		s := settings.Find(name)
		if s == nil {
			continue
		}
		texts := asTyped(keys[key])
		if len(texts) != 1 && s.Type != settings.List && s.Type != settings.Pairs {
			return nil, fmt.Errorf("%s takes one value", key)
		}
		for _, text := range texts {
			values[name] = append(values[name], settings.Value{Text: text, Dir: dir})
		}
	}
	return values, nil
}

func asTyped(value any) (texts []string) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			texts = append(texts, fmt.Sprint(item))
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			texts = append(texts, fmt.Sprint(key, "=", v[key]))
		}
	default:
		texts = []string{fmt.Sprint(v)}
	}
	return texts
}

// confined is the setting that no key can change.
func confined() settings.Values { return settings.Values{"sandbox": {{Text: "true"}}} }

// resolve makes a plan that the game can start from. Its maps' names hold no path, since everyone sees them.
func (c *Config) resolve(values settings.Values) (*settings.Plan, error) {
	p, err := confined().Over(values).WithVariedStarts().Resolve()
	if err != nil {
		return nil, byKey(err)
	}
	if g := p.Game; c.Players != 0 && (c.Players < g.MinPlayers || c.Players > len(g.Seats)) {
		return nil, fmt.Errorf("players: %s seats from %d to %d bots, not %d", g.Name, g.MinPlayers, len(g.Seats), c.Players)
	}
	if err := p.Check(max(c.Players, p.Game.MinPlayers)); err != nil {
		return nil, err
	}
	for i, m := range p.Maps {
		if filepath.IsAbs(m.Name) {
			p.Maps[i].Name = filepath.Base(m.Name)
		}
	}
	return p, nil
}
