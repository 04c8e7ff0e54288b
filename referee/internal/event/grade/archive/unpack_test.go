package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"botmatch/referee/internal/event/grade/archive/archivetest"
)

type files = archivetest.Files

// unpack hands in one file, and returns the names that come of it.
func unpack(t *testing.T, name, content string) (string, error) {
	parent := t.TempDir()
	open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }
	got, err := Unpack(t.Context(), []File{{name, int64(len(content)), 0, open}}, filepath.Join(parent, "bot"))
	if _, refused := errors.AsType[*Refusal](err); err != nil && !refused {
		t.Fatal("the machine is blamed: ", err)
	}
	inside, _ := os.ReadDir(filepath.Join(parent, "bot"))
	if beside, _ := os.ReadDir(parent); len(beside) != 1 || err != nil && len(inside) > 0 {
		t.Fatalf("it left %v and %v", beside, inside)
	}
	return strings.Join(got.Names, " "), err
}

func TestTidying(t *testing.T) {
	for want, handed := range map[string]files{
		"README.md bot.py":        {"a/b/bot.py": "", "a/b/README.md": "", "__MACOSX/a/._b": "", "a/.DS_Store": "", "a/b/.git/HEAD": "", "a/b/__pycache__/x.pyc": ""},
		"aid/x.py main.py":        {`hw\main.py`: "", `hw\aid\x.py`: ""},
		"agent.py":                {"agent.py": "", "env/pyvenv.cfg": "", "env/bin/python": "-> /usr/bin/python3", "venv/lib/x.py": ""},
		"a.py pyvenv.cfg":         {"p/a.py": "", "p/pyvenv.cfg": "", "p/bin/python": "-> python3"},
		"bot.js":                  {"bot.js": "", "node_modules/x/index.js": ""},
		"main.c":                  {"main.c": "", "main.o": "", "out/CMakeCache.txt": "", "out/id.c": ""},
		"bot.py café.txt":         {"bot.py": "", "caf\x82.txt": ""},
		"in.py report.pdf":        {"report.pdf": "", "code.tgz": archivetest.TarGz(t, files{"./x/deep.zip": archivetest.Zip(t, files{"in.py": ""})})},
		"bot.py old.rar":          {"bot.py": "", "old.rar": "Rar!"},
		"bot.py plot.py":          {"plot.py": "", "a.zip": archivetest.Zip(t, files{"bot.py": ""})},
		"aid.c copy.c old/only.c": {"aid.c": "", "aid_old.c": "", "aid - Copy.c": "", "backup/aid.c": "", "copy.c": "", "old/only.c": ""},
		"v1/b.py v2/b.py":         {"v1.zip": archivetest.Zip(t, files{"b.py": ""}), "v2.zip": archivetest.Zip(t, files{"b.py": ""})},
		"edu/app/Main.java":       {"edu/app/Main.java": ""},
		"notes.txt saved.py":      {"saved.py.txt": "", "notes.txt": ""},
		"a.js node_modules/x/i.js package.json": {
			"a.js": "", "package.json": `{"dependencies": {"x": "1"}}`, "node_modules/x/i.js": "", "node_modules/.bin/x": "-> ../x/i.js",
		},
	} {
		for name, content := range map[string]string{"work.ZIP": archivetest.Zip(t, handed), "work.tar.gz": archivetest.TarGz(t, handed)} {
			if got, err := unpack(t, name, content); got != want || err != nil {
				t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
			}
		}
	}
}

// claiming returns a zip whose one entry has this header.
func claiming(header zip.FileHeader) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	w, _ := archive.CreateRaw(&header)
	fmt.Fprint(w, "12345")
	archive.Close()
	return out.String()
}

func TestHostileArchivesAreRefused(t *testing.T) {
	many, nested := files{}, archivetest.Zip(t, files{"bot.py": ""})
	for i := range maxFiles + 1 {
		many[fmt.Sprint(i)] = ""
	}
	for range maxArchives {
		nested = archivetest.Zip(t, files{"again.zip": nested})
	}
	var hugeTar bytes.Buffer
	_ = tar.NewWriter(&hugeTar).WriteHeader(&tar.Header{Name: "bot.py", Size: 1 << 32})
	for _, c := range [][3]string{
		{"a.zip", archivetest.Zip(t, files{"bot.py": "", "x/../../up.py": ""}), "leads out"},
		{"a.zip", archivetest.Zip(t, files{`..\up.py`: ""}), "leads out"},
		{"a.tgz", archivetest.TarGz(t, files{"/tmp/bot.py": ""}), "leads out"},
		{"a.zip", archivetest.Zip(t, files{"bot.py": "-> ../other/bot.py"}), "bot.py is a link"},
		{"a.tgz", archivetest.TarGz(t, files{"out": "-> ..", "out/bot.py": ""}), "out is a link"},
		{"a.zip", archivetest.Zip(t, files{"x": "", "x/bot.py": ""}), "both a file and a folder"},
		{"a.zip", archivetest.Zip(t, files{strings.Repeat("x", 300): ""}), "no file can have the name"},
		{"a.zip", archivetest.Zip(t, many), "limit of 10000 files"},
		{"a.zip", nested, "limit of 20 archives"},
		{"a.zip", claiming(zip.FileHeader{Name: "bot.py", CompressedSize64: 5, UncompressedSize64: 1 << 63}), "limit of 256 MiB"},
		{"a.zip", claiming(zip.FileHeader{Name: "bot.py", CompressedSize64: 5, UncompressedSize64: 2}), "bot.py cannot be read"},
		{"a.zip", claiming(zip.FileHeader{Name: "bot.py", Flags: 1}), "password"},
		{"a.tar", hugeTar.String(), "limit of 512 MiB"},
		{"a.zip", "", "not a zip"},
		{"a.tar.gz", archivetest.TarGz(t, files{"bot.py": "x"})[:30], "cannot be read"},
		{"a.rar", "Rar!", "a.rar is a .rar archive"},
		{"a.7z", "7z", "a.7z is a .7z archive"},
	} {
		if _, err := unpack(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestAZipsListOfEntriesIsBounded(t *testing.T) {
	content := archivetest.Zip(t, files{strings.Repeat("a", 5000): "", strings.Repeat("b", 5000): ""})
	l := &Listing{left: limits{entries: 10, directory: 8000}}
	if _, err := l.listZip("a.zip", strings.NewReader(content), int64(len(content))); err == nil || !strings.Contains(err.Error(), "too many entries") {
		t.Error(err)
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(archivetest.Zip(f, files{"a/bot.py": "x", "b.zip": ""}))
	f.Add(archivetest.TarGz(f, files{"a/bot.py": "x", "l": "-> a"}))
	f.Fuzz(func(t *testing.T, content string) { _, _ = unpack(t, "a.tar", content) }) // which checks where it wrote
}
