package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/game/all"
	"botmatch/referee/internal/settings"
	"botmatch/referee/typo"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a shell's completion script",
		UsageText: "referee completion bash|zsh|fish",
		Description: `Examples:
  source <(referee completion bash)    # in ~/.bashrc; likewise for zsh
  referee completion fish > ~/.config/fish/completions/referee.fish`,
		Action: func(c *cli.Context) error {
			if c.NArg() != 1 {
				return usageError(c, "name a shell: bash, zsh or fish")
			}
			var script string
			switch shell := c.Args().First(); shell {
			case "bash":
				script = bashCompletion(c.App.Commands)
			case "zsh":
				script = "(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }\n" +
					"autoload -Uz bashcompinit && bashcompinit\n" + bashCompletion(c.App.Commands)
			case "fish":
				script = fishCompletion(c.App.Commands)
			default:
				return typo.Unknown("shell", shell, []string{"bash", "zsh", "fish"})
			}
			_, err := fmt.Print(script)
			return err
		},
	}
}

// completions lists words, and what they may follow.
type completions struct{ after, words string }

func valueCompletions() []completions {
	var games, maps []string
	for _, g := range all.Games() {
		games = append(games, g.Name)
		for _, m := range g.Maps {
			if !slices.Contains(maps, m.Name) {
				maps = append(maps, m.Name)
			}
		}
	}
	known := []completions{{"--game", strings.Join(games, " ")}, {"--map", strings.Join(maps, " ")}}
	for _, s := range settings.Table {
		if s.Choices != nil {
			known = append(known, completions{"--" + s.Name, strings.Join(s.Choices, " ")})
		}
	}
	return known
}

// bashCompletion leaves whatever it does not know to the shell's completion of files.
func bashCompletion(commands []*cli.Command) string {
	var names []string
	var cases strings.Builder
	for _, values := range valueCompletions() {
		fmt.Fprintf(&cases, "\t*,%s,*) words='%s' ;;\n", values.after, values.words)
	}
	for _, command := range commands {
		names = append(names, command.Name)
		flags := []string{"--help"}
		for _, flag := range command.Flags {
			if name := "--" + flag.Names()[0]; !slices.Contains(flags, name) {
				flags = append(flags, name)
			}
		}
		fmt.Fprintf(&cases, "\t%s,*,-*) words='%s' ;;\n", command.Name, strings.Join(flags, " "))
	}
	return fmt.Sprintf(`_referee() {
	local word=${COMP_WORDS[COMP_CWORD]} words=
	case ${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD-1]},$word in
%s	esac
	if [ "$COMP_CWORD" = 1 ]; then words='%s'; fi
	COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _referee referee
`, cases.String(), strings.Join(names, " "))
}

func fishCompletion(commands []*cli.Command) string {
	var out strings.Builder
	for _, command := range commands {
		fmt.Fprintf(&out, "complete -c referee -n __fish_use_subcommand -f -a %s -d %q\n", command.Name, command.Usage)
		for _, flag := range command.Flags {
			name := flag.Names()[0]
			fmt.Fprintf(&out, "complete -c referee -n 'contains -- %s (commandline -opc)[2]' -l %s", command.Name, name)
			if _, isSwitch := flag.(*cli.BoolFlag); !isSwitch {
				out.WriteString(" -r")
			}
			for _, values := range valueCompletions() {
				if values.after == "--"+name {
					fmt.Fprintf(&out, " -a '%s'", values.words)
				}
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}
