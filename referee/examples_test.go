package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheManualsGamesAreSoundAndRank(t *testing.T) {
	if testing.Short() {
		t.Skip("each check takes seconds")
	}
	needs(t, "python3")
	for _, name := range []string{"reversi.py", "tricks.py", "lowest.py", "chess_game.py"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if name == "chess_game.py" && os.Getenv("CI") == "" && exec.Command("python3", "-c", "import chess").Run() != nil {
				t.Skip("python-chess is not installed")
			}
			path, _ := filepath.Abs("../docs/examples/" + name)
			dir := t.TempDir()
			if out := shellIn(t, dir, 0, "referee check --game "+path); strings.Count(out, "ok  ") != 7 {
				t.Errorf("not every step is ok:\n%s", out)
			}
			shellIn(t, dir, 0, "referee tournament --matches 1 --timeout 30 --out t a=randbot b=randbot c=randbot --game "+path)
			shellIn(t, dir, 0, "referee report t --html site && referee replay t --verify --game "+path)
		})
	}
}
