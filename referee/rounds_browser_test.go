package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func checkRounds(t *testing.T, b *tab) {
	dir := t.TempDir()
	const label = `<img src onerror>"& and a name that is much too long for a phone`
	if err := os.Rename(filepath.Join(dir, saveHostileBot(t, dir)), filepath.Join(dir, label+".sh")); err != nil {
		t.Fatal(err)
	}
	refereeIn(t, dir, "tournament", "--system", "knockout", "--seeding", "round-robin", "--out", "t", "--matches", "2", "--extra-pairs", "0",
		"--seed", "1", "--timeout", "30s", "wallbot", "randbot", label+".sh")
	refereeIn(t, dir, "report", "t", "--html", "site")
	b.do(chromedp.EmulateViewport(360, 700))
	b.open(dir+"/site/index.html", "")
	b.expect("#standings tbody tr", "1", "Champion")
	b.follow(`nav a[href="rounds.html"]`)
	b.expect(".bracket", "Semi-finals", "bye", label, "Final")
	b.expect(".tables", label, "advances")
	b.checkFits()
	b.follow("a.tie")
	b.expect("#count", "1 to 2 of 2")
	b.expect("#rows", "#6", "#7", label)
	b.checkFits()

	b.open(dir+"/site/rounds/1.html", "")
	b.follow(`a[rel="next"]`)
	b.expect("#ties", "bye", "2 – 0", label)
	b.checkFits()
	b.follow("#ties tr:last-child td:last-child a")
	b.expect("#ties tbody tr:last-child", "Semi-finals", "lost")
	b.checkFits()
}
