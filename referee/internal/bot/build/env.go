package build

import (
	"slices"
	"strings"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
)

// locateAfterEnv finds the bot in "env NAME=VALUE... BOT", since env itself builds nothing, picks
// no interpreter and knows no bundled bot. It returns nil for any other command.
func (r *resolver) locateAfterEnv(texts []string) *Source {
	at := 1 + slices.IndexFunc(texts[1:], func(text string) bool { return !strings.Contains(text, "=") || text[0] == '-' })
	if texts[0] != "env" || at < 2 {
		return nil
	}
	s, err := r.locateCommand(texts[at:])
	if err != nil || !s.Words[0].Own {
		return nil
	}
	s.Env = slices.Concat(texts[1:at], s.Env)
	return s
}

// WithEnv names the same bot with variables set. Each is NAME=VALUE and a space.
func (b Bot) WithEnv(variables string) string {
	prefix, command := "", b.Arg
	if b.Source.Dialect != "" {
		prefix = b.Source.Dialect + ":"
		_, command = harness.CutPrefix(command)
	}
	if b.Source.IsPath { // which may have spaces, or be named like a program
		if command = b.Source.Words[0].Text; !strings.Contains(command, "/") {
			command = "./" + command
		}
		command = escape.Shell(command)
	}
	return prefix + "env " + variables + command
}

// putEnvInFront makes env set the variables, so that they reach the bot and not its sandbox.
func (b *Bot) putEnvInFront() error {
	if b.Source.Env == nil {
		return nil
	}
	env, err := findProgram("env", b.Dir)
	if err != nil {
		return err
	}
	if !source.IsTool(b.Path) && !strings.Contains(b.Command[0], "/") {
		b.Command[0] = b.Path
	}
	b.Command, b.Path, b.PlainShebang = slices.Concat([]string{"env"}, b.Source.Env, b.Command), env, false
	return nil
}
