package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// saveSteadyBot writes a bot that runs some shell before each move, and always makes the same.
func saveSteadyBot(t *testing.T, name, before, move string) string {
	dir := t.TempDir()
	return filepath.Join(dir, saveFile(t, dir, name+".sh", `#!/bin/sh
message() { while read -r line || exit; [ -n "$line" ]; do :; done; }
message; printf 'I AM steady\n\n'
message; printf 'OK\n\n'
while message; do
	turn=$((turn + 1))
	{ `+before+`; } >&2
	printf 'MOVE `+move+`\n\n'
done
`))
}

// troubledPage is a match of Bet in which two bots write 20 lines a turn. The first has
// played its only card in turn 1 of each round of 13, so that all its other moves are illegal.
func troubledPage(t *testing.T) string {
	const chatter = `seq -f "turn $turn line %g" 20; echo "@mark $((turn % 10)) 2 #00ff00 aim here"; echo "@plot hope $((turn * 3))"`
	stuck, chatty := saveSteadyBot(t, "stuck", chatter, "2"), saveSteadyBot(t, "chatty", chatter, `'$(((turn - 1) % 13 + 2))'`)
	return replayPage(t, "--game", "bet", stuck, chatty, "randbot")
}

func (b *tab) holds(what, script string) {
	b.t.Helper()
	if !evaluate[bool](b, script) {
		b.t.Error("it is not so that", what)
	}
}

// resize returns once the page has been told.
func (b *tab) resize(width, height int64) {
	b.do(chromedp.EmulateViewport(width, height))
	evaluate[bool](b, `dispatchEvent(new Event("resize"))`)
}

// inView reports whether the middle of an element's first line is what a person sees there.
func inView(selector string) string {
	return fmt.Sprintf(`{
		const e = document.querySelector(%q), box = e.getBoundingClientRect();
		e.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 8))
	}`, selector)
}

// pixels counts those of the board that have a colour.
func (b *tab) pixels(red, green, blue int) int {
	return evaluate[int](b, fmt.Sprintf(`{
		const board = document.getElementById("board"), copy = new OffscreenCanvas(board.width, board.height).getContext("2d");
		copy.drawImage(board, 0, 0);
		copy.getImageData(0, 0, board.width, board.height).data.filter((v, i, all) => i %% 4 === 0 && v === %d && all[i + 1] === %d && all[i + 2] === %d).length
	}`, red, green, blue))
}

func checkTroubledMatch(t *testing.T, b *tab) {
	dir := troubledPage(t)
	for name, check := range map[string]func(*testing.T, *tab){"faults": checkFaults, "log": checkLog, "sketches": checkSketches, "phones": checkPhones} {
		b.run(name, func(t *testing.T) {
			b.do(chromedp.EmulateViewport(1200, 700))
			refereeIn(t, dir, "replay", "m.jsonl", "--html", name+".html") // a page of its own, so that it is loaded afresh
			b.open(dir+"/"+name+".html", "turn=40")
			check(t, b)
		})
	}
	b.run("limits", func(t *testing.T) { checkOwnLimits(t, b, dir) })
	b.do(chromedp.EmulateReset())
}

func checkFaults(_ *testing.T, b *tab) {
	b.expect("#tally", "60")
	for _, width := range []int64{360, 1200} {
		b.resize(width, 700)
		b.holds("the marks are apart, and count every fault", `{
			const marks = [...document.querySelectorAll(".mark")], boxes = marks.map((mark) => mark.getBoundingClientRect());
			boxes.every((box, i) => i === 0 || box.left >= boxes[i - 1].right) && marks.reduce((sum, mark) => sum + (Number(mark.innerText) || 1), 0) === 60
		}`)
	}
	for _, turn := range []string{"Turn 2 ", "Turn 3 "} {
		b.do(chromedp.Click(chromedp.CSS(".mark")))
		b.expect("#turn", turn)
	}
	b.do(chromedp.Click(chromedp.CSS("#incidents button:nth-child(12)")), chromedp.Click(chromedp.CSS(".player:nth-child(2)")), chromedp.Click(chromedp.CSS("#fault")))
	b.expect("#turn", "Turn 15 ")
	b.expect("#caption", "stuck, illegal")
	b.holds("the fault is in view, though another bot is singled out", inView(".incident:not(.earlier)"))
	b.holds("its row of the list is in view", inView("#incidents [aria-current]"))
	b.expect("#filter", "1,365 lines of other bots hidden")
	b.do(chromedp.Click(chromedp.CSS("#unfilter")), chromedp.Click(chromedp.CSS("#fault")))
	b.holds("the fault is in view, after its turn's stderr", inView(".incident:not(.earlier)"))
}

