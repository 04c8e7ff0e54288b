package tune

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/typo"
)

// placeholder also matches a shell's ${NAME}, which is left alone.
var placeholder = regexp.MustCompile(`\$?\{[A-Za-z_][\w-]*\}`)

// CheckCommand reports whether the parameters can reach a bot that was entered with its placeholders as they are.
func CheckCommand(bot build.Bot, params []Param) error {
	var names []string
	for _, p := range params {
		names = append(names, p.Name)
	}
	for _, found := range placeholder.FindAllString(bot.Arg, -1) {
		if name := strings.Trim(found, "{}"); found[0] != '$' && !slices.Contains(names, name) {
			return fmt.Errorf("the bot's command has %s, which no --param gives: %w", found, typo.Unknown("parameter", name, names))
		}
	}
	return nil
}

func hasPlace(command, name string) bool {
	return slices.Contains(placeholder.FindAllString(command, -1), "{"+name+"}")
}

// Command names the bot with these values. One that has no placeholder is an environment variable.
func (t *Tuning) Command(values []float64) string {
	spelled, environment := map[string]string{}, ""
	for i, p := range t.Params {
		spelled["{"+p.Name+"}"] = Spell(values[i])
		if !hasPlace(t.Bot.Arg, p.Name) {
			environment += p.Name + "=" + Spell(values[i]) + " "
		}
	}
	command := t.Bot.Arg
	if environment != "" {
		command = t.Bot.WithEnv(environment)
	}
	return placeholder.ReplaceAllStringFunc(command, func(found string) string { return cmp.Or(spelled[found], found) })
}
