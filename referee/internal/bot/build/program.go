package build

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

// headSize is how much of a file is read to tell what it is.
const headSize = 4096

// interpretersFor returns what can run a script with this name, best first.
func interpretersFor(path string) []string {
	switch extension(path) {
	case ".py":
		return []string{"python3", "python"}
	case ".js", ".mjs", ".cjs":
		return []string{"node", "nodejs"}
	case ".sh":
		return []string{"bash", "sh"}
	case ".jar":
		return []string{"java"}
	case ".rb":
		return []string{"ruby"}
	case ".pl":
		return []string{"perl"}
	}
	return nil
}

func isScript(name string) bool { return interpretersFor(name) != nil && extension(name) != ".jar" }

func needsRecoding(tree source.Tree, e source.Entry) bool {
	return e.Mode.IsRegular() && isScript(tree.Path(e)) && !madeFolders.MatchString(e.Name) && !source.IsUTF8(tree.Path(e))
}

// installedAs finds an interpreter that its author's machine had in another place, or as another version.
func installedAs(program string) string {
	name := strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe")
	if !source.IsTool(name) {
		return program
	}
	names := []string{program, name}
	if source.Family(name) == "python" {
		names = append(names, interpretersFor(".py")...)
	}
	found, _, _ := findTool("", names...)
	return cmp.Or(found, program)
}

// findTool returns the name and path of the first of these programs that is installed.
func findTool(purpose string, names ...string) (name, path string, err error) {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil && filepath.IsAbs(path) {
			return name, path, nil
		}
	}
	return "", "", &MissingToolError{names[0], purpose}
}

// runFile sets the command that runs a program or a script, or says why none can.
func (b *Bot) runFile(file Word) error {
	b.Path, b.Command = file.Path, []string{file.Text}
	head, err := source.Head(file.Path, headSize)
	if err != nil {
		if !file.Own && source.Executable(file.Path) {
			return nil // a system program need not be readable
		}
		return err
	}
	name, script := filepath.Base(file.Path), file.Text
	if join(b.Dir, script) != file.Path || strings.HasPrefix(script, "-") {
		script = file.Path
	}
	line, hasLine := source.ParseShebang(head)
	switch {
	case len(head) == 0:
		return fmt.Errorf("%s is empty", name)
	case isBinary(head):
		return checkBinary(file.Path, head)
	case hasLine:
		if installed := installedAs(line.Words[0]); installed != line.Words[0] {
			line.Words[0], line.Native = installed, false
		}
		if _, b.Path, err = findTool("by the #! line of "+name, line.Words[0]); err != nil {
			return err
		}
		if line.Native && source.Executable(file.Path) {
			b.Path = file.Path
			return nil
		}
		b.Command = line.Words
	case interpretersFor(name) != nil:
		if b.Command[0], b.Path, err = findTool("to run "+name, interpretersFor(name)...); err != nil {
			return err
		}
		if extension(name) == ".jar" {
			b.Command = append(javaCommand(), "-jar")
		}
	default:
		return fmt.Errorf("%s is not a program: it has no #! line, and is not named .py, .js, .sh, .jar, .c, .cpp, .go, .java or .rs", name)
	}
	if source.IsShell(b.Path) && (bytes.Contains(head, []byte("\r\n")) || bytes.HasPrefix(head, []byte("\ufeff"))) {
		b.Command = append(b.Command, "-c", evalAsSavedOnWindows)
	}
	b.Command = append(b.Command, script)
	return nil
}

// evalAsSavedOnWindows runs the script $0 without its byte-order mark and carriage
// returns, which a shell would take for parts of words.
const evalAsSavedOnWindows = `eval "$(tr -d '\r' <"$0" | sed "1s/^$(printf '\357\273\277')//")"`

// checkScriptArgument catches an interpreter that is given a script which is not there.
func checkScriptArgument(command []string, dir string) error {
	if !source.IsTool(command[0]) {
		return nil
	}
	for i, arg := range command[1:] {
		if slices.Contains([]string{"-c", "-e", "-m", "-p", "--eval"}, arg) {
			break // what follows is code
		}
		if strings.HasPrefix(arg, "-") {
			continue
		}
		isScript := interpretersFor(arg) != nil || isSource(arg) ||
			i == 0 && (source.IsShell(command[0]) || source.Family(command[0]) == "python")
		isCodeOrList := strings.ContainsAny(arg, ":;*") || source.IsShell(command[0]) && i > 0
		if path := join(dir, arg); isScript && !isCodeOrList && !exists(path) {
			return errors.New("there is no file " + arg + " for " + command[0] + " to run" + suggest(arg, filepath.Dir(path)))
		}
		break
	}
	return nil
}