func checkLog(_ *testing.T, b *tab) {
	b.expect("#more", "1,374 earlier lines")
	evaluate[int](b, `document.getElementById("log").scrollTop = 500`)
	b.resize(1100, 650)
	b.holds("a resize leaves the log where it was", `document.getElementById("log").scrollTop === 500`)
	evaluate[chromedp.Void](b, `for (const more = document.getElementById("more"); !more.hidden; ) more.click()`)
	b.expect("#lines .note", "turn 1 line 1")
	b.holds("every line is there once", `document.querySelectorAll(".note").length === 40 * 42 + 36`)
}

func checkSketches(t *testing.T, b *tab) {
	b.expect("#plots", "hope", "120", "195")
	b.expect("#lines", "@mark 0 2 aim here")
	marked := b.pixels(0, 255, 0)
	if b.do(chromedp.KeyEvent(kb.Home)); marked == 0 || b.pixels(0, 255, 0) > 0 {
		t.Errorf("the mark has %d pixels in its turn, and %d before", marked, b.pixels(0, 255, 0))
	}
}

func checkPhones(t *testing.T, b *tab) {
	for _, size := range [][2]int64{{360, 640}, {390, 844}, {667, 375}, {932, 430}} {
		b.resize(size[0], size[1])
		b.checkFits()
		b.holds(fmt.Sprint("the board and the controls are in view and hold still at ", size), `{
			const boxes = () => [...document.querySelectorAll("#board, #scrubber, .controls button, #speed")].map((e) => e.getBoundingClientRect());
			const places = new Set();
			document.getElementById("first").click();
			for (let turn = 0; turn < 4; turn++) {
				places.add(JSON.stringify(boxes()));
				document.getElementById(turn < 2 ? "next" : "last").click();
			}
			places.size === 1 && boxes().every((box) => box.top >= 0 && box.bottom <= innerHeight)
		}`)
	}
	if verdict := b.text("#verdict"); !strings.Contains(verdict, "(") || !strings.Contains(verdict, "stuck ") {
		t.Errorf("%q lacks the scores", verdict)
	}
}

func checkOwnLimits(t *testing.T, b *tab, dir string) {
	m := firstMatch(t, dir+"/m.jsonl")
	own := m.Spec.LimitsOf(1)
	own.Timeout = time.Microsecond
	m.Spec.Seats[1].Limits, m.Players[1].Limits = &own, &own
	line, err := m.Encode()
	if err != nil {
		t.Fatal(err)
	}
	refereeIn(t, dir, "replay", saveFile(t, dir, "odds.jsonl", string(line)), "--html", "odds.html")
	b.open(dir+"/odds.html", "turn=5")
	b.expect("#times", "0.001 ms for chatty, 30 s for stuck and randbot")
	b.holds("each meter is against its own limit", `[...document.querySelectorAll(".meter span")].map((e) => e.style.width === "100%").join() === "false,true,false"`)
}

func checkCollision(t *testing.T, b *tab) {
	ram := saveSteadyBot(t, "ram", ":", "FORWARD")
	dir := replayPage(t, "--game", "tank", "--set", "start=8 8 12 8 2 0", "--set", "bullets=11 6 DOWN", "a="+ram, "b="+ram)
	b.open(dir+"/m.html", "")
	winner, loser := b.pixels(0xf2, 0x55, 0x55), b.pixels(0xf5, 0xb0, 0x14)
	b.do(chromedp.Click(chromedp.CSS(".mark.death")))
	b.expect("#incidents", "b, out: the tanks collided")
	if red, yellow := b.pixels(0xf2, 0x55, 0x55), b.pixels(0xf5, 0xb0, 0x14); red <= winner/2 || yellow <= loser/4 {
		t.Errorf("the winner has %d pixels of %d, and the loser %d of %d", red, winner, yellow, loser)
	}
}

func checkCuts(t *testing.T, b *tab) {
	dir := t.TempDir()
	chatty := saveSteadyBot(t, "chatty", "seq 1000 1100", `'$(((turn - 1) % 13 + 2))'`)
	refereeIn(t, dir, "tournament", "--game", "bet", "--out", "t", "--matches", "1", "--keep-seats", "--seed", "1", "--timeout", "30s", chatty, "a=randbot", "b=randbot")
	refereeIn(t, dir, "replay", "t", "--html", "m.html")
	b.open(dir+"/m.html", "turn=30")
	b.expect("#cuts", "lacks stderr of this turn from chatty")
	b.expect("#lines", "bytes left out, from turns")
}
