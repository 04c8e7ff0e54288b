package main

import (
	"path/filepath"
	"testing"
)

func TestFeedbackInABrowser(t *testing.T) {
	b := openTab(t)
	dir := t.TempDir()
	const hostile = "<img src=x onerror=alert(1)>"
	saveFile(t, dir, "suite.toml", "[[case]]\nname = '"+hostile+"'\nbots = ['.', 'wallbot']\npoints = 5\n")
	saveFile(t, dir, "book.csv", "ID,Name,Mark\njo,"+hostile+",\n")
	saveFile(t, dir, "jo.sh", "printf 'I AM jo\\n\\nOK\\n\\n'; echo '"+hostile+"' >&2; sed '/BOARD/q' >/dev/null")
	refereeIn(t, dir, "grade", "suite.toml", "jo.sh", "--gradebook", "book.csv", "--no-sandbox", "--timeout", "0")
	b.run("feedback", func(t *testing.T) {
		pages, _ := filepath.Glob(dir + "/marks/feedback/*/feedback.html")
		b.open(pages[0], "")
		b.expect("body", "Feedback for "+hostile, "Mark: 0 out of 5", "its stderr ends:\n  "+hostile, "referee run ")
		b.follow("summary a")
		b.expect("header", "wallbot wins")
	})
	b.run("site", func(t *testing.T) {
		b.open(dir+"/marks/site/index.html", "")
		b.expect("#standings", hostile, "won 0 of 1")
		b.follow("#standings a")
		b.expect("header", "wallbot wins")
	})
}
