package proc

import (
	"runtime"
	"sync"
	"syscall"
)

// Station holds what one job reuses from match to match. It is not safe for
// concurrent use.
type Station struct {
	index     int
	idle      []*keeper
	servers   servers
	tracker   tracker
	alarm     alarm
	quota     quota
	needsPipe map[string]bool // by Command.key; see Greet
	learnt    map[string]bool // see Remember
	buf       []byte          // for every read of a bot's output

	resident    *Process // see LaunchResident
	residentKey string
}

// NewStation returns the station of the job-th of several parallel jobs, from
// 0. Different jobs get different cores while there are enough.
func NewStation(job int) *Station {
	s := &Station{index: job, servers: servers{}, alarm: newAlarm(), quota: ownQuota(), needsPipe: map[string]bool{}, learnt: map[string]bool{}, buf: make([]byte, 64<<10)}
	s.tracker.ignorePresent()
	return s
}

// Close ends the station's keepers. No match may be open.
func (s *Station) Close() {
	s.Evict()
	s.retireAll()
	for _, k := range s.idle {
		k.hangUp()
	}
	for _, k := range s.idle {
		k.wait()
	}
	s.idle = nil
	s.alarm.close()
}

// Remember asks a costly question about a program only in the first of the station's matches.
func (s *Station) Remember(question string, findOut func() bool) bool {
	if _, known := s.learnt[question]; !known {
		s.learnt[question] = findOut()
	}
	return s.learnt[question]
}

func (s *Station) takeKeeper() (*keeper, error) {
	if len(s.idle) == 0 {
		return startKeeper()
	}
	k := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	return k, nil
}

// reclaim waits for a kill that has been requested, and reports whether the keeper is fit to use again.
func (s *Station) reclaim(k *keeper) bool {
	if k.awaitCleared() {
		s.idle = append(s.idle, k)
		return true
	}
	for _, pid := range s.tracker.descendants(k.pid) {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	k.hangUp()
	go k.wait() // it may be stuck on a process that cannot die yet
	return false
}

// usableCores begins with the core that the referee is on, so that separate
// referees do not pile up on the first one.
var usableCores = sync.OnceValue(listCores)

// DefaultJobs is how many matches fit at once if each has this many cores.
func DefaultJobs(cores int) int {
	// Go rounds a quota up, and to at least 2.
	whole := int(min(float64(min(len(usableCores()), runtime.GOMAXPROCS(0))), ownQuota().cores))
	return max(1, whole/max(1, cores))
}

// cores returns this job's share of n cores, or all of them if n is 0.
func (s *Station) cores(n int) []int {
	all := usableCores()
	if n == 0 || n >= len(all) {
		return all
	}
	share := make([]int, n)
	for i := range share {
		share[i] = all[(s.index*n+i)%len(all)]
	}
	return share
}
