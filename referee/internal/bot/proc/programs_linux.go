package proc

import (
	"os"
	"slices"
	"strings"
)

// Programs returns what the bot's processes are running, less those with no stdout, such as the sandbox's own.
// It returns nothing if any cannot be read. A process can claim any Args and Env.
func (p *Process) Programs() (programs []Command) {
	for _, pid := range p.tree() {
		if stdout, _ := os.Readlink(procPath(pid, "fd/1")); stdout == os.DevNull || !isProcess(pid) {
			continue
		}
		path, _ := os.Readlink(procPath(pid, "exe")) // each is empty if it cannot be read
		dir, _ := os.Readlink(procPath(pid, "cwd"))
		args, env := wordsIn(procPath(pid, "cmdline")), wordsIn(procPath(pid, "environ"))
		if slices.Contains([]string{path, dir, args[0]}, "") {
			return nil
		}
		programs = append(programs, Command{Path: path, Args: args, Dir: dir, Env: env})
	}
	return programs
}

func wordsIn(path string) []string {
	content, _ := os.ReadFile(path)
	return strings.Split(strings.TrimSuffix(string(content), "\x00"), "\x00")
}
