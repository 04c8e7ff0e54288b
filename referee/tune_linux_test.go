package main

import (
	"regexp"
	"syscall"
	"testing"
)

func TestATuningResumesOnAClusterAsItWouldHaveEnded(t *testing.T) {
	const tuning = "referee tune './bot.sh {size}' --param size=1:0:9 --param SHIFT=1:0:9 --json --timeout 0 --start-timeout 0 --max-matches 40 --seed 1"
	p := newPool(t, "--jetstream")
	saveFile(t, p.dir, "bot.sh", "#!/bin/sh\n[ $(($1 + ${SHIFT:?})) -gt 2 ] && exec randbot\nexec wallbot\n")
	first := launch(t, p.dir, tuning+" --out out")
	awaitLines(t, p.dir+"/out/tuning.json", 1)
	_, _ = first.Process.Signal(syscall.SIGKILL), first.Wait() // it may have finished
	p.worker()
	got, want := p.coordinate(tuning+" --out out").finish(0), launch(t, p.dir, tuning).finish(0)
	if got != want || regexp.MustCompile(`"faults":[1-9]|killed`).MatchString(got) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
