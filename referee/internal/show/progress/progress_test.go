package progress

import (
	"testing"
	"time"
)

func TestTimeLeftGoesByThisRunAlone(t *testing.T) {
	for want, m := range map[string]*Meter{
		"500/1000 matches (50%)":                    {before: 500, done: 500, total: 1000},
		"600/1000 matches (60%), 4 min left":        {before: 500, done: 600, total: 1000},
		"999/1000 matches (99%), 1 s left":          {done: 999, total: 1000},
		"1/10000000 matches (0%), 6944.4 days left": {done: 1, total: 10_000_000},
		"12 matches, LLR 1":                         {done: 12, detail: ", LLR 1"},
	} {
		if got := m.status(time.Minute); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
