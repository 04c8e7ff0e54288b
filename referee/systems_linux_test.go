package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"botmatch/referee/internal/play/record"
)

const twoStages = patientTournament + "a=randbot b=randbot c=wallbot d=wallbot e=wallbot --system knockout --seeding swiss --double --matches 4 --seed 1"

func TestASystemResumesExactly(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	log := filepath.Join(dir, "out", record.LogName)
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL, syscall.SIGINT} {
		r := launch(t, dir, twoStages+" --jobs 3 --out out")
		awaitLines(t, log, min(56, strings.Count(contentOf(log), "\n")+9))
		_, _ = r.Process.Signal(signal), r.Wait() // it may have finished
	}
	sameAsUnbroken(t, dir, twoStages+" --jobs 1", launch(t, dir, twoStages+" --out out").finish(0))
}

func TestASystemPlaysOnACluster(t *testing.T) {
	p := newPool(t, "--jetstream")
	p.worker()
	p.worker()
	sameAsUnbroken(t, p.dir, twoStages, p.coordinate(twoStages+" --out out").finish(0))
}
