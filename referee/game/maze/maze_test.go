package maze

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"botmatch/referee/game"
	"botmatch/referee/game/gametest"
)

func picture(rows string) string { return strings.TrimSpace(strings.ReplaceAll(rows, "\t", "")) }

func startOn(t testing.TB, players int, seed uint64, rows string, options game.Options) game.State {
	t.Helper()
	return gametest.Start(t, Game, game.Setup{Players: players, Seed: seed, Map: game.Map{Name: "board", Text: picture(rows)}, Options: options})
}

func play(t testing.TB, s game.State, moves string) {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		if err := s.Play(move); err != nil {
			t.Fatal(err)
		}
	}
}

// safeMove is the first direction from start on that the asked bot survives, or start if there is none.
func safeMove(s *state, start game.Direction) game.Direction {
	for i := range game.Directions {
		if d := (start + i) % game.Directions; Safe(s.view[s.runners[s.next].cell+s.offset(d)]) {
			return d
		}
	}
	return start
}

func TestSharedChecks(t *testing.T) {
	for _, players := range []int{1, 2, 26} {
		setup := game.Setup{Players: players, Options: game.Options{"kind": "doors", "loops": "30"}}
		gametest.Check(t, Game, setup, func(s game.State, lines []string) error {
			p, err := Parse(lines)
			if err != nil {
				return err
			}
			for _, piece := range s.Picture().Pieces {
				if p.At(piece.At) != piece.Glyph[0] {
					return fmt.Errorf("no %s at %v", piece.Glyph, piece.At)
				}
				if piece.Shape != game.Runner {
					continue
				}
				if at, err := p.Find(piece.Glyph); err != nil || at != piece.At {
					return fmt.Errorf("%s is at %v, not %v", piece.Glyph, piece.At, at)
				}
			}
			return nil
		})
	}
}

func TestViewIsExactAndShowsEarlierMovesOfTheLoop(t *testing.T) {
	s := startOn(t, 2, 0, "#####\n#AoB#\n#####", game.Options{"coins": "1"})
	if got := string(s.View()); got != "MAZE\n#####\n#AoB#\n#####\n\n" {
		t.Errorf("A sees %q", got)
	}
	play(t, s, "RIGHT")
	if got := string(s.View()); got != "MAZE\n#####\n#oAB#\n#####\n\n" {
		t.Errorf("B sees %q", got)
	}
}

func TestDeaths(t *testing.T) {
	s := startOn(t, 3, 0, "######\n#AoBC#\n######", game.Options{"coins": "1", "loops": "11"})
	play(t, s, "RIGHT LEFT LEFT") // B dies on A, and C takes its place
	if got := s.Outcome().Final; got != "######\n#oAC #\n######" || s.InPlay(1) || s.Turn() != 2 {
		t.Errorf("in loop %d, B in play: %v\n%s", s.Turn(), s.InPlay(1), got)
	}
	play(t, s, "UP DOWN")
	want := game.Outcome{
		Turns: 2, Scores: []float64{1, 0, 0}, Stats: []map[string]any{{"alive": false}, {"alive": false}, {"alive": false}},
		Reason: "no bot is alive: B moved LEFT into A, A moved UP into a wall, C moved DOWN into a wall",
		Final:  "######\n#o   #\n######",
	}
	if diff := cmp.Diff(want, s.Outcome()); diff != "" {
		t.Error(diff)
	}
}

func TestForfeitKeepsTheScoreAndTheOthersPlayOn(t *testing.T) {
	s := startOn(t, 2, 0, "#######\n#Ao#B #\n#######", game.Options{"coins": "9", "loops": "11"})
	play(t, s, "RIGHT RIGHT")
	s.Forfeit(game.Forfeit{Seat: 0, Asked: true, Cause: "crashed"})
	play(t, s, strings.Repeat("LEFT RIGHT ", 5))
	got := s.Outcome()
	if _, more := s.Next(); more || got.Turns != 11 || got.Scores[0] != 1 || got.Reason != "all 11 loops were played; A crashed" ||
		got.Stats[0]["alive"] != false || got.Stats[1]["alive"] != true || strings.Contains(got.Final, "A") {
		t.Errorf("%+v", got)
	}
}

