package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// contestTab is a browser on a contest's site. $REFEREE_SCREENSHOTS names a folder for a picture of each page.
type contestTab struct {
	*tab
	site string
}

func (b contestTab) visit(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + path))
}

func (b contestTab) fill(selector, value string) {
	b.t.Helper()
	evaluate[string](b.tab, fmt.Sprintf("document.querySelector(%q).value = %q", selector, value))
}

// await waits for text, with no reload.
func (b contestTab) await(selector, text string) {
	b.t.Helper()
	eventually(b.t, selector+" shows "+text, func() bool { return strings.Contains(b.text(selector), text) })
}

// look checks a page on a phone.
func (b contestTab) look(name string, parts ...string) {
	b.t.Helper()
	b.expect("body", parts...)
	b.checkFits()
	if dir := os.Getenv("REFEREE_SCREENSHOTS"); dir != "" {
		for _, width := range []int64{1200, 390} {
			b.do(chromedp.EmulateViewport(width, 800))
			picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d.png", name, width)), picture, 0o666)
			}
			if err != nil {
				b.t.Fatal(err)
			}
		}
	}
}

func TestAContestInABrowser(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	needs(t, "python3")
	s := newContest(t, "team_size = 2\ndeadline = 2099-05-01T23:59:00Z\nabout = '**Good luck** "+markup+"'").serve()
	b := contestTab{openTab(t), s.url}
	b.do(chromedp.EmulateViewport(390, 800))
	link := regexp.MustCompile(`/welcome/\w+`)

	b.visit("/standings")
	b.look("empty", "No bot is on the ladder")
	b.visit(link.FindString(s.links))
	b.look("welcome", "Ann Realname")
	b.fill("[name=password]", "her password")
	b.fill("[name=name]", markup)
	b.follow("main button")
	b.look("submit", "This starter already plays")
	b.follow("#send")
	b.await("#outcome", "passed its trial")
	b.look("submission", markup)
	b.follow("#watch")
	b.look("replay", markup+" v1", "randbot")

	b.visit("/submit")
	b.choose("language", "shell")
	b.fill("#code", "echo '"+markup+"' >&2; exit 1")
	b.follow("#send")
	b.await("#outcome", "failed")
	b.look("failed", "the earlier version carries on", markup)
	b.visit("/submit")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[type=file]"), []string{filepath.Join(s.dir, saveFile(t, s.dir, "up.sh", steadyBot("", "UP")))}))
	b.follow("#send")
	b.await("#outcome", "passed its trial")
	b.visit("/account")
	b.follow("#tokens .primary")
	b.look("account", "REFEREE_TOKEN="+evaluate[string](b.tab, `document.getElementById("secret").value`))
	b.follow("[action='/signout'] button")

	b.visit(link.FindString(contentOf(s.stdout)))
	b.fill("[name=password]", "their password")
	b.follow("main button")
	b.fill("#references [name=name]", "Wall")
	b.fill("[name=command]", "wallbot")
	b.follow("#references button")
	b.fill("[name=text]", "Hello "+markup)
	b.follow("#announce button")
	eventually(t, "the ladder plays", func() bool { return s.played("ladder") > 2 })
	b.follow("[value=pause]")
	b.look("admin", "paused", "Hello "+markup)
	b.visit("/admin/people")
	b.fill("#add [name=id]", "dee")
	b.follow("#add button")
	b.look("people", "dee", "Ann Realname", "one-time link")
	b.follow("#roster a")
	b.follow("#reissue")
	b.look("person", "one-time link")
	b.follow("#edit a")
	b.fill("#until", "2099-06-01T12:00")
	b.follow("[value=extend]")
	b.look("adminteam", "Extended to", "12:00", "Version 3")
	b.visit("/admin/audit")
	b.look("audit", "extended the deadline", "paused play")
	b.visit("/account")
	b.follow("[action='/signout'] button")

	b.visit("/submissions/1")
	b.look("signin", "Password")
	b.fill("[name=id]", "ann")
	b.fill("[name=password]", "her password")
	b.follow("main button")
	b.follow("#activate")
	b.look("submissions", "active", "inactive", "failed")
	b.visit("/challenges")
	b.follow("main .primary")
	b.look("challenges", "Waiting", "paused")
	b.visit("/team")
	b.follow("#members .primary")
	b.look("ownteam", "Send this to")
	b.visit("/")
	b.look("home", "Good luck", "Hello "+markup, "Jun", "2099", "barrier")
	b.visit("/standings")
	b.look("standings", markup, "Wall", "reference")
	b.follow("tr.own a")
	b.look("team", "Rating over time", "Against each opponent")
	b.visit("/matches")
	b.fill("[name=team]", "1")
	b.fill("[name=result]", "lost")
	b.follow(".filters button")
	b.look("matches", markup+" v3 lost")

	for _, request := range b.takeRequests() {
		if !strings.HasPrefix(request, s.url+"/") {
			t.Error("requested", request)
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, problem := range b.problems {
		if !strings.Contains(problem, "ERR_ABORTED") { // a page was left while it was refreshing itself
			t.Error(problem)
		}
	}
}
