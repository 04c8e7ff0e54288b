package match

import (
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/play/dialect"
)

// Command says how to launch a bot that is told these variables. Its dialect may be nil.
func (h Host) Command(bot build.Bot, d *dialect.Dialect, told []string, limits SeatLimits) (proc.Command, error) {
	if d != nil {
		bot.Command = d.Command(bot.Command)
	}
	pipe, fixed := bot.Environment(limits.Pipe, limits.Pty)
	program := sandbox.Program{Path: bot.Path, Args: bot.Command, Dir: bot.Dir, Files: bot.Files, Env: slices.Concat(fixed, told)}
	command, err := h.confine(program, h.Sandbox.Wrap)
	command.Pipe, command.Memory = pipe, limits.Memory
	if bot.Wrapper != nil && pipe && !limits.Pipe {
		command.Silent = bot.Wrapper.Distrust
	}

	// Only the variables that it is told may differ between the launches of one server.
	var names []string
	for _, variable := range told {
		names = append(names, variable[:strings.IndexByte(variable, '=')])
	}
	warm := &proc.Warm{Vars: told, Key: fmt.Sprintf("%q %q %q %q %q %d %p", bot.Command, bot.Dir, bot.Files, fixed, names, limits.Memory, h.Sandbox)}
	switch server, ok := bot.Server(h.Sandbox != nil); {
	case ok && pipe:
		program.Path, program.Args, program.Files = server.Path, server.Command, server.Files
		command.Warm, warm.Server = warm, func() (proc.Command, error) { return h.confine(program, h.Sandbox.Wrap) }
	case h.Sandbox != nil:
		command.Warm, warm.Server = warm, func() (proc.Command, error) { return h.confine(program, h.Sandbox.WrapServer) }
	}
	return command, err
}

func (h Host) confine(p sandbox.Program, wrap func(sandbox.Program) (sandbox.Program, error)) (_ proc.Command, err error) {
	if h.Sandbox == nil {
		p.Env = proc.Inherit(p.Env)
	} else {
		p, err = wrap(p)
	}
	return proc.Command{Path: p.Path, Args: p.Args, Dir: p.Dir, Env: p.Env}, err
}
