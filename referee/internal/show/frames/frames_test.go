package frames

import (
	"cmp"
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

type randomPerson struct{ *rand.Rand }

func (p randomPerson) Choose(_ context.Context, _ *game.Game, state engine.State, _ error) (string, error) {
	choices := state.Choices()
	return choices[p.IntN(len(choices))].Move, nil
}

// inCellOrder is a picture as a cursor gives it.
func inCellOrder(p game.Picture) game.Picture {
	p.Pieces = append([]game.Piece(nil), p.Pieces...)
	slices.SortStableFunc(p.Pieces, func(a, b game.Piece) int {
		return cmp.Or(cmp.Compare(a.At.Y, b.At.Y), cmp.Compare(a.At.X, b.At.X))
	})
	return p
}

func TestEveryFrameIsThePictureThatWasPlayed(t *testing.T) {
	for _, g := range all.Games() {
		t.Run(g.Name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(1, 2))
			spec := match.Spec{Game: g.Name, Seed: 5, Seats: slices.Repeat([]match.Seat{{Human: true}}, min(len(g.Seats), 12))}
			host := match.Host{Station: proc.NewStation(0), Person: randomPerson{rng}, Bots: slices.Repeat([]build.Bot{{Human: true}}, len(spec.Seats))}
			defer host.Station.Close()
			played := map[int]game.Picture{}
			m, err := record.Play(t.Context(), host, spec, record.Full, match.Observer{
				Start: func(_ *game.Game, state engine.State) { played[0], _ = state.Picture(engine.Spectator) },
				Step:  func(step match.Step, state engine.State) { played[step.Turn], _ = state.Picture(engine.Spectator) },
			})
			if err != nil {
				t.Fatal(err)
			}
			f, err := Of(t.Context(), m)
			if err != nil {
				t.Fatal(err)
			}
			if len(f.Frames) != m.Turns+1 {
				t.Fatalf("%d frames for %d turns", len(f.Frames), m.Turns)
			}
			cursor := Cursor{Sequence: f}
			for _, turn := range rng.Perm(len(f.Frames)) {
				if got, want := cursor.Picture(f.FrameOf(turn)), inCellOrder(played[turn]); !reflect.DeepEqual(got, want) {
					t.Fatalf("turn %d is\n%+v, want\n%+v", turn, got, want)
				}
			}
		})
	}
}

func TestAPictureMayChangeItsSize(t *testing.T) {
	floor := game.Sprite{Shape: game.Floor, Glyph: ".", Seat: game.NoSeat}
	s := builder{Sequence: &Sequence{}, known: map[Layer]int32{}}
	var pictures []game.Picture
	for _, size := range [][2]int{{2, 3}, {3, 2}, {4, 4}, {1, 2}} {
		p := game.Picture{Width: size[0], Height: size[1], Cells: slices.Repeat([]game.Sprite{floor}, size[0]*size[1]), Seats: []game.Status{{}}}
		p.Pieces = []game.Piece{{Sprite: game.Sprite{Shape: game.Runner, Glyph: "A"}, At: game.Point{Y: 1}}}
		s.take(p)
		pictures = append(pictures, p)
	}
	cursor := Cursor{Sequence: s.Sequence}
	for _, i := range []int{0, 1, 2, 3, 1, 0} {
		if got := cursor.Picture(i); !reflect.DeepEqual(got, pictures[i]) {
			t.Errorf("frame %d is %+v, want %+v", i, got, pictures[i])
		}
	}
}
