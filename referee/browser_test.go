package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"botmatch/referee/game/all"
	"botmatch/referee/internal/show/report"
)

// tab is a page in headless Chromium. Any console message, dialog or failed request fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	requests []string
	problems []string
}

func openTab(t *testing.T) *tab {
	if testing.Short() {
		t.Skip("a browser is slow")
	}
	needs(t, "chromium")
	path, _ := exec.LookPath("chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1200, 800),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	b := &tab{t: t}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(b.hear))
	t.Cleanup(func() { closeTab(); stopBrowser(); stop() })
	b.ctx = ctx
	return b
}

func (b *tab) hear(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") {
			b.requests = append(b.requests, e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		b.problems = append(b.problems, fmt.Sprintf("%+v", e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled, *log.EventEntryAdded, *network.EventLoadingFailed, *page.EventJavascriptDialogOpening:
		b.problems = append(b.problems, fmt.Sprintf("%T %[1]v", e))
	}
}

// run makes a subtest, in which the tab must load files and nothing else.
func (b *tab) run(name string, test func(t *testing.T)) {
	parent := b.t
	parent.Run(name, func(t *testing.T) {
		b.t = t
		defer func() { b.t = parent }()
		test(t)
		for _, request := range b.takeRequests() {
			if !strings.HasPrefix(request, "file://") {
				t.Error("requested", request)
			}
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, problem := range b.problems {
			t.Error(problem)
		}
		b.problems = nil
	})
}

func (b *tab) takeRequests() (requests []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	requests, b.requests = b.requests, nil
	return requests
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) open(path, fragment string) {
	b.t.Helper()
	address := (&url.URL{Scheme: "file", Path: path, Fragment: fragment}).String()
	b.do(chromedp.Navigate(address))
	b.awaitPage(address)
}

// awaitPage is needed because chromedp takes the page before, if it rewrites its fragment just then, for the new one.
func (b *tab) awaitPage(address string) {
	b.t.Helper()
	script := fmt.Sprintf(`location.pathname === new URL(%q).pathname && document.readyState === "complete"`, address)
	waitUntil(b.t, address+" has loaded", func() bool {
		loaded, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](script)) // which fails between two pages
		return loaded
	})
}

func (b *tab) follow(link string) {
	b.t.Helper()
	address := evaluate[string](b, fmt.Sprintf(`document.querySelector(%q).closest("a")?.href ?? ""`, link))
	if _, err := chromedp.RunResponse(b.ctx, chromedp.Click(chromedp.CSS(link))); err != nil {
		b.t.Fatal(err)
	}
	if strings.HasPrefix(address, "file:") {
		b.awaitPage(address)
	}
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

func (b *tab) expect(selector string, parts ...string) {
	b.t.Helper()
	got := b.text(selector)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			b.t.Errorf("%s shows %q, want %q in it", selector, got, part)
		}
	}
	if evaluate[int](b, "document.images.length") > 0 {
		b.t.Error("a stranger's text became markup")
	}
}

func (b *tab) choose(id, value string) {
	evaluate[bool](b, fmt.Sprintf(`{ const s = document.getElementById(%q); s.value = %q; s.dispatchEvent(new Event("change")) }`, id, value))
}

func (b *tab) board() string {
	return evaluate[string](b, `document.getElementById("board").toDataURL()`)
}

func refereeIn(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("referee", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s%v", out, err)
	}
}

// replayPage plays a match, and returns the folder of its m.jsonl and m.html.
func replayPage(t *testing.T, args ...string) string {
	dir := t.TempDir()
	runMatches(t, dir, append([]string{"--record", "m.jsonl", "--seed", "1", "--timeout", "30s"}, args...)...)
	refereeIn(t, dir, "replay", "m.jsonl", "--html", "m.html")
	return dir
}

func TestPagesInABrowser(t *testing.T) {
	b := openTab(t)
	for name, bots := range everyGame() {
		b.run(name, func(t *testing.T) { checkReplay(t, b, name, bots) })
	}
	b.run("controls", func(t *testing.T) { checkControls(t, b) })
	b.run("troubled", func(t *testing.T) { checkTroubledMatch(t, b) })
	b.run("collision", func(t *testing.T) { checkCollision(t, b) })
	b.run("cuts", func(t *testing.T) { checkCuts(t, b) })
	b.run("largest maze", func(t *testing.T) { checkLargestMaze(t, b) })
	b.run("own game", func(t *testing.T) { checkOwnGame(t, b) })
	b.run("site", func(t *testing.T) { checkSite(t, b) })
	b.run("rounds", func(t *testing.T) { checkRounds(t, b) })
}

func checkReplay(t *testing.T, b *tab, name string, bots []string) {
	shorter := map[string][]string{"maze": {"--set", "loops=60"}, "spaceships": {"--set", "turns=60"}}
	dir := replayPage(t, slices.Concat([]string{"--game", name}, shorter[name], bots)...)
	m := firstMatch(t, dir+"/m.jsonl")
	g, _ := all.Find(name)
	b.open(dir+"/m.html", "")
	b.expect("#turn", fmt.Sprint("Turn 0 of ", m.Turns))
	b.holds("there is a legend", `document.querySelectorAll("#legend li").length > 0`)
	opening := b.board()
	evaluate[chromedp.Void](b, fmt.Sprintf(`for (let i = 0; i < %d; i++) document.getElementById("next").click()`, m.Turns))
	b.expect("#turn", fmt.Sprintf("Turn %d of %[1]d", m.Turns))
	b.expect("#caption", report.Verdict(g, &m.Result))
	if b.board() == opening {
		t.Error("the last board looks like the first")
	}
	if b.do(chromedp.KeyEvent(kb.Home)); b.board() != opening {
		t.Error("going back does not give the first board")
	}
	if requests := b.takeRequests(); len(requests) != 1 {
		t.Errorf("want only the page to be loaded, got %q", requests)
	}
}

func checkControls(t *testing.T, b *tab) {
	bots := t.TempDir()
	dir := replayPage(t, filepath.Join(bots, saveHostileBot(t, bots)), "wallbot")
	b.open(dir+"/m.html", "turn=3")
	b.expect("#turn", "Turn 3 of 7")
	b.expect("#players", hostileName, "DOWN")
	b.expect(".note:not(.earlier)", hostileStderr)
	b.expect("#times", "the limit of 30 s")
	b.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft))
	b.expect("#log", "Nothing yet")
	b.do(chromedp.Click(chromedp.CSS(".mark")))
	b.expect(".incident", "hostile, killed (exit): exited with status 3")
	b.do(chromedp.KeyEvent(kb.Home+"+++ "), chromedp.Poll[chromedp.Void](`location.hash === "#turn=7"`))
	b.expect("#players", "won", "lost")

	light := b.board()
	if b.do(chromedp.Click(chromedp.CSS("#theme"))); b.board() == light {
		t.Error("the board ignores the theme")
	}
	b.do(chromedp.EmulateViewport(360, 700))
	b.checkFits()
	b.do(chromedp.EmulateReset())
}

