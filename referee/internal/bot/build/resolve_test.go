package build

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/internal/bot/source"
)

func TestWhatRuns(t *testing.T) {
	const crlfLoop = "for w in hello; do\r\n echo $w $(basename \"$0\")\r\ndone\r\n"
	for name, c := range map[string]struct {
		files           files
		arg, want, tool string
	}{
		"a path with spaces":       {files: files{"my bots/it's (1)*": greeter}, arg: "my bots/it's (1)", want: "hello"},
		"a path with =":            {files: files{"a=b*": greeter}, arg: "a=b", want: "hello"},
		"a name like a flag":       {files: files{"-b": greeter}, arg: "-b", want: "hello"},
		"no run bit":               {files: files{"b": greeter}, arg: "b", want: "hello"},
		"env with options":         {files: files{"b*": "#!/usr/bin/env -S sh -e -f\necho *"}, arg: "b", want: "*"},
		"a shell script with CRLF": {files: files{"b*": "#!/bin/sh\r\n" + crlfLoop}, arg: "b", want: "hello b"},
		"a byte-order mark":        {files: files{"b.sh": "\ufeff" + crlfLoop}, arg: "b.sh", want: "hello b.sh"},
		"Python with CRLF":         {files: files{"b*": "#!/usr/bin/env python3\r\nprint(1)\r\n"}, arg: "b", want: "1", tool: "python3"},
		"Python by extension":      {files: files{"B.PY*": "print(1)"}, arg: "B.PY", want: "1", tool: "python3"},
		"Node by extension":        {files: files{"b.js": "console.log('1')"}, arg: "b.js", want: "1", tool: "node"},
		"a command":                {files: files{"b": greeter}, arg: `sh b 'a  b' --depth=3 $HOME`, want: "hello a  b --depth=3 $HOME"},
		"a script with arguments":  {files: files{"b.sh": greeter}, arg: "b.sh depth=3", want: "hello depth=3"},
		"a label":                  {files: files{"b": greeter}, arg: "new=sh b x=1", want: "hello x=1"},
		"a file named human":       {files: files{"human": greeter}, arg: "./human", want: "hello"},
		"a folder, inside itself":  {files: files{"f/MyBot.sh": "cat data", "f/helper.sh": "false", "f/data": "1"}, arg: "f/", want: "1"},
		"a folder's only script":   {files: files{"f/play": greeter, "f/bot.txt": "notes", "f/.hidden.sh": "false"}, arg: "f", want: "hello"},
		"maze_ia":                  {files: files{"f/maze_ia*": greeter, "f/other.sh": "false"}, arg: "f", want: "hello"},
		"a run line":               {files: files{"f/bot.toml": "\ufeffrun =\u00a0'sh x \"a b\"'\r\n", "f/x": greeter}, arg: "f", want: "hello a b"},
		"a run line's own program": {files: files{"f/bot.toml": "run = 'test 1'", "f/test": greeter}, arg: "f", want: "hello 1"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.tool != "" {
				needs(t, c.tool)
			}
			scene(t, c.files)
			expectOutput(t, mustResolve(t, Options{}, c.arg)[0], c.want)
		})
	}
}

func elfFile(machine elf.Machine, kind elf.Type, loader string) string {
	var file bytes.Buffer
	header := elf.Header64{Type: uint16(kind), Machine: uint16(machine), Entry: 1, Phoff: 64, Phentsize: 56, Phnum: 1}
	copy(header.Ident[:], elf.ELFMAG+"\x02\x01")
	_ = binary.Write(&file, binary.LittleEndian, header)
	_ = binary.Write(&file, binary.LittleEndian, elf.Prog64{Type: uint32(elf.PT_INTERP), Off: 120})
	return file.String() + loader + "\x00"
}

