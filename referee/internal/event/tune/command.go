package tune

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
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
	program, err := os.Stat(bot.Source.Words[0].Path)
	if err != nil {
		return err
	}
	for _, name := range names {
		if !hasPlace(bot.Arg, name) && program.IsDir() {
			return fmt.Errorf(`the bot's command has no {%s}, and a folder cannot be given an environment variable: add an argument, as in "%s --%[1]s {%[1]s}"`, name, bot.Arg)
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
		command = "env " + environment + runnable(t.Bot)
	}
	return placeholder.ReplaceAllStringFunc(command, func(found string) string { return cmp.Or(spelled[found], found) })
}

// runnable names a bot for env, which builds nothing, picks no interpreter and knows no bundled bot.
func runnable(bot build.Bot) string {
	program := bot.Source.Words[0]
	if program.Path == bot.Path && (!program.Own || strings.Contains(program.Text, "/")) && !strings.Contains(program.Text, " ") {
		return bot.Arg
	}
	if source.IsTool(bot.Path) { // by its name, which a sandbox or a worker looks up for itself
		return escape.Shell(bot.Command...)
	}
	return escape.Shell(append([]string{bot.Path}, bot.Command[1:]...)...)
}
