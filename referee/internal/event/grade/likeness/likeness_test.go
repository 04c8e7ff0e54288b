package likeness

import "testing"

func TestWhatCountsAsTheSame(t *testing.T) {
	const (
		python = "print('I AM jane')\ndef best(moves):\n    return max(moves, key=score)  # greedy\n"
		cpp    = "int depth = 3; // deep\nint main() { return search(depth, \"//\"); }"
	)
	given := Starters{}
	for _, c := range []struct {
		file, a, b          string
		sameText, sameShape bool
	}{
		{"a.py", python, "\"\"\"Mine.\"\"\"\r\nprint(\"I AM rick\")\r\n\r\ndef best( moves ):\r\n\treturn max(moves,key=score)", true, true},
		{"a.py", python, "print('I AM rick')\ndef pick(options):\n    return max(options, key=value)", false, true},
		{"a.py", python, "print('I AM jane')\ndef best(moves):\n    return min(moves, key=score)", false, false},
		{"a.py", python, "print('I AM jane')\ndef best(moves):\n    return max(score, key=moves)", false, false},
		{"a.py", "BOT_NAME = 'a'\nx = 7 // 2", "BOT_NAME = 'b'\nx = 7 // 2", true, true},
		{"a.py", "x = 7 // 2", "x = 7 // 3", false, false},
		{"a.cpp", cpp, "/* mine */ int d=3;\nint main()\n{\n  return look(d, \"//\");\n}", false, true},
		{"a.cpp", cpp, "int depth = 4;\nint main() { return search(depth, \"//\"); }", false, false},
	} {
		a, b := given.Print(Files{c.file: c.a}), given.Print(Files{"other-" + c.file: c.b})
		if a.Text == b.Text != c.sameText || a.Shape == b.Shape != c.sameShape {
			t.Errorf("%q and %q: %v, %v", c.a, c.b, a, b)
		}
	}
	if got := given.Print(Files{"empty.py": "# nothing"}); got != (Print{}) {
		t.Errorf("no source has the print %v", got)
	}
}

func TestAStarterIsKnownFileByFile(t *testing.T) {
	given := Starters{}
	given.Add(Files{"bot.py": "x = 1", "aid.py": "y = 2"})
	if !given.Print(Files{"mine.py": "x=1 # mine"}).IsStarter || given.Print(Files{"bot.py": "z = 1"}).IsStarter {
		t.Error("only comments and spacing may differ from a starter")
	}
	if given.Print(Files{"bot.py": "x = 3", "aid.py": "y = 2"}).Shape != given.Print(Files{"bot.py": "x = 3"}).Shape {
		t.Error("a starter's file hides a copy")
	}
}
