package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/settings"
)

// swissAbove is the largest field whose final is a round robin, unless the settings say otherwise.
const swissAbove = 40

// finalKeys are a tournament's, less those that only the whole contest can set.
func finalKeys() []string {
	keys := append(settingKeys(), "matches")
	for _, s := range tournament.Settings {
		keys = append(keys, s.Key())
	}
	return slices.DeleteFunc(keys, func(key string) bool {
		return slices.Contains([]string{"game", "jobs", "allow", "memory", "gauntlet", "self_play"}, key)
	})
}

func (c *Config) readFinal(dir string, keys map[string]any) error {
	shared, err := readValues(dir, keys)
	if err != nil {
		return err
	}
	c.final = tournament.Request{Shared: confined().Over(shared.Over(c.values)), Own: tournament.Values{}, SwissAbove: swissAbove}
	if c.Players > 0 {
		c.final.Own["players"] = settings.Value{Text: strconv.Itoa(c.Players)}
	}
	for _, s := range tournament.Settings {
		if value, given := keys[s.Key()]; given {
			c.final.Own[s.Name] = settings.Value{Text: fmt.Sprint(value), Dir: dir}
		}
	}
	// A mistake is found now, and not at the deadline.
	options, plan, err := c.final.Settle(swissAbove)
	if err != nil {
		return byKey(err)
	}
	return plan.Check(options.Style.Players)
}

// byKey names a setting as the file does, and not as a flag.
func byKey(err error) error {
	if bad, ok := errors.AsType[*settings.Error](err); ok {
		return fmt.Errorf("%s: %w", bad.Setting.Key(), bad.Err)
	}
	return err
}

// Final is the tournament that decides the contest, from a seed.
func (c *Config) Final(seed uint64) tournament.Request {
	r := c.final
	r.Shared = maps.Clone(r.Shared)
	r.Shared.Set("seed", strconv.FormatUint(seed, 10))
	return r
}
