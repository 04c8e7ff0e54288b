package suite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func loadCourse(t *testing.T, content string) (*Course, error) {
	dir := t.TempDir()
	for name, content := range map[string]string{"s.toml": content, "own.txt": "#####\n#1 2#\n#####\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return LoadCourse(filepath.Join(dir, "s.toml"), Options{Grading: true, Seeds: &Seeds{Shown: 5, Withheld: 6}})
}

func TestAMarkingScheme(t *testing.T) {
	course, err := loadCourse(t, `
		bots = [".", "randbot"]
		matches = 7
		points = 10
		timeout = "1s"
		[[case]]
		[[case]]
		map = "own.txt"
		[[case]]
		map = "own.txt"
		withheld = false
		[tournament]
		system = "knockout"
		points = 5.5
		withheld = true
		[late]
		penalty = 0.1
		per_day = 0.25
		due = 2026-10-05T23:59:00-04:00`)
	if err != nil {
		t.Fatal(err)
	}
	for i, withheld := range []bool{false, true, false} {
		if c := course.Cases[i]; c.Withheld != withheld || (c.Plan.Seed == 6) != withheld {
			t.Errorf("case %d: withheld is %t, and the seed %d", i, c.Withheld, c.Plan.Seed)
		}
	}
	ranked, late := course.Tournament, course.Late
	if course.Points() != 35.5 || ranked.Shared.Has("matches") || ranked.Plan.Limits.Timeout != time.Second || ranked.Plan.Seed != 6 || !ranked.EndsInKnockout() {
		t.Errorf("%v points, and %+v", course.Points(), ranked)
	}
	if late.Share(0) != 0 || late.Share(2) != 0.6 || late.Share(9) != 1 || late.Due.UTC().Hour() != 3 {
		t.Errorf("%+v", late)
	}
}

func TestMistakesInAMarkingScheme(t *testing.T) {
	const oneCase = "[[case]]\nbots = ['.', 'randbot']\ngame = 'tank'\n"
	for content, want := range map[string]string{
		"[late]\npenalty = 10":              "s.toml:5:1: penalty: must be a share of the mark from 0 to 1",
		"[late]\nperday = 0.1":              `s.toml:5:1: unknown key "perday"; did you mean "per_day"?`,
		"[late]\ndue = 'Monday'":            "s.toml:5:1: due: must be a time with no quotes",
		"[[tournament]]":                    "in single brackets",
		"[tournament]\nsystem = 'swis'":     `s.toml:5:1: system: unknown value "swis"; did you mean "swiss"?`,
		"[tournament]\ntimeout = 'a while'": "s.toml:5:1: timeout:",
		"[tournament]\npoints = 1":          "s.toml:4:2: the tournament names no game",
	} {
		if _, err := loadCourse(t, oneCase+content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheBundledCoursesPoints(t *testing.T) {
	for name, want := range map[string][2]float64{"tron-course": {100, 20}, "tank-course": {300, 100}} {
		if course, err := LoadCourse(name, Options{}); err != nil || [2]float64{course.Points(), course.Tournament.Points} != want {
			t.Errorf("%s: %+v, %v", name, course, err)
		}
	}
}
