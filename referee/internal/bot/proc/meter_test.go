package proc

import (
	"testing"
	"time"
)

// reading is a sample of one process: at a time, each thread's total run and wait, in milliseconds.
type reading struct {
	at      int
	threads [][2]int
	reaped  int
}

func TestMeter(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		name     string
		readings []reading
		queued   []int
		want     int
	}{
		{"sleeps", []reading{{at: 300, threads: [][2]int{{0, 0}}}}, nil, 300},
		{"shares a busy core", []reading{{at: 250, threads: [][2]int{{50, 200}}}, {at: 500, threads: [][2]int{{100, 400}}}}, nil, 100},
		{"a wait is reported late", []reading{{at: 10, threads: [][2]int{{2, 0}}}, {at: 20, threads: [][2]int{{2, 0}}}, {at: 30, threads: [][2]int{{4, 26}}}}, nil, 4},
		{"a wait is not yet reported", []reading{{at: 10, threads: [][2]int{{10, 0}}}, {at: 400, threads: [][2]int{{10, 0}}}}, []int{0}, 10},
		{"sleeps, then its threads wait for each other", []reading{
			{at: 200, threads: [][2]int{{0, 0}, {0, 0}}}, {at: 210, threads: [][2]int{{5, 5}, {5, 5}}},
			{at: 220, threads: [][2]int{{10, 10}, {10, 10}}}, {at: 230, threads: [][2]int{{15, 15}, {15, 15}}},
		}, nil, 225},
		{"sleeps, then starts threads that wait for each other", []reading{
			{at: 200, threads: [][2]int{{0, 0}}}, {at: 210, threads: [][2]int{{4, 0}, {4, 4}, {2, 8}}},
			{at: 220, threads: [][2]int{{8, 12}, {8, 10}, {4, 16}}},
		}, nil, 220},
		{"a waiting thread is found late", []reading{{at: 100, threads: [][2]int{{0, 0}}}, {at: 110, threads: [][2]int{{0, 0}, {2, 108}}}}, nil, 2},
		{"runs while it is sampled", []reading{{at: 10, threads: [][2]int{{7, 0}}}, {at: 20, threads: [][2]int{{20, 0}}}}, nil, 20},
		{"works in children that it waits behind", []reading{{at: 300, threads: [][2]int{{20, 150}}, reaped: 270}}, nil, 300},
	} {
		m := newMeter(0, sample{})
		for _, r := range c.readings {
			s := sample{cpu: map[int]time.Duration{}, threads: map[int]threadTimes{}, reaped: time.Duration(r.reaped) * ms}
			for tid, times := range r.threads {
				s.threads[tid] = threadTimes{ran: time.Duration(times[0]) * ms, waited: time.Duration(times[1]) * ms}
				s.cpu[1] += s.threads[tid].ran
			}
			m.add(time.Duration(r.at)*ms, s, false)
		}
		if got := m.charged(c.queued); got != time.Duration(c.want)*ms {
			t.Errorf("%s: charged %v, want %d ms", c.name, got, c.want)
		}
	}
}
