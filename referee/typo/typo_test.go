package typo

import (
	"strings"
	"testing"
)

func TestUnknown(t *testing.T) {
	known := []string{"tron", "maze", "spaceships"}
	for name, want := range map[string]string{"torn": `mean "tron"`, "MAZE": `mean "maze"`, "space": `mean "spaceships"`, "chess": "choose from tron, maze, spaceships"} {
		if err := Unknown("game", name, known); !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
