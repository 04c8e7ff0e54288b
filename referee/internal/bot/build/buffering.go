package build

import (
	"bytes"
	"debug/elf"
	"os"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/bug"
)

// A pipe is much faster than a pty, but some programs hold their output back on one. A bot
// gets a pipe where its files show that this can make no difference. Nothing is run to find out,
// but a [Wrapper] is watched as it plays.

const unbuffered = "PYTHONUNBUFFERED=1"

// shell is a language only to sourceTexts.
const shell = "shell"

// lineBuffered asks our C runtime, or coreutils' library, to buffer stdout as on a pty.
const lineBuffered = "_STDBUF_O=L"

// choosePipe sets PipeSafe and PipeEnv. Texts are those of the bot's own source, where it has any.
func (b *Bot) choosePipe(texts []string) {
	mentions := func(pattern string) bool { return slices.ContainsFunc(texts, regexp.MustCompile(pattern).MatchString) }
	switch {
	case b.Bundled:
		b.PipeSafe = true
	case b.Language == "python": // which is told not to buffer
		ignoresUs := slices.ContainsFunc(b.Command, regexp.MustCompile(`^-\w*[EI]`).MatchString)
		b.PipeSafe = texts != nil && !ignoresUs && !mentions(`fdopen|fileno|isatty|open\(\s*1\b|/dev/(stdout|fd)|subprocess|os\.(exec|system|spawn|posix_spawn)|import.*\b(exec[lv]\w*|system)\b`)
	case b.Language == "node":
		b.PipeSafe = texts != nil && !mentions(`child_process`)
	case b.Language == "java":
		b.PipeSafe = !mentions(`inheritIO|Redirect\.INHERIT|System\.console`)
	case b.Language == "go":
		b.PipeSafe = !sectionHas(b.Path, ".gopclntab", "os/exec.", "syscall.Exec\x00", "syscall.forkExec\x00") && sectionHas(b.Path, ".gopclntab", "runtime.main")
	case b.Language == Compiled && !couldTell(b.Path):
		b.PipeSafe, b.PipeEnv = true, []string{lineBuffered}
		if !b.HasRuntime {
			library := stdbufLibrary()
			b.PipeSafe, b.PipeEnv = library != "" && os.Getenv("LD_PRELOAD") == "", append(b.PipeEnv, "LD_PRELOAD="+library)
		}
	}
}

func stdbufLibrary() string {
	for _, path := range []string{"/usr/libexec/coreutils/libstdbuf.so", "/usr/lib/coreutils/libstdbuf.so"} {
		if isFile(path) {
			return path
		}
	}
	return ""
}

// couldTell reports whether a program might find out what its stdout is, or hand that to another,
// by any means but the C library's own stream. It says yes of whatever it cannot read.
func couldTell(path string) (could bool) {
	var err error
	defer func() { could = could || err != nil }()
	defer bug.Catch(&err) // the program is a stranger's
	file, err := elf.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	libraries, _ := file.ImportedLibraries()
	symbols, _ := file.ImportedSymbols()
	usual := regexp.MustCompile(`^(lib(c|m|stdc\+\+|c\+\+|gcc_s|pthread|rt|gomp)\.so\.|ld-linux)`)
	telling := regexp.MustCompile(`^(isatty|tcgetattr|ioctl|ttyname|fdopen|freopen|f?exec|system$|popen|posix_spawn|dlopen)`)
	return file.Class != elf.ELFCLASS64 || !slices.Contains(libraries, "libc.so.6") || len(symbols) == 0 ||
		slices.ContainsFunc(libraries, func(name string) bool { return !usual.MatchString(name) }) ||
		slices.ContainsFunc(symbols, func(s elf.ImportedSymbol) bool { return telling.MatchString(s.Name) }) ||
		sectionHas(path, ".rodata", "/dev/stdout", "/fd/1")
}

func sectionHas(path, name string, texts ...string) bool {
	defer bug.Catch(new(error))
	file, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	section := file.Section(name)
	if section == nil || section.Size > source.MaxSize {
		return false
	}
	data, _ := section.Data()
	return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(data, []byte(text)) })
}

// sourceTexts reads the files of a bot that are in its interpreted language.
func sourceTexts(trees []source.Tree, language string) (texts []string) {
	extensions := map[string]string{"python": ".py", "node": ".js .mjs .cjs", "java": ".java", shell: ".sh .bash"}[language]
	for _, tree := range trees {
		for _, e := range tree.Entries {
			isProgram := e.Name == "." && extensions != ""
			if e.Mode.IsRegular() && (isProgram || slices.Contains(strings.Fields(extensions), extension(e.Name))) {
				texts = append(texts, source.Text(tree.Path(e)))
			}
		}
	}
	return texts
}
