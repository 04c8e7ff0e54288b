package source

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Head returns at most limit bytes from the start of a plain file.
func Head(path string, limit int64) ([]byte, error) {
	// Opening a named pipe would otherwise wait for a writer.
	file, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	// A link may lead to one of the kernel's files, which have no size and may never end.
	return io.ReadAll(io.LimitReader(file, min(limit, info.Size())))
}

// Shebang is a script's #! line.
type Shebang struct {
	Words  []string // the interpreter and its arguments, less a leading env
	ViaEnv bool     // Words[0] is to be looked for on PATH
	Native bool     // the kernel reads the line as it is meant
}

// ParseShebang reads the #! line at the start of a file, if there is one.
func ParseShebang(head []byte) (Shebang, bool) {
	head, marked := bytes.CutPrefix(head, []byte("\ufeff"))
	first, _, _ := bytes.Cut(head, []byte("\n"))
	line, ok := strings.CutPrefix(string(first), "#!")
	words := strings.Fields(line)
	if !ok || len(words) == 0 {
		return Shebang{}, false
	}
	// The kernel passes all that follows the interpreter as one argument.
	s := Shebang{Words: words, Native: !marked && !strings.Contains(line, "\r") && len(words) <= 2 && filepath.IsAbs(words[0])}
	if filepath.Base(words[0]) == "env" && len(words) > 1 {
		rest := words[1:]
		if rest[0] == "-S" {
			rest = rest[1:]
		}
		switch {
		case len(rest) == 0:
		case strings.HasPrefix(rest[0], "-") || strings.Contains(rest[0], "="):
			s.Words = append(words[:1:1], rest...)
		default:
			s.Words, s.ViaEnv = rest, true
			s.Native = s.Native && words[0] == "/usr/bin/env"
		}
	}
	return s, true
}

// Family returns a program's name without its folder and version: "python" for /usr/bin/python3.12.
func Family(program string) string {
	return strings.TrimRight(filepath.Base(program), "0123456789.-")
}

// IsShell reports whether a program is a POSIX shell.
func IsShell(program string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ash", "ksh", "zsh"}, Family(program))
}

// IsLauncher reports whether a program's job is to start others.
func IsLauncher(program string) bool {
	return IsShell(program) || slices.Contains([]string{"env", "nice", "stdbuf", "timeout", "make"}, Family(program))
}

// IsTool reports whether a program is a well-known interpreter, compiler or
// launcher, and so belongs to the machine and not to a bot.
func IsTool(program string) bool {
	return IsLauncher(program) || slices.Contains([]string{
		"python", "pypy", "uv", "node", "nodejs", "deno", "bun", "java", "javac", "kotlin", "scala", "dotnet", "mono",
		"ruby", "perl", "php", "lua", "luajit", "julia", "Rscript", "tclsh", "awk", "racket", "guile", "ocaml", "runghc",
		"go", "cargo", "rustc", "cc", "c++", "gcc", "g++", "clang", "clang++",
	}, Family(program))
}

// Executable reports whether path is a plain file that this user may execute.
func Executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && unix.Access(path, unix.X_OK) == nil
}
