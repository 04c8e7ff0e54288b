// Package harness is what the original contests put around an entry.
//
// An entry was often not a whole program: VG101's judge added a header and a main,
// and TRON-41's runner imported a class. [Recognise] tells from a source file which
// contest it was written for, and [VG101] and [Python] give the files that stand in
// for those contests'. Package dialect then talks to the program that results.
//
// [WarmPython] and [WarmJava] are harnesses for any bot in those languages, which spare it the start of an interpreter.
package harness

import (
	"embed"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// The dialects, as a prefix or bot.toml names them.
const (
	Native     = "native" // the referee's own protocol, whatever the source looks like
	Tank       = "vg101"
	Tron41     = "tron41"
	CMIMC      = "cmimc"
	Google2010 = "google2010"
)

// Dialects lists them all.
var Dialects = []string{Tank, Tron41, CMIMC, Google2010, Native}

// CutPrefix takes "DIALECT:" off the front of a bot.
func CutPrefix(bot string) (dialect, rest string) {
	if dialect, rest, ok := strings.Cut(bot, ":"); ok && slices.Contains(Dialects, dialect) {
		return dialect, rest
	}
	return "", bot
}

// IsNative reports whether source code answers the referee's handshake.
func IsNative(text string) bool { return regexp.MustCompile("[\"'`]I AM\\b").MatchString(text) }

// HasEntryName reports whether a file has the name that some contest gave its entries.
func HasEntryName(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return name == "bots.py" || name == "lab7.cpp" || name == "lab6.cpp" || strings.HasPrefix(name, "mytronbot.")
}

// Recognise returns the dialect of a program's main source file, or "" if there is no sign of one.
func Recognise(path, text string) string {
	has := func(clue, pattern string) bool {
		return strings.Contains(text, clue) && regexp.MustCompile(pattern).MatchString(text)
	}
	isPython := strings.EqualFold(filepath.Ext(path), ".py")
	dialect := ""
	switch {
	case !isPython && (has("getMyBrain", `\bgetMyBrain\s*\(`) || has("lab", `#\s*include\s*"lab[67]\.h"`)):
		dialect = Tank
	case isPython && has("StudentBot", `(?m)^(class\s+StudentBot\b|StudentBot\s*=)`):
		dialect = Tron41
	case isPython && has("REAL", `["']REAL["']`) && has("json", `\bjson\b`):
		dialect = CMIMC
	case strings.HasPrefix(strings.ToLower(filepath.Base(path)), "mytronbot.") && !strings.Contains(text, "HELLO") && !strings.Contains(text, "botmatch/protocol"),
		has("MakeMove", `\bMap(::|\.)MakeMove\s*\(`), has("Board.generate", `\btron\.Board\.generate\s*\(`):
		dialect = Google2010
	}
	if dialect != "" && IsNative(text) {
		return ""
	}
	return dialect
}

//go:embed vg101 python/*.py
var files embed.FS

func folder(name string) map[string]string {
	contents := map[string]string{}
	entries, _ := fs.ReadDir(files, name) // they are embedded
	for _, e := range entries {
		content, _ := fs.ReadFile(files, name+"/"+e.Name())
		contents[e.Name()] = string(content)
	}
	return contents
}

// The names of the files of [VG101].
const (
	Header = "lab7.h"
	Main   = "main.cpp"
)

// VG101 returns the header and the main of the edition that an entry was written for, by name.
func VG101(entry string) map[string]string {
	lab := folder("vg101")
	if !strings.Contains(entry, "lab6.h") {
		return lab
	}
	to2020 := strings.NewReplacer("lab7", "lab6", "LAB7", "LAB6", "M_Forward", "M_Straight", "#define EXTRA_SIZE 5\n", "", "EXTRA_SIZE", "5",
		"    virtual void setBorder", "    virtual void moveTank(Tank, const Vector2<> &, Direction) {}\n    virtual void setBorder")
	return map[string]string{"lab6.h": to2020.Replace(lab[Header]), Main: to2020.Replace(lab[Main])}
}

// Python returns, by name, the hosts of the Python dialects and the modules that they supply.
func Python() map[string]string { return folder("python") }

// Host names the one of the [Python] files that runs an entry, which it takes as its first
// argument. It is empty for a dialect that needs none.
func Host(dialect string) string {
	if dialect == Tron41 || dialect == CMIMC {
		return "referee_" + dialect + ".py"
	}
	return ""
}

// LacksNumpy is the status with which the tron41 host exits when a bot uses numpy, and there is none.
const LacksNumpy = 78

// UsesNumpy reports whether Python source does more with numpy than import it.
func UsesNumpy(text string) bool {
	if !strings.Contains(text, "numpy") && !strings.Contains(text, "np.") {
		return false
	}
	code := regexp.MustCompile(`(?s)""".*?"""|'''.*?'''|#[^\n]*`).ReplaceAllString(text, "")
	names := "np|numpy"
	if alias := regexp.MustCompile(`\bnumpy\s+as\s+(\w+)`).FindStringSubmatch(code); alias != nil {
		names += "|" + alias[1]
	}
	return regexp.MustCompile(`\bfrom\s+numpy\b|(^|[^\w.])(` + names + `)\.\w`).MatchString(code)
}
