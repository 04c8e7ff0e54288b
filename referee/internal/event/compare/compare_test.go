package compare

import (
	"testing"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool/pooltest"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/settings"
)

// scripted runs a test of which play says, for each match, who wins and what the moves are.
func scripted(t *testing.T, elo0, elo1 float64, players int, play func(index int) (winner int, moves any)) *Result {
	t.Helper()
	plan, err := settings.Values{"seed": {{Text: "1"}}}.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	test := Test{SPRT: stats.SPRT{Elo0: elo0, Elo1: elo1, Alpha: 0.05, Beta: 0.05}, Plan: plan, Bots: make([]build.Bot, 2), Players: players, MaxMatches: 1000}
	r, err := test.Run(t.Context(), pooltest.Func(func(spec match.Spec) *record.Match {
		winner, moves := play(spec.Index)
		scores := make([]float64, players)
		for i, seat := range spec.Seats {
			if seat.Position == winner {
				scores[i] = 1
			}
		}
		return pooltest.Invent(spec, moves, scores...)
	}), func(*Result) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestItStopsAtTheFirstVerdict(t *testing.T) {
	for _, players := range []int{1, 2, 3} {
		r := scripted(t, 0, 20, players, func(index int) (int, any) { return min(index/120, Old), index })
		if r.Verdict != Accepted || r.Matches != 106 || r.Outcome.Wins != 106 {
			t.Errorf("%d players: %+v", players, r)
		}
	}
}

func TestOneGameWonOverAndOverProvesNothing(t *testing.T) {
	for _, winner := range []int{New, Old} {
		r := scripted(t, 0, 20, 2, func(int) (int, any) { return winner, "the same" })
		if rating, _ := r.Evidence.Difference(); r.Verdict != Inconclusive || r.Stop != OnlyRepeats || rating.Low > 0 || rating.High < 0 {
			t.Errorf("%+v, rated %+v", r, rating)
		}
	}
}

func TestAnUnchangedDeterministicBotIsNoWorse(t *testing.T) {
	if r := scripted(t, -30, 0, 2, func(index int) (int, any) { return index % 2, index / 2 }); r.Verdict != Accepted {
		t.Errorf("%+v", r)
	}
}

func TestAStartLostFromBothSidesTellsMost(t *testing.T) {
	r := scripted(t, 0, 20, 2, func(index int) (int, any) {
		if index == 1 || index/2 == 3 {
			return Old, index
		}
		return New, index
	})
	if len(r.Losses) == 0 || r.Losses[0].Spec.Index != 6 || !r.Losses[0].Twice {
		t.Errorf("%+v", r.Losses)
	}
}
