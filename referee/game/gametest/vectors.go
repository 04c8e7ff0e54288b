package gametest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"botmatch/referee/game"
)

// Vector is a whole match with the result that the game's original engine gave.
type Vector struct {
	Game   string            `json:"game"`
	Map    string            `json:"map"`
	Set    map[string]string `json:"set"`
	Moves  [][]string        `json:"moves"` // by seat
	Turns  int               `json:"turns"`
	Scores []float64         `json:"scores"`
	Stats  []map[string]any  `json:"stats"`
	Final  string            `json:"final"`
}

// Vectors reads the matches of one game from the module's testdata/vectors,
// or from the folder that REFEREE_VECTORS names, which may hold a larger set.
func Vectors(t testing.TB, name string) []Vector {
	t.Helper()
	dir := os.Getenv("REFEREE_VECTORS")
	if dir == "" {
		dir = filepath.Join(moduleRoot(t), "testdata", "vectors")
	}
	data, err := os.ReadFile(filepath.Join(dir, name+".jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var vectors []Vector
	for line := range bytes.Lines(data) {
		var v Vector
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatalf("%s vector %d: %v", name, len(vectors)+1, err)
		}
		vectors = append(vectors, v)
	}
	if len(vectors) == 0 {
		t.Fatalf("no %s vectors in %s", name, dir)
	}
	return vectors
}

func moduleRoot(t testing.TB) string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the working folder")
	return ""
}

// CheckVectors plays all of a game's [Vectors] through its rules.
func CheckVectors(t *testing.T, g *game.Game) {
	t.Helper()
	vectors := Vectors(t, g.Name)
	for i, v := range vectors {
		if err := v.play(g); err != nil {
			t.Errorf("vector %d: %v", i+1, err)
		}
	}
	t.Logf("%d vectors", len(vectors))
}

func (v Vector) play(g *game.Game) error {
	setup := game.Setup{Players: len(v.Moves), Options: v.Set}
	if v.Map != "" {
		setup.Map = game.Map{Name: "vector", Text: v.Map}
	}
	state, err := g.Start(setup)
	if err != nil {
		return err
	}
	asked := make([]int, len(v.Moves))
	for seat, ok := state.Next(); ok; seat, ok = state.Next() {
		if asked[seat] == len(v.Moves[seat]) {
			return fmt.Errorf("seat %d is asked for more than its %d moves", seat, asked[seat])
		}
		if refusal, ok := errors.AsType[*game.MoveError](state.Play(v.Moves[seat][asked[seat]])); ok {
			if !refusal.Illegal || g.OnIllegal == "" {
				return fmt.Errorf("turn %d, seat %d: %w", state.Turn(), seat, refusal)
			}
			state.PlayDefault("made an illegal move")
		}
		asked[seat]++
	}
	for seat, moves := range v.Moves {
		if asked[seat] != len(moves) {
			return fmt.Errorf("seat %d is asked for %d of its %d moves", seat, asked[seat], len(moves))
		}
	}
	return v.Compare(state.Outcome())
}

// Compare reports the first field of the vector that the outcome does not match.
func (v Vector) Compare(got game.Outcome) error {
	if got.Turns != v.Turns {
		return fmt.Errorf("%d turns, want %d", got.Turns, v.Turns)
	}
	for seat, want := range v.Scores {
		if !(math.Abs(got.Scores[seat]-want) <= 1e-9) {
			return fmt.Errorf("scores %v, want %v", got.Scores, v.Scores)
		}
	}
	for seat, stats := range v.Stats {
		for key, want := range stats {
			if seat >= len(got.Stats) || fmt.Sprint(got.Stats[seat][key]) != fmt.Sprint(want) {
				return fmt.Errorf("stats %v, want %v", got.Stats, v.Stats)
			}
		}
	}
	if v.Final != "" && got.Final != v.Final {
		return fmt.Errorf("final board\n%s\nwant\n%s", got.Final, v.Final)
	}
	return nil
}
