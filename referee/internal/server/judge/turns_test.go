package judge

import (
	"math/rand/v2"
	"testing"
	"time"

	"botmatch/referee/internal/server/ladder"
	"botmatch/referee/internal/server/store"
)

func TestNoTeamStarvesTheOthers(t *testing.T) {
	const teams, greedy = 20, 0
	for name, c := range map[string]struct {
		slow      time.Duration
		resubmits bool
	}{"a slow bot": {30 * time.Second, false}, "a stream of versions": {time.Second, true}, "both": {30 * time.Second, true}} {
		field, turns, random := make([]store.Entrant, teams), newTurns(), rand.New(rand.NewPCG(1, 2))
		for i := range field {
			field[i].Team = int64(i)
		}
		var all, taken time.Duration
		for range 600 {
			table, took := ladder.Choose(field, 2, turns.burden(teams), random), time.Second
			if table[0] == greedy || table[1] == greedy {
				took = c.slow
				taken += took
			}
			all += took
			for _, i := range table {
				field[i].Played += 2
				turns.charge(int64(i), took)
			}
			if c.resubmits {
				field[greedy].Played = 0
			}
		}
		if share := taken.Seconds() / all.Seconds(); share > 0.3 || share == 0 {
			t.Errorf("%s takes %.0f%% of the time", name, 100*share)
		}
	}
}
