package botkit

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"botmatch/protocol"
	"botmatch/referee/game"
)

func TestConfigure(t *testing.T) {
	echo := func(c Config) Player {
		return func(protocol.Request) (string, error) { return fmt.Sprint(c.N, c.Effort.Time, c.Effort.Work), nil }
	}
	bot := Bot{Game: &game.Game{Timeout: time.Second}, Strategies: []Strategy{{Name: "best", New: echo}, {Name: "deep", DefaultN: 4, New: echo}}}
	for _, c := range []struct {
		args  string
		limit time.Duration
		want  string
	}{
		{"", 0, "0 694ms 0"},
		{"", 20 * time.Millisecond, "0 8ms 0"},
		{"--time 15ms --strategy deep", time.Second, "4 15ms 0"},
		{"--time 5s --strategy deep:9 --work 7", time.Second, "9 694ms 7"},
		{"--time 5s", 0, "0 5s 0"},
		{"--strategy depp", 0, `did you mean "deep"`},
		{"--strategy best:3", 0, "takes no number"},
		{"--strategy deep:x", 0, "needs a whole number"},
		{"--work -1", 0, "cannot be negative"},
	} {
		_, player, err := bot.configure(strings.Fields(c.args), protocol.Env{Timeout: c.limit})
		got := fmt.Sprint(err)
		if err == nil {
			got, _ = player(protocol.Request{})
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q under %v: got %q, want %q", c.args, c.limit, got, c.want)
		}
	}
}

func TestBudget(t *testing.T) {
	for effort, want := range map[Effort]int{{Work: 100}: 100, {Time: 0}: 7} {
		budget, units := effort.Begin(8), 0
		for budget.Spend(1) {
			units++
		}
		if units != want || !budget.Exhausted() || budget.Spend(0) {
			t.Errorf("%+v allows %d units, want %d", effort, units, want)
		}
	}
}
