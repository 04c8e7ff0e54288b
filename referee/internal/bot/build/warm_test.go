package build

import (
	"archive/zip"
	"bytes"
	"path/filepath"
	"testing"
)

func jarOf(t *testing.T, class string) string {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	file, err := archive.Create("a/Bot.class")
	if err == nil {
		_, err = file.Write([]byte(class))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return jar.String()
}

func TestOnlyAJavaBotThatCouldNotTellStartsWarm(t *testing.T) {
	needs(t, "java")
	scene(t, files{
		"plain.jar": jarOf(t, "java/util/List"), "timed.jar": jarOf(t, "java/lang/management/RuntimeMXBean"),
		"torn.jar": "PK", "classes/Bot.class": "",
	})
	for arg, want := range map[string]bool{
		"plain.jar": true, "java -Xmx64m -jar plain.jar -ea": true,
		"timed.jar": false, "torn.jar": false, "java -XX:+UseZGC -jar plain.jar": false, "java -cp classes Bot": false, "java -Xss1m": false,
	} {
		if got := mustResolve(t, Options{}, arg)[0].isPlainJava(); got != want {
			t.Errorf("%s: got %v", arg, got)
		}
	}
	t.Setenv("JAVA_TOOL_OPTIONS", "-Xint")
	if _, warm := mustResolve(t, Options{}, "plain.jar")[0].Server(false); warm {
		t.Error("it is warm with options from the environment")
	}
}

func TestAConfinedWrapperIsJudgedByItsOwnFilesAlone(t *testing.T) {
	needs(t, "python3")
	dir := scene(t, files{"mine/bot.py": "print()", "theirs/bot.py": "print()"})
	_, python, _ := findTool("", "python3")
	for script, want := range map[string]bool{"mine/bot.py": true, "theirs/bot.py": false} {
		w := &Wrapper{shown: []string{filepath.Join(dir, "mine")}}
		w.judge([]running{{dir, []string{"/bin/sh", "run.sh"}}, {dir, []string{python, script}}})
		if pipe, _ := (Bot{Wrapper: w}).Environment(false, false); pipe != want {
			t.Errorf("running %s, a pipe is %v", script, pipe)
		}
	}
}
