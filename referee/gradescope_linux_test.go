package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

func TestTheAutograderInItsContainer(t *testing.T) {
	if testing.Short() || runtime.GOARCH != "amd64" {
		t.Skip("it zips the referee, which must be for amd64")
	}
	needs(t, "bwrap", "unzip")
	course := newCourse(t)
	shellIn(t, course, 0, "echo > grades.csv && referee grade suite.toml --autograder autograder.zip")
	// Anybody may enter and write in this root, so only the autograder keeps the bot out.
	root, err := os.MkdirTemp("/tmp", "autograder-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(root)
	pries := fmt.Sprintf("cat %s/source/suite/suite.toml; echo forged >%[1]s/results/forged", root)
	saveFiles(t, root, files{
		"submission/hw/bot.toml": fmt.Sprintf("build = '(%s) >seen 2>&1; true'", pries),
		"submission/hw/bot.sh":   fmt.Sprintf("(cat seen; %s) >&2\n", pries) + strings.Replace(walker("Jo", "DOWN"), "|| printf", "|| exit 3 || printf", 1),
		"tools/apt-get":          "#!/bin/sh\n", "broken/bwrap": "#!/bin/sh\necho No permissions to create a namespace >&2; exit 1\n",
		"submission_metadata.json": `{"created_at": "2026-10-05T12:00:01.000000-07:00", "assignment": {"due_date": "2026-10-05T12:00:00.000000-07:00"}}`,
	})
	shellIn(t, root, 0, "unzip -q "+course+"/autograder.zip -d source && ! test -e source/suite/grades.csv && mkdir results && chmod -R a+rwx . && PATH=$PWD/tools:$PATH source/setup.sh")

	type results struct {
		Score float64
		Tests []struct{ Name, Status, Output, Visibility string }
	}
	run := func(t *testing.T, path string) (r results) {
		shellIn(t, root, 0, "PATH="+path+":/usr/bin:/bin source/run_autograder "+root)
		if err := json.Unmarshal([]byte(contentOf(root+"/results/results.json")), &r); err != nil || len(r.Tests) != 2 {
			t.Fatal(r, err)
		}
		return r
	}
	for name, path := range map[string]string{"with bubblewrap": root + "/tools", "without": root + "/broken"} {
		t.Run(name, func(t *testing.T) {
			if name == "without" && os.Geteuid() != 0 {
				shellIn(t, root, 2, "PATH="+path+":$PATH source/run_autograder "+root) // and never runs the bot unprotected
				return
			}
			r := run(t, path)
			open, secret := r.Tests[0], r.Tests[1]
			if r.Score != 0 || open.Status != "failed" || strings.Count(open.Output, "suite.toml: ") != 2 || strings.Contains(open.Output, "min_win_rate") ||
				contentOf(root+"/results/forged") != "" || secret.Visibility != "after_published" || strings.Contains(secret.Output, "was here") {
				t.Errorf("%+v", r)
			}
			shellIn(t, root, 0, "mv submission prying")
			defer shellIn(t, root, 0, "rm -r submission && mv prying submission")
			saveFiles(t, root, files{"submission/bot.sh": walker("Jo", "DOWN")})
			if r := run(t, path); r.Score != 6 || r.Tests[0].Status != "passed" {
				t.Errorf("a second late, 8 points became %+v", r)
			}
		})
	}
}
