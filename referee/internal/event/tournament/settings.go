package tournament

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/settings"
	"botmatch/referee/typo"
)

// Settings is a tournament's own, beside those of [settings.Table]. Flags and a suite's keys are made from it.
var Settings = []*settings.Setting{
	{
		Name: "system", Default: schedule.AllPlayAll, Choices: []string{schedule.AllPlayAll, schedule.Swiss, schedule.Knockout, schedule.Groups},
		Help: "the `NAME` of the system: round-robin, swiss, knockout, or groups and then a knockout",
	},
	{Name: "rounds", Type: settings.Number, Shown: "by the number of bots", Help: "play `N` Swiss rounds"},
	{Name: "double", Type: settings.Switch, Help: "a bot leaves the knockout only when it has lost two ties"},
	{Name: "seeding", Default: schedule.ByLot, Help: "seed the knockout or the groups by `SOURCE`: lot, listed, a first stage of swiss or round-robin, or an earlier tournament's folder"},
	{Name: "groups", Type: settings.Number, Shown: "of four to seven bots", Help: "make `N` groups"},
	{Name: "advance", Type: settings.Number, Shown: "all, or 2 from each group", Help: "the best `N` play the knockout"},
	{Name: "stage-matches", Type: settings.Number, Shown: "--matches, or at least 40 a bot", Help: "a tie of the first stage has `N` matches on each map"},
	{Name: "extra-pairs", Type: settings.Number, Default: strconv.Itoa(usualExtraPairs), Help: "a level tie of the knockout plays up to `N` more pairs of matches"},
	{Name: "shared-starts", Type: settings.Switch, Help: "every pairing plays the same starts"},
	{Name: "gauntlet", Type: settings.Switch, Help: "play only the first bot against the rest"},
	{Name: "self-play", Type: settings.Switch, Help: "each bot also plays itself"},
	{Name: "players", Type: settings.Number, Shown: "the game's usual table", Help: "seat `N` bots at a table"},
}

// Values holds, by name, the [Settings] that were given. A switch is "true" or "false".
type Values map[string]settings.Value

// Check reports a name that is no setting, or a value that is not of its setting's type.
// For a value, the error is a [*settings.Error].
func (v Values) Check() error {
	var known []string
	for _, s := range Settings {
		known = append(known, s.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(v)) {
		i := slices.Index(known, name)
		if i < 0 {
			return typo.Unknown("tournament setting", name, known)
		}
		if err := checkValue(Settings[i], v[name].Text); err != nil {
			return &settings.Error{Setting: Settings[i], Err: err}
		}
	}
	return nil
}

func checkValue(s *settings.Setting, text string) error {
	choices := s.Choices
	if s.Type == settings.Switch {
		choices = []string{"true", "false"}
	}
	if choices != nil && !slices.Contains(choices, text) {
		return typo.Unknown("value", text, choices)
	}
	if n, err := strconv.ParseInt(text, 10, 32); s.Type == settings.Number && (err != nil || n < 0) {
		return fmt.Errorf("%q is not a whole number of a usable size", text)
	}
	return nil
}

func (v Values) has(name string) bool {
	_, given := v[name]
	return given
}

func (v Values) on(name string) bool { return v[name].Text == "true" }

// number reads a value that has been checked.
func (v Values) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(v[name].Text); err == nil {
		return n
	}
	return otherwise
}
