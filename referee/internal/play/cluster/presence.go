package cluster

import (
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// MaxJobs is the most matches that one worker plays at once.
const MaxJobs = 4096

// silence is how long a worker may be unheard before it is taken to have left.
const silence = 5 * beat

// workers is what a coordinator knows of them.
type workers struct {
	say func(string)

	mu      sync.Mutex
	heard   map[string]heard
	waiting bool
	since   time.Time // when a worker was last willing
}

type heard struct {
	status
	at time.Time
}

func (w *workers) hear(message *nats.Msg) {
	_ = message.Respond(nil) // the worker asks again
	var s status
	if json.Unmarshal(message.Data, &s) != nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if before, known := w.heard[s.Worker]; s.Declined != "" && before.Declined == "" {
		w.say(fmt.Sprintf("worker %s declines: %s", escape.Line(s.Worker), s.Declined))
	} else if !known {
		w.say(fmt.Sprintf("worker %s has joined, with %s", escape.Line(s.Worker), phrase.Count(s.Jobs, "job")))
	}
	w.heard[s.Worker] = heard{s, time.Now()}
}

// jobs is how many matches the willing workers play at once.
func (w *workers) jobs() (jobs int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, one := range w.heard {
		if one.Declined == "" && time.Since(one.at) < silence {
			jobs += min(max(one.Jobs, 1), MaxJobs)
		}
	}
	return jobs
}

// miss says so when there has been no worker for a while. One goroutine calls it.
func (w *workers) miss(server string) {
	if w.jobs() > 0 {
		w.waiting, w.since = false, time.Now()
	} else if !w.waiting && time.Since(w.since) > beat {
		w.waiting = true
		w.say("waiting for a worker: start one with `referee worker --cluster " + server + "`")
	}
}
