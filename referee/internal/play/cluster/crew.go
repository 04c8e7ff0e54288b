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

// crew is what a coordinator knows of the workers.
type crew struct {
	say func(string)

	mu      sync.Mutex
	workers map[string]heard
	waiting bool
	since   time.Time // when a worker was last willing
}

type heard struct {
	status
	at time.Time
}

func (c *crew) hear(message *nats.Msg) {
	_ = message.Respond(nil) // the worker asks again
	var s status
	if json.Unmarshal(message.Data, &s) != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if before, known := c.workers[s.Worker]; s.Declined != "" && before.Declined == "" {
		c.say(fmt.Sprintf("worker %s declines: %s", escape.Line(s.Worker), s.Declined))
	} else if !known {
		c.say(fmt.Sprintf("worker %s has joined, with %s", escape.Line(s.Worker), phrase.Count(s.Jobs, "job")))
	}
	c.workers[s.Worker] = heard{s, time.Now()}
}

// jobs is how many matches the willing workers play at once. It says so when there have been none for a while.
func (c *crew) jobs(server string) (jobs int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, w := range c.workers {
		if w.Declined == "" && time.Since(w.at) < silence {
			jobs += min(max(w.Jobs, 1), MaxJobs)
		}
	}
	if jobs > 0 {
		c.waiting, c.since = false, time.Now()
	} else if !c.waiting && time.Since(c.since) > beat {
		c.waiting = true
		c.say("waiting for a worker: start one with `referee worker --cluster " + server + "`")
	}
	return jobs
}
