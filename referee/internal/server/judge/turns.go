package judge

import (
	"math"
	"time"
)

const (
	// halfLife is how soon the time that a team has used is forgiven.
	halfLife = 10 * time.Minute

	longestRest = time.Minute
)

// turns shares the machine among teams, and rests what keeps going wrong. One goroutine uses it.
type turns struct {
	used    map[int64]float64 // seconds, by team, as of the last decay
	decayed time.Time
	rests   map[string]rest // by task
}

type rest struct {
	length time.Duration
	until  time.Time
}

func newTurns() *turns {
	return &turns{used: map[int64]float64{}, decayed: time.Now(), rests: map[string]rest{}}
}

func (t *turns) charge(team int64, took time.Duration) {
	if since := time.Since(t.decayed); since > halfLife/100 {
		for other := range t.used {
			t.used[other] *= math.Exp2(-since.Seconds() / halfLife.Seconds())
		}
		t.decayed = time.Now()
	}
	t.used[team] += took.Seconds()
}

// burden grows steeply for a team that has lately used more than the usual team, as a slow
// bot or a stream of new versions does. It is never infinite, so an idle machine is used.
func (t *turns) burden(teams int) func(team int64) float64 {
	usual := 1.0
	for _, used := range t.used {
		usual += used / float64(teams)
	}
	return func(team int64) float64 { return 1 + math.Pow(t.used[team]/usual, 8) }
}

// fail rests a task for twice as long as the last time.
func (t *turns) fail(key string) {
	length := min(max(time.Second, 2*t.rests[key].length), longestRest)
	t.rests[key] = rest{length, time.Now().Add(length)}
}

func (t *turns) succeed(key string) { delete(t.rests, key) }

func (t *turns) isResting(key string) bool { return time.Now().Before(t.rests[key].until) }