func checkOwnGame(t *testing.T, b *tab) {
	needs(t, "python3")
	faulty, _ := filepath.Abs("../testdata/games/faulty.py")
	b.open(replayPage(t, "--game", faulty, "--set", "fault=markup", "randbot", "randbot")+"/m.html", "turn=1")
	for _, selector := range []string{"h1", "#verdict", "#caption", "#legend"} {
		b.expect(selector, "<img src onerror>")
	}
	b.expect("#values", "Score")
	b.open(replayPage(t, "--game", faulty, "randbot", "randbot")+"/m.html", "turn=1")
	b.expect("#view", "2 sees:\nSECRET of 2 <img src onerror>")
}

func (b *tab) checkFits() {
	b.t.Helper()
	if excess := evaluate[int](b, "document.documentElement.scrollWidth - innerWidth"); excess > 0 {
		b.t.Errorf("the page is %d pixels too wide for a phone", excess)
	}
}

func checkLargestMaze(t *testing.T, b *tab) {
	dir := replayPage(t, append([]string{"--game", "maze", "--set", "size=xxl", "--set", "coins=200", "--io", "pipe"}, slices.Repeat([]string{"randbot"}, 26)...)...)
	if info, err := os.Stat(dir + "/m.html"); err != nil || info.Size() > 5e6 {
		t.Fatalf("want a page under 5 MB, got %+v, %v", info, err)
	}
	b.open(dir+"/m.html", "turn=1000")
	b.do(chromedp.KeyEvent(kb.ArrowLeft))
	b.expect("#turn", "Turn 999 of 1000")
	// Going back is the slow way. Reading a pixel waits for the drawing.
	t.Logf("a seek takes %.0f ms", evaluate[float64](b, `{
		const start = performance.now();
		for (let i = 0; i < 10; i++) {
			document.getElementById("back").click();
			document.createElement("canvas").getContext("2d").drawImage(document.getElementById("board"), 0, 0);
		}
		document.getElementById("board").getContext("2d").getImageData(0, 0, 1, 1);
		(performance.now() - start) / 10
	}`))
}

func checkSite(t *testing.T, b *tab) {
	dir := t.TempDir()
	const label = `<img src onerror>"&`
	if err := os.Rename(filepath.Join(dir, saveHostileBot(t, dir)), filepath.Join(dir, label+".sh")); err != nil {
		t.Fatal(err)
	}
	refereeIn(t, dir, "tournament", "--out", "t", "--matches", "36", "--seed", "1", "--timeout", "30s", "wallbot", "randbot", label+".sh")
	refereeIn(t, dir, "report", "t", "--html", "my site", "--per-bot", "back")
	b.do(chromedp.EmulateViewport(360, 700))
	b.open(dir+"/my site/index.html", "")
	b.expect("#standings tbody tr", "1", "wallbot")
	b.expect("#standings tbody tr:last-child", label)
	b.checkFits()
	b.follow("#standings tbody tr:last-child a")
	b.expect("main", hostileName, "exited with status 3")
	b.checkFits()
	b.follow("#faults a")
	b.expect("#log", "killed (exit)")
	b.follow("nav a")
	b.follow("#cross tbody tr:nth-child(2) td a")
	b.expect("#count", "1 to 36 of 36")
	b.checkFits()

	b.choose("against", "")
	b.expect("#count", "1 to 72 of 72")
	b.choose("bot", "")
	b.do(chromedp.Click(chromedp.CSS("#next")))
	b.expect("#count", "101 to 108 of 108")
	b.open(dir+"/my site/bots/wallbot.html", "")
	losses := b.text(".figures div:nth-child(5) dd")
	b.follow(`a[href$="result=lost"]`)
	if rows := evaluate[int](b, `document.querySelectorAll("#rows tr").length`); strconv.Itoa(rows) != losses || rows == 0 {
		t.Errorf("the filter finds %d losses of %s", rows, losses)
	}
	verdict := b.text("#rows td:last-child")
	b.follow("#rows a")
	b.expect("#verdict", verdict, "randbot wins")

	b.open(dir+"/back/wallbot/index.html", "")
	b.follow(".matches a")
	b.expect("#verdict", "randbot wins")
}