func TestWhatCannotRunIsNamed(t *testing.T) {
	type failure struct {
		files     files
		arg, want string
	}
	cases := []failure{
		{files{"mybot.py": "1"}, "./mybot", `there is no file or folder ./mybot; did you mean "./mybot.py"?`},
		{nil, "no-such-program 1", "nor a program beside the referee or on PATH"},
		{nil, "sh nope", "there is no file nope for sh to run"},
		{nil, "python3 -u nope.py --depth 3", "there is no file nope.py"},
		{nil, "sh 'x", "a quote that is not closed"},
		{nil, "cat 2>/dev/null", "no shell is run"},
		{nil, "/dev/null", "not a plain file or a folder"},
		{files{"b*": "#!/no/such/thing\n"}, "b", "/no/such/thing is needed by the #! line of b"},
		{files{"b*": "#!/usr/bin/env no-such-tool\n"}, "b", "no-such-tool is needed by the #! line of b"},
		{files{"b*": "echo hello\n"}, "b", "b is not a program"},
		{files{"b.py": ""}, "b.py", "b.py is empty"},
		{files{"b.exe*": "MZ\x90\x00"}, "b.exe", "compiled for Windows"},
		{files{"f/": ""}, "f", "the folder is empty"},
		{files{"f/README": "x", "f/src/bot.txt": "1"}, "f", "no program in the folder"},
		{files{"f/a.py": "1", "f/b.py": "1"}, "f", `unclear which file is the program (a.py, b.py): add a bot.toml`},
		{files{"f/bot.py": "1", "f/Main.js": "1"}, "f", "unclear which file"},
		{files{"f/a.c": "int main(){}", "f/b.c": "int main(){}"}, "f", "unclear which file"},
		{files{"f/\x1b[2J.py": "1", "f/b.py": "1"}, "f", `\x1b[2J.py`},
		{files{"f/bot.toml": "\nrunn = 'x'"}, "f", `bot.toml:2:1: unknown key "runn"; did you mean "run"?`},
		{files{"f/bot.toml": "run = python3 bot.py"}, "f", "bot.toml:1:7:"},
		{files{"f/bot.toml": "run = ['a']"}, "f", "the value is not text"},
		{files{"f/bot.toml": "run = './gone'"}, "f", "the run line of bot.toml: there is no file or folder ./gone"},
		{files{"f/bot.toml@": "../other", "other": "run = 'true'"}, "f", "not a plain file inside the folder"},
	}
	if native, ok := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[runtime.GOARCH]; ok && runtime.GOOS == "linux" {
		cases = append(cases,
			failure{files{"b*": elfFile(elf.EM_RISCV, elf.ET_EXEC, "")}, "b", "compiled for another processor (riscv)"},
			failure{files{"b*": elfFile(native, elf.ET_REL, "")}, "b", "an object file"},
			failure{files{"b*": elfFile(native, elf.ET_DYN, "/no/such/ld.so")}, "b", "/no/such/ld.so is needed to load b"},
			failure{files{"b": elfFile(native, elf.ET_EXEC, "")}, "b", "chmod +x"},
			failure{files{"b*": elf.ELFMAG}, "b", "not a whole program"},
			failure{files{"b*": "\xcf\xfa\xed\xfe"}, "b", "compiled for macOS"},
		)
	}
	for _, c := range cases {
		t.Run(c.want, func(t *testing.T) {
			scene(t, c.files)
			_, err := Resolve(t.Context(), []string{"true", c.arg}, Options{})
			expectError(t, err, c.want)
			expectError(t, err, c.arg)
			bots := mustResolve(t, Options{KeepBroken: true, Hash: true}, "true", c.arg)
			if kept := bots[1]; bots[0].Broken != "" || !strings.Contains(kept.Broken, c.want) || kept.Label == "" || kept.Hash == "" {
				t.Errorf("kept as %+v", bots)
			}
		})
	}
}

func TestLargeAndEndlessFilesAreNotRead(t *testing.T) {
	scene(t, files{"big/bot.sh": greeter, "big/data": "", "piped/bot.sh": greeter, "piped/main.py@": "pipe"})
	if err := os.Truncate("big/data", source.MaxSize); err != nil {
		t.Fatal(err)
	}
	_, err := Resolve(t.Context(), []string{"big"}, Options{})
	expectError(t, err, "256 MiB")
	if err := syscall.Mkfifo("piped/pipe", 0o644); err != nil {
		t.Fatal(err)
	}
	_, err = Resolve(t.Context(), []string{"piped"}, Options{Hash: true})
	expectError(t, err, "unclear")
}

func TestOwnFiles(t *testing.T) {
	dir := scene(t, files{"in/b.sh": greeter, "in/book": "", "in/weights": "", "in/logs/": "", "in/f/bot.sh": greeter})
	for arg, want := range map[string][]string{
		"b.sh": {"b.sh"},
		"f":    {"f"},
		"sh b.sh book --weights=weights logs /dev/stderr 3": {"b.sh", "book", "weights"},
	} {
		for i, name := range want {
			want[i] = filepath.Join(dir, "in", name)
		}
		if diff := cmp.Diff(want, mustResolve(t, Options{Dir: "in"}, arg)[0].Files); diff != "" {
			t.Errorf("%s (-want +got):\n%s", arg, diff)
		}
	}
}

