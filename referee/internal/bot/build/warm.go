package build

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
)

// Server returns the interpreter that can start this bot again and again without being loaded
// each time, as a bot whose command runs it. It reports false if there is none.
func (b Bot) Server(confined bool) (Bot, bool) {
	var args []string
	switch script := b.plainScript(); {
	case script != nil:
		args = harness.WarmPython(confined, b.Imports, script)
	case b.Agent != "" && b.Path == b.Interpreter:
		args, b.Files = harness.WarmJava(confined, b.Agent, b.Program, b.Command[1:]), slices.Concat(b.Files, []string{b.Agent})
	default:
		return b, false
	}
	b.Path, b.Command = b.Interpreter, append([]string{b.Interpreter}, args...)
	return b, true
}

// plainScript returns the script and arguments of a Python bot whose interpreter is given no options, or else nil.
func (b Bot) plainScript() []string {
	switch {
	case b.Language != "python":
	case b.Path != b.Interpreter && b.PlainShebang:
		return append([]string{b.Path}, b.Command[1:]...)
	case b.Path == b.Interpreter && len(b.Command) > 1 && isFile(join(b.Dir, b.Command[1])) && extension(b.Command[1]) == ".py":
		return b.Command[1:]
	}
	return nil
}

// isPlainJava reports whether a bot is a jar or a build of ours, on a JVM with no options but sizes. Its classes
// must not ask about the JVM itself, whose age and threads' ids are those of the server.
func (b Bot) isPlainJava() bool {
	if b.Language != "java" || os.Getenv("JAVA_TOOL_OPTIONS")+os.Getenv("JDK_JAVA_OPTIONS")+os.Getenv("_JAVA_OPTIONS") != "" {
		return false
	}
	harmless := regexp.MustCompile(`^-(Xss|Xm[sx]|XX:MaxRAM|XX:-UsePerfData$)`)
	at := 1 + slices.IndexFunc(b.Command[1:], func(word string) bool { return !harmless.MatchString(word) })
	classes := os.DirFS(b.Program)
	if b.Command[at] == "-jar" {
		jar, err := zip.OpenReader(b.Program)
		if err != nil {
			return false
		}
		defer jar.Close()
		classes = jar
	} else if b.Command[at] != "-cp" || filepath.Base(b.Program) != outDir {
		return false
	}
	return !mayMention(classes, "java/lang/management/")
}

// mayMention says yes of classes that it cannot read, and of more than a bot may have.
func mayMention(classes fs.FS, text string) bool {
	rest := io.LimitedReader{N: source.MaxSize}
	err := fs.WalkDir(classes, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".class") {
			return err
		}
		file, err := classes.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		rest.R = file
		content, err := io.ReadAll(&rest)
		if rest.N == 0 || bytes.Contains(content, []byte(text)) {
			return fs.ErrExist
		}
		return err
	})
	return err != nil
}

// buildAgent returns the library that makes a server of this JVM, or "" if there can be none. It
// takes a C compiler, and a JDK of version 12 or later with HotSpot, which alone has the archive of classes.
func (r *resolver) buildAgent(ctx context.Context, java string) string {
	java, err := filepath.EvalSymlinks(java)
	home := filepath.Dir(filepath.Dir(java))
	if err != nil || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" || !isFile(home+"/include/jvmti.h") || !isFile(home+"/lib/server/classes.jsa") {
		return ""
	}
	const agent = outDir + "/warm.so"
	ours := resolver{cache: r.cache, buildLimit: r.buildLimit} // it is no stranger's, so it is built unconfined and unannounced
	dir, err := ours.build(ctx, agent, recipe{
		tree: noFiles(), added: map[string]string{"warm.c": harness.JavaAgent},
		tools: cCompilers, onlyOutput: true,
		// Binding a symbol at its first call would take a lock.
		steps: [][]string{{"-O2", "-shared", "-fPIC", "-pthread", "-Wl,-z,now", "-I" + home + "/include", "-I" + home + "/include/linux", "warm.c", "-o", agent}},
	})
	if err != nil {
		return ""
	}
	return filepath.Join(dir, agent)
}
