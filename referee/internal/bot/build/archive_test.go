package build

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"botmatch/referee/internal/bot/source"
)

func packed(t *testing.T, bot Bot) *bytes.Buffer {
	t.Helper()
	var archive bytes.Buffer
	if err := Pack(&archive, bot); err != nil {
		t.Fatal(err)
	}
	return &archive
}

func TestPackedBotRunsElsewhere(t *testing.T) {
	needs(t, "cc")
	for arg, want := range map[string]string{
		"f":                                  "1",
		"built":                              "2",
		"b.c":                                "3",
		"on-path x":                          "hello x",
		"sh ../show.sh ../up d/e --in=../up": "up e up",
	} {
		t.Run(arg, func(t *testing.T) {
			dir := scene(t, files{
				"work/f/bot.sh": "cat link; ls -A empty; test ! -e .git", "work/f/d/data": "1", "work/f/link@": "d/data", "work/f/empty/": "", "work/f/.git/x": "",
				"work/built/bot.toml": "build = 'echo echo 2 > bot.sh'",
				"work/b.c":            "#include <stdio.h>\nint main(void) { puts(\"3\"); }",
				"bin/on-path*":        greeter,
				"show.sh":             `echo $(cat "$1" d/e "${3#--in=}")`, "up": "up\n", "work/d/e": "e\n",
			})
			t.Setenv("PATH", dir+"/bin:"+os.Getenv("PATH"))
			bot := mustResolve(t, Options{Dir: "work", Hash: true}, arg)[0]
			archive := packed(t, bot)
			if bytes.Contains(archive.Bytes(), []byte(dir)) {
				t.Error("the archive holds a path of this machine")
			}
			for _, name := range []string{"work", "bin", "show.sh", "up"} {
				os.RemoveAll(name)
			}
			userCache := t.TempDir()
			t.Setenv("XDG_CACHE_HOME", userCache)
			there, err := Unpack(t.Context(), archive, "worker/bot", Options{Hash: true})
			if err != nil {
				t.Fatal(err)
			}
			expectOutput(t, there, want)
			if written, _ := os.ReadDir(userCache); there.Hash != bot.Hash || len(written) > 0 {
				t.Errorf("hash %s became %s; written in the user's cache: %v", bot.Hash, there.Hash, written)
			}
		})
	}
}

func TestArchiveIsDeterministic(t *testing.T) {
	scene(t, files{"a/bot.sh": greeter, "a/x": "1", "b/c/bot.sh": greeter, "b/c/x": "1", "d/bot.sh": greeter, "d/x@": "../a/x"})
	if err := os.Chmod("a/x", 0o600); err != nil {
		t.Fatal(err)
	}
	bots := mustResolve(t, Options{}, "a", "b/c", "d", "human")
	if !bytes.Equal(packed(t, bots[0]).Bytes(), packed(t, bots[1]).Bytes()) {
		t.Error("equal folders gave different archives")
	}
	expectError(t, Pack(io.Discard, bots[2]), "x is a link that leads out")
	expectError(t, Pack(io.Discard, bots[3]), "no files to send")
}

func TestUnpackNamesAMissingTool(t *testing.T) {
	needs(t, "cc")
	scene(t, files{"b.sh": "true", "b.c": "int main(void) {}"})
	bots := mustResolve(t, Options{}, "b.sh", "sh b.sh", "b.c", "cat b.sh")
	t.Setenv("PATH", "")
	for _, bot := range bots {
		_, err := Unpack(t.Context(), packed(t, bot), "worker/bot", Options{KeepBroken: true})
		if _, ok := errors.AsType[*MissingToolError](err); !ok {
			t.Errorf("%s: got %v", bot.Arg, err)
		}
	}
}

// forged is an archive whose files are empty, whatever size they claim.
func forged(manifest string, headers ...tar.Header) *bytes.Buffer {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	_ = w.WriteHeader(&tar.Header{Name: manifestName, Size: int64(len(manifest))})
	_, _ = io.WriteString(w, manifest)
	for _, header := range headers {
		_ = w.WriteHeader(&header)
	}
	_ = w.Close()
	return &archive
}

const plainManifest = `{"format": 1, "command": ["true", "../../secret"]}`

func link(name, target string) tar.Header {
	return tar.Header{Typeflag: tar.TypeSymlink, Name: filesPrefix + name, Linkname: target}
}

func TestUnpackRefusesWhatEscapes(t *testing.T) {
	dir := scene(t, files{"secret": greeter})
	for want, archive := range map[string]*bytes.Buffer{
		"not a bot's archive":         bytes.NewBufferString("junk"),
		"format 2":                    forged(`{"format": 2}`),
		"no command":                  forged(`{"format": 1}`),
		"not in the archive":          forged(`{"format": 1, "command": ["../../secret"]}`),
		`"files/../x" leads out`:      forged(plainManifest, tar.Header{Name: "files/../x"}),
		`"/x" leads out`:              forged(plainManifest, tar.Header{Name: "/x"}),
		`link "abs" leads out`:        forged(plainManifest, link("abs", dir)),
		`link ".dot/up" leads out`:    forged(plainManifest, link(".dot/up", "../..")),
		`link "second" leads out`:     forged(plainManifest, link("second", "first/.."), link("first", ".")),
		"up/x":                        forged(plainManifest, link("up", ".."), tar.Header{Name: "files/up/x"}),
		"hard: it is not a plain":     forged(plainManifest, tar.Header{Typeflag: tar.TypeLink, Name: "files/hard", Linkname: dir + "/secret"}),
		"own files are limited to 25": forged(plainManifest, tar.Header{Name: "files/big", Size: source.MaxSize + 1}),
		"unexpected EOF":              forged(plainManifest, tar.Header{Name: "files/cut", Size: 1}),
	} {
		_, err := Unpack(t.Context(), archive, "worker/bot", Options{})
		expectError(t, err, want)
		if left, _ := filepath.Glob("worker/*"); left != nil {
			t.Errorf("%s: left %q", want, left)
		}
	}
	bot, err := Unpack(t.Context(), forged(plainManifest), "worker/bot", Options{})
	if err != nil || len(bot.Files) > 0 {
		t.Errorf("the archive claimed %q as its own (%v)", bot.Files, err)
	}
}

func FuzzExtract(f *testing.F) {
	f.Add(forged(plainManifest, link("a", "b"), tar.Header{Name: "files/b/c"}).Bytes())
	f.Fuzz(func(t *testing.T, archive []byte) {
		parent := t.TempDir()
		dir := filepath.Join(parent, "bot")
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		_, _ = extract(t.Context(), tar.NewReader(bytes.NewReader(archive)), dir)
		if written, _ := os.ReadDir(parent); len(written) != 1 {
			t.Errorf("written outside: %v", written)
		}
	})
}
