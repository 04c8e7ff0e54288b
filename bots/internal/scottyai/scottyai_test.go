package scottyai

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tuned"
	"botmatch/referee/game"
	"botmatch/referee/game/scotty"
)

type maker = func(*rand.Rand) botkit.Player

func best(rng *rand.Rand) botkit.Player { return Best(rng, botkit.Effort{Work: 1000}) }

// escapes is Scotty's mean score.
func escapes(t *testing.T, matches uint64, dog, trapper maker) (share float64) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays many matches")
	}
	for seed := range matches {
		share += arena.Play(t, scotty.Game, game.Setup{Seed: seed}, dog(botkit.NewRand(seed)), trapper(botkit.NewRand(^seed))).Scores[0]
	}
	return share / float64(matches)
}

func TestDeferredEscapesAsPublished(t *testing.T) {
	if got := escapes(t, 2000, Deferred, Deferred); math.Abs(got-0.32) > 0.06 {
		t.Errorf("Scotty escapes %.3f of the time", got)
	}
}

func TestBestBeatsRandomInBothSeats(t *testing.T) {
	if dog, trapper := escapes(t, 20, best, Random), 1-escapes(t, 20, Random, best); dog < 1 || trapper < 1 {
		t.Errorf("it wins %.2f as Scotty and %.2f as the Trapper", dog, trapper)
	}
}

func TestFitsRepeatAndCanBeRead(t *testing.T) {
	networkTable, _ := new(network).table()
	for name, c := range map[string]struct {
		fit   func(seed uint64) string
		table tuned.Table
	}{
		"network": {func(seed uint64) string { return string(Train(3, botkit.NewRand(seed))) }, networkTable},
		"temper":  {func(seed uint64) string { return string(Tune(5, 50, botkit.NewRand(seed))) }, temperTable()},
	} {
		if !slices.Equal(c.table.Parse(c.fit(1)), c.table.Parse(c.fit(1))) {
			t.Errorf("one seed gives two files for the %s", name)
		}
	}
}

func TestAnOutlookCountsWhatItsNamesSay(t *testing.T) {
	list := outlooks(drawn(`
		##...#.#
		###.##.#
		###....#
		###.####
		###S####`), nil)
	if len(list) != 1 {
		t.Fatalf("%d steps", len(list))
	}
	for name, want := range map[string]uint8{
		"distance": 3, "one-away": 3, "first-width": 2, "least-width": 1, "exits+0": 3, "forks+0": 1, "wide-forks+0": 1, "lone-exits+0": 0, "lone-exits+1": 1,
	} {
		if got := list[0].counts[slices.Index(placeNames(), name)]; got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}
}

// drawn reads a drawing of the top left corner. The rest of the board is barriers.
func drawn(drawing string) (b board) {
	for y, row := range strings.Fields(drawing) {
		for x, mark := range row {
			c := cellAt(game.Point{X: x, Y: y})
			if mark != '#' {
				b.open = b.open.or(only(c))
			}
			if mark == 'S' {
				b.dog = c
			}
		}
	}
	return b
}

func TestDeferredTrapper(t *testing.T) {
	for name, c := range map[string]struct {
		drawing string
		want    game.Point
	}{
		"blocks a first cell that is the last": {`
			##.##
			##S##`, game.Point{X: 2, Y: 0}},
		"cuts him off": {`
			#...#
			##.##
			##S##`, game.Point{X: 2, Y: 1}},
		"leaves the exit as bait": {`
			####.####
			###...###
			####S####
			###.#####
			...######`, game.Point{X: 0, Y: 4}},
		"blocks the exit if there is no other": {`
			####.####
			###...###
			####S####`, game.Point{X: 4, Y: 0}},
	} {
		if got := pointOf((&deferred{rng: botkit.NewRand(1)}).trap(drawn(c.drawing))); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestSetsAgreeWithCoordinates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := botkit.NewRand(rapid.Uint64().Draw(t, "seed"))
		word := func() uint64 { return rng.Uint64() & rng.Uint64() }
		s := set{word(), word(), word(), word()}.and(wholeBoard())
		for c := range wholeBoard().cells() {
			at, touching := pointOf(c), 0
			for i := range 9 {
				if near := (game.Point{X: at.X + i%3 - 1, Y: at.Y + i/3 - 1}); near != at && scotty.OnBoard(near) && s.has(cellAt(near)) {
					touching++
				}
			}
			onRim := at.X%14 == 0 || at.Y%14 == 0
			if neighbours(c).and(s).count() != touching || s.doublyTouched().has(c) != (touching >= 2) ||
				s.grown().has(c) != (touching > 0 || s.has(c)) || rim().has(c) != onRim {
				t.Fatalf("cell %v has %d neighbours in %x", at, touching, s)
			}
		}
	})
}

// forcesEscape tries every barrier and every step, with none of the solver's shortcuts.
func forcesEscape(b board, moves int) bool {
	if rim().has(b.dog) || moves == 0 {
		return rim().has(b.dog)
	}
	for barrier := range b.vacant().cells() {
		after, escaped := b.blocking(barrier), false
		for step := range after.steps().cells() {
			escaped = forcesEscape(board{after.open, step}, moves-1)
			if escaped {
				break
			}
		}
		if !escaped {
			return false
		}
	}
	return true
}

func TestSolverAgreesWithPlainSearch(t *testing.T) {
	if testing.Short() {
		t.Skip("searches many positions")
	}
	// One solver takes them all, so that its lessons are tested too.
	s, rng, won := &solver{budget: botkit.Effort{Work: math.MaxInt32}.Begin(1)}, botkit.NewRand(1), 0
	const positions = 300
	for range positions {
		b := board{dog: cellAt(game.Point{X: 3, Y: 3})}
		for i := range 36 {
			if c := cellAt(game.Point{X: i % 6, Y: i / 6}); c == b.dog || rng.IntN(10) < 7 {
				b.open = b.open.or(only(c))
			}
		}
		moves := 3 + rng.IntN(2)
		barrier, zone, held := s.fence(b.dog, b.vacant(), moves)
		switch {
		case held == forcesEscape(b, moves):
			t.Fatalf("%x in %d moves: the solver says held: %t", b.open, moves, held)
		case held && !s.holds(b.blocking(barrier), moves):
			t.Fatalf("%x in %d moves: %v does not hold", b.open, moves, pointOf(barrier))
		case !held && !forcesEscape(board{zone.or(only(b.dog)), b.dog}, moves):
			t.Fatalf("%x in %d moves: the zone %x is not enough", b.open, moves, zone)
		case !held:
			won++
		}
	}
	if won < positions/10 || won > positions*9/10 {
		t.Errorf("Scotty wins %d of %d, so one answer is hardly tested", won, positions)
	}
}
