package table

import "testing"

func TestColumnsAlignByDisplayWidth(t *testing.T) {
	got := Table{{"bot", "wins", "notes"}, {"王小明", "1", ""}, {"e\u0301", "2", "a\tb"}, {"👩‍💻", "3", "\x1b"}}.Text()
	want := "" +
		"bot     wins  notes\n" +
		"王小明  1\n" +
		"e\u0301       2     a b\n" +
		"👩‍💻      3     \\x1b\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