func TestOpeningGemLastsThroughLoop20(t *testing.T) {
	const cage = "##########\n#A #o    #\n##########"
	for seed := range uint64(100) {
		s := startOn(t, 1, seed, cage, game.Options{"coins": "1"})
		opening := s.Outcome().Final
		if !strings.Contains(opening, "!") || !strings.Contains(opening, "A #") {
			continue
		}
		play(t, s, strings.Repeat("RIGHT LEFT ", 9)+"RIGHT")
		if board := s.Outcome().Final; s.Turn() != 20 || strings.Count(board, "!") != strings.Count(opening, "!") {
			t.Errorf("in loop %d:\n%s", s.Turn(), board)
		}
		play(t, s, "LEFT")
		if board := s.Outcome().Final; board != cage {
			t.Errorf("in loop 21:\n%s", board)
		}
		return
	}
	t.Fatal("no seed opens with a gem")
}

// TestCoinRules follows random matches from outside, through the views alone.
func TestCoinRules(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		coins := rapid.IntRange(1, 6).Draw(rt, "coins")
		s := gametest.Start(t, Game, game.Setup{
			Players: rapid.IntRange(1, 4).Draw(rt, "players"), Seed: rapid.Uint64().Draw(rt, "seed"),
			Options: game.Options{"size": "s", "loops": "60", "coins": fmt.Sprint(coins), "kind": rapid.SampledFrom(kinds()).Draw(rt, "kind")},
		}).(*state)
		born := map[int]int{} // by cell, the loop in which its gem appeared
		noteGems := func(loop int) {
			for cell, content := range s.View() {
				if content == Gem && born[cell] == 0 {
					born[cell] = loop
				}
			}
		}
		noteGems(1)
		for seat, ok := s.Next(); ok; seat, ok = s.Next() {
			d := safeMove(s, game.Direction(rapid.IntRange(0, 3).Draw(rt, "move")))
			loop, before, score := s.Turn(), string(s.View()), s.Outcome().Scores[seat]
			to := len(header) + strings.IndexByte(before[len(header):], letters[seat]) + s.offset(d)
			play(t, s, d.String())
			if gained := s.Outcome().Scores[seat] - score; gained != map[byte]float64{Coin: 1, Gem: 2}[before[to]] {
				rt.Fatalf("%v points for %q", gained, before[to])
			}
			delete(born, to)
			known := len(born)
			if noteGems(loop); len(born) > known && before[to] != Coin {
				rt.Fatalf("a gem appeared though no coin was eaten:\n%s", s.View())
			}
			if strings.Count(string(s.View()), "o") != coins {
				rt.Fatalf("not %d coins:\n%s", coins, s.View())
			}
			for cell, first := range born {
				if there := s.View()[cell] == Gem; !s.over && there != (s.Turn() < first+20) {
					rt.Fatalf("in loop %d, the gem of loop %d is there: %v", s.Turn(), first, there)
				} else if !there {
					delete(born, cell)
				}
			}
		}
	})
}

func TestGemsFollowAGeometricLaw(t *testing.T) {
	const openings = 6000
	var atLeast [3]float64
	for seed := range uint64(openings) {
		s := gametest.Start(t, Game, game.Setup{Players: 1, Seed: seed, Options: game.Options{"size": "s"}})
		for n := range min(strings.Count(string(s.View()), "!")+1, len(atLeast)) {
			atLeast[n]++
		}
	}
	for n, count := range atLeast {
		if want := openings / math.Pow(6, float64(n)); math.Abs(count-want) > 4*math.Sqrt(want) {
			t.Errorf("%v openings have %d gems or more, want about %.0f", count, n, want)
		}
	}
}

func TestMovesDoNotAllocate(t *testing.T) {
	s := gametest.Start(t, Game, game.Setup{Players: 2, Options: game.Options{"size": "xxl", "coins": "2000", "loops": "1000000"}}).(*state)
	allocations := testing.AllocsPerRun(1, func() {
		for range 50_000 {
			if len(s.View()) == 0 || s.Play(safeMove(s, game.Direction(s.rng.IntN(4))).String()) != nil {
				t.Fatal("the match has stopped")
			}
		}
	})
	if allocations != 0 || slices.Min(s.Outcome().Scores) < 100 {
		t.Errorf("%v allocations, scores %v", allocations, s.Outcome().Scores)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("####\n#Ao#\n####")
	f.Add("#\n##")
	f.Fuzz(func(t *testing.T, message string) {
		p, err := Parse(strings.Split(message, "\n"))
		if err != nil {
			return
		}
		if at, err := p.Find("A"); (err == nil) != strings.Contains(message, "A") || err == nil && p.At(at) != 'A' {
			t.Errorf("A is found at %v: %v", at, err)
		}
	})
}