func TestHashFollowsContentAndCommandOnly(t *testing.T) {
	scene(t, files{
		"a/bot.sh": greeter, "a/data": "1",
		"b/c/bot.sh": greeter, "b/c/data": "1", "b/c/.git/HEAD": "x", "b/c/__pycache__/x.pyc": "x",
		"d/bot.sh": greeter, "d/data": "2",
		"e/bot.sh": greeter, "e/atad": "1",
	})
	groups := [][]string{
		{"a", "x=b/c/"}, {"d"}, {"e"},
		{"a/bot.sh", "./d/bot.sh"},
		{"sh a/bot.sh a/data", "sh  b/c/bot.sh 'b/c/data'"}, {"sh d/bot.sh d/data"}, {"sh a/bot.sh a/data 1"},
	}
	seen := map[string]bool{}
	for _, group := range groups {
		bots := mustResolve(t, Options{Hash: true}, group...)
		if hash := bots[0].Hash; seen[hash] || hash != bots[len(bots)-1].Hash {
			t.Errorf("%q: the hashes should be equal to each other and to no earlier one", group)
		}
		seen[bots[0].Hash] = true
	}
}

func TestLabels(t *testing.T) {
	sameNote := cmp.Comparer(func(a, b *Wrapper) bool { return a == b || a != nil && b != nil && a.path == b.path })
	long := strings.Repeat("é", 70)
	content := files{"named/bot.toml": "name = \"Rex\\u001b=\"", "twin/bot.toml": "name = 'alice'"}
	for _, name := range []string{
		"alice/bot.sh", "bob/bot.sh", "bob/bot", "x/v1/bot.sh", "y/v1/bot.sh", "Jane Doe/main.sh", "sh two/main.sh",
		"named/bot.sh", "twin/bot.sh", "v1.2", "::error", long + "/bot.sh",
	} {
		content[name] = greeter
	}
	scene(t, content)
	for args, want := range map[string]string{
		"alice/bot.sh|v1.2|true|human":         "bot|v1.2|true|human",
		"alice/|./Jane Doe|sh two|named":       "alice|Jane Doe|sh two|Rex__",
		"alice/bot.sh|sh bob/bot.sh":           "alice/bot|bob/bot",
		"bob/bot.sh|bob/bot":                   "bot.sh|bot",
		"x/v1/bot.sh|y/v1/bot.sh|bob/bot.sh":   "x/v1/bot|y/v1/bot|bob/bot",
		"true|true|human|true|human":           "true|true#2|human|true#3|human#2",
		"Jane Doe|Jane Doe":                    "Jane Doe|Jane Doe#2",
		"true --depth 3|true --depth=5|true":   "true-3|true-5|true",
		"true --fast|true":                     "true-fast|true",
		"true|true=false|me=human":             "true#2|true|me",
		"python3 -m pack.bot|true x=1|::error": "pack.bot|true|: :error",
		long + "|" + long:                      long[:128] + "|" + long[:124] + "#2",
	} {
		var labels, again []string
		bots := mustResolve(t, Options{}, strings.Split(args, "|")...)
		for _, bot := range bots {
			labels, again = append(labels, bot.Label), append(again, bot.Label+"="+bot.Arg)
		}
		if got := strings.Join(labels, "|"); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
		if diff := cmp.Diff(bots, mustResolve(t, Options{}, again...), sameNote); diff != "" {
			t.Errorf("%q are other bots:\n%s", again, diff)
		}
	}
	if bots := mustResolve(t, Options{}, "twin", "alice"); bots[0].Label != "twin/alice" || bots[1].Label == bots[0].Label {
		t.Errorf("a bot took another's name: %q, %q", bots[0].Label, bots[1].Label)
	}
	for want, args := range map[string][]string{"given to two bots": {"a=true", "a=false"}, "no file, folder or command": {"a="}} {
		_, err := Resolve(t.Context(), args, Options{KeepBroken: true})
		expectError(t, err, want)
	}
}

func FuzzFileHead(f *testing.F) {
	f.Add([]byte(elfFile(elf.EM_X86_64, elf.ET_DYN, "/lib/ld.so")))
	f.Add([]byte("#!/usr/bin/env -S A=1 python3 -u\r\n"))
	f.Fuzz(func(t *testing.T, head []byte) {
		if line, ok := source.ParseShebang(head); ok && (len(line.Words) == 0 || line.Words[0] == "") {
			t.Errorf("no interpreter in %+v", line)
		}
		if isBinary(head) && checkBinary("/no/such/file", head) == nil {
			t.Error("a missing file passed")
		}
	})
}
