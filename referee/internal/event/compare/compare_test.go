package compare

import (
	"context"
	"iter"
	"slices"
	"testing"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// scripted runs a test whose matches come back in reversed batches, each won by the bot that winner names.
func scripted(t *testing.T, test Test, batch int, winner func(index int) int) *Result {
	t.Helper()
	var err error
	if test.Plan, err = (plan.Settings{Seed: new(uint64(1))}).Resolve(); err != nil {
		t.Fatal(err)
	}
	r, err := test.Run(t.Context(), func(_ context.Context, specs iter.Seq[match.Spec], done func(*record.Match) error) error {
		for group := range slices.Chunk(slices.Collect(specs), batch) {
			for _, spec := range slices.Backward(group) {
				m := &record.Match{Result: match.Result{Index: spec.Index}}
				for _, seat := range spec.Seats {
					p := match.Player{Bot: seat.Position}
					if p.Bot == winner(spec.Index) {
						p.Score = 1
					}
					m.Players = append(m.Players, p)
				}
				if err := done(m); err != nil {
					return err
				}
			}
		}
		return nil
	}, func(*Result) {})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func question(elo0, elo1 float64, players int, oldHash string) Test {
	return Test{
		SPRT: stats.SPRT{Elo0: elo0, Elo1: elo1, Alpha: 0.05, Beta: 0.05},
		Bots: []build.Bot{{Hash: "new"}, {Hash: oldHash}}, Players: players, MaxMatches: 1000,
	}
}

func TestPairsCountInTheOrderOfTheSchedule(t *testing.T) {
	newWinsAtFirst := func(index int) int { return min(index/120, oldBot) }
	for _, players := range []int{1, 2, 3} {
		for _, batch := range []int{1, 7, 1000} {
			if r := scripted(t, question(0, 20, players, "old"), batch, newWinsAtFirst); r.Verdict != Accepted || r.Matches != 106 || r.Wins != 106 {
				t.Errorf("%d players, %d at once:\n%s", players, batch, r.Text())
			}
		}
	}
}

func TestBadLuckDoesNotFailAnUnchangedBot(t *testing.T) {
	unlucky := func(index int) int {
		if index < 100 {
			return oldBot
		}
		return min(index%3/2, oldBot)
	}
	for oldHash, want := range map[string]string{"new": Accepted, "old": Rejected} {
		if r := scripted(t, question(-30, 0, 2, oldHash), 1, unlucky); r.Verdict != want {
			t.Errorf("against %s:\n%s", oldHash, r.Text())
		}
	}
	if r := scripted(t, question(-30, 0, 2, "new"), 1, func(int) int { return oldBot }); r.Verdict != Rejected {
		t.Errorf("the same files, and never a win:\n%s", r.Text())
	}
}
