package build

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func utf16(text string) string {
	saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	return saved
}

func TestSourceAsStudentsHandItIn(t *testing.T) {
	const (
		py   = "print('ok')\n"
		cpp  = "#include <iostream>\nint main() { std::cout << \"ok\"; }\n"
		java = "public class Main { public static void main(String[] a) { System.out.print(\"ok\"); } }\n"
		goes = "package main\nimport (\"fmt\"; _ \"botmatch/protocol\")\nfunc main() { fmt.Print(\"ok\") }\n"
	)
	for name, c := range map[string]struct {
		tool, arg string
		files     files
	}{
		"a zipped folder":               {"python3", "f", files{"f/hw3/bot.py": "print(open('w').read())", "f/hw3/w": "ok", "f/__MACOSX/hw3/._bot.py": "\x00", "f/report.pdf": ""}},
		"zipped twice, with a bot.toml": {"python3", "f", files{"f/a/b/bot.toml": "run = 'python3 x.py'", "f/a/b/x.py": py, "f/a/b/bot.py": ""}},
		"src and tests":                 {"python3", "f", files{"f/src/agent.py": "import util", "f/src/util.py": py, "f/tests/test_agent.py": "1/0", "f/setup.py": "1/0"}},
		"a virtual environment":         {"python3", "f", files{"f/p/bot.py": py, "f/env/pyvenv.cfg": "", "f/env/main.py": "1/0"}},
		"old versions":                  {"python3", "f", files{"f/agent.py": py, "f/agent_old.py": "1/0", "f/agent copy.py": "1/0", "f/old/bot.py": "1/0"}},
		"one main test":                 {"python3", "f", files{"f/agent.py": "if __name__ == '__main__': " + py, "f/notes.py": "1/0"}},
		"a helper called bot":           {"python3", "f", files{"f/play.py": "import bot; 'I AM'\n" + py, "f/bot.py": ""}},
		"a tool above the bot":          {"python3", "f", files{"f/plot.py": "1/0", "f/test_it.py": "'I AM'/0", "f/src/agent.py": "'I AM'\n" + py}},
		"an editor's backups":           {"python3", "f", files{"f/bot.py": py, "f/bot.py~": "#!/bin/false", "f/#bot.py#": "#!/bin/false"}},
		"another machine's python":      {"python3", "bot.py", files{"bot.py*": "#!/opt/homebrew/bin/python3.99\n" + py}},
		"python in UTF-16":              {"python3", "bot.py", files{"bot.py": utf16("import aid\n"), "aid.py": utf16(py)}},
		"a folder in Latin-1":           {"python3", "f", files{"f/bot.py": "# Jos\xe9\nx = '\xe9'\n" + py}},
		"capital C":                     {"c++", "bot.C", files{"bot.C": cpp}},
		"c++":                           {"c++", "bot.c++", files{"bot.c++": cpp}},
		"C++ in UTF-16":                 {"c++", "f", files{"f/bot.cpp": utf16("#include \"a.h\"\n" + cpp), "f/a.h": utf16("int a;\n")}},
		"C beside C++": {"c++", "f", files{
			"f/main.cpp": "extern \"C\" void say();\nint main() { say(); }", "f/say.c": "#include <stdio.h>\nvoid say() { char *new = \"ok\"; puts(new); }",
		}},
		"C that was meant as C++": {"c++", "f", files{"f/main.cpp": "void say();\nint main() { say(); }", "f/say.c": "#include <stdio.h>\nvoid say() { puts(\"ok\"); }"}},
		"CMake": {"c++", "f", files{
			"f/p/CMakeLists.txt": "", "f/p/src/play.cpp": "#include \"a.h\"\n" + cpp, "f/p/include/a.h": "",
			"f/p/cmake-build-debug/CMakeCache.txt": "", "f/p/cmake-build-debug/id.cpp": "int main() {}",
		}},
		"Java with a mark":       {"javac", "Main.java", files{"Main.java": "\ufeff" + java}},
		"Java, downloaded again": {"javac", "f", files{"f/Main (1).java": "// Jos\xe9\n" + java}},
		"Gradle": {"javac", "f", files{
			"f/gradlew*": "#!/bin/sh\nexit 1", "f/src/test/java/edu/T.java": "import org.junit.*;",
			"f/src/main/java/edu/app/Main.java": "package edu.app;\n" + strings.Replace(java, `"ok"`, "edu.aid.Aid.OK", 1),
			"f/src/main/java/edu/aid/Aid.java":  "package edu.aid;\npublic class Aid { public static String OK = \"ok\"; }",
		}},
		"Go with the protocol":          {"go", "bot.go", files{"bot.go": goes}},
		"a Go module with the protocol": {"go", "f", files{"f/go.mod": "module mine\ngo 1.24\n", "f/cmd/mine/main.go": goes}},
		"vendored Cargo": {"cargo", "f", files{
			"f/p/Cargo.toml": "[package]\nname = 'x'\nversion = '0.1.0'", "f/p/src/main.rs": `fn main() { print!(env!("SAY")) }`,
			"f/p/.cargo/config.toml": "[env]\nSAY = 'ok'", "f/p/Cargo.lock": "version = 3\n[[package]]\nname = 'x'\nversion = '0.1.0'",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			needs(t, c.tool)
			scene(t, c.files)
			expectOutput(t, mustResolve(t, Options{Memory: 256 << 20}, c.arg)[0], "ok")
		})
	}
}

func TestHelpersAreOwnFiles(t *testing.T) {
	needs(t, "python3")
	dir := scene(t, files{"in/bot.py": "import os, aid as a\n", "in/aid.py": "from deep.er import x\n", "in/deep/er.py": "x = print(1)", "in/other.py": ""})
	before := mustResolve(t, Options{Hash: true}, "in/bot.py")[0]
	write(t, files{"in/other.py": "changed"})
	if same := mustResolve(t, Options{Hash: true}, "in/bot.py")[0]; same.Hash != before.Hash || len(same.Files) != 3 {
		t.Errorf("a file that it does not import counts: %v", same.Files)
	}
	write(t, files{"in/deep/er.py": "x = print(2)"})
	after := mustResolve(t, Options{Hash: true}, filepath.Join(dir, "in/bot.py"))[0]
	var archive bytes.Buffer
	if err := Pack(&archive, after); err != nil || after.Hash == before.Hash {
		t.Fatal(err, after.Hash)
	}
	sent, err := Unpack(t.Context(), &archive, filepath.Join(t.TempDir(), "bot"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	expectOutput(t, sent, "2")
}

func TestOneSubmissionBreaksOnlyItself(t *testing.T) {
	scene(t, files{
		"nul/bot.toml": `run = "sh -c \u0000"`, "long/bot.toml": "run = 'true " + strings.Repeat("x", 140_000) + "'", "built/bot.toml": `build = "\u0000"`,
		"line*": "#!/bin/sh \x00\r\n", "odd*": "#!/usr/bin/env nosuch\n", "alice/bot.sh": "true", "eve/bot.toml": "name = 'alice'\nrun = 'true'", "a\u200db/bot.sh": "true",
	})
	bots := mustResolve(t, Options{KeepBroken: true}, "nul", "long", "built", "line", "odd", "eve", "alice", "a\u200db")
	for i, bot := range bots {
		if (bot.Broken != "") != (i < 5) || bot.Lacks || bot.Label != bot.Arg {
			t.Errorf("%.200v", bot)
		}
	}
}

func TestAMissingCompilerIsNotTheBotsFault(t *testing.T) {
	scene(t, files{"bot.c": "int main() {}"})
	t.Setenv("PATH", "")
	if rest, err := SetAside(mustResolve(t, Options{KeepBroken: true}, "bot.c")); rest != nil || err == nil || !strings.Contains(err.Error(), "cc is needed") {
		t.Error(rest, err)
	}
}
