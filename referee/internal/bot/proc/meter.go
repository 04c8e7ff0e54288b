package proc

import "time"

// reapedUnit is the step in which /proc counts the time of ended children.
const reapedUnit = 10 * time.Millisecond

// sample is the kernel's counters for a bot's tree at one moment.
type sample struct {
	cpu     map[int]time.Duration // by process
	reaped  time.Duration         // of the children that those have waited for
	threads map[int]threadTimes
	referee threadTimes // the thread that serves the bot
}

type threadTimes struct{ ran, waited time.Duration }

func (s sample) totalCPU() time.Duration {
	total := s.reaped
	for _, cpu := range s.cpu {
		total += cpu
	}
	return total
}

// meter is the fair clock's account of one move, kept from a series of samples.
//
// A bot is charged its processor time, and the time that it was off the
// processor without waiting for one. A wait excuses only time that it can have
// overlapped: threads also wait for each other, and that must not pay for
// having slept earlier.
type meter struct {
	first, last    sample
	began, sampled time.Duration // on the move's wall clock

	cpu     time.Duration // of the processes that were seen
	off     time.Duration // the sum of all gaps
	gaps    []gap
	lastRan map[int]time.Duration // by thread: the start of the last interval in which it ran or was born
}

// gap is the unexcused time off the processor between two samples.
type gap struct{ end, length time.Duration }

func newMeter(at time.Duration, s sample) *meter {
	return &meter{first: s, last: s, began: at, sampled: at, lastRan: map[int]time.Duration{}}
}

// add accounts for the time since the last sample. Served says that the bot
// depended on the referee meanwhile, whose own time is then excused too.
func (m *meter) add(at time.Duration, s sample, served bool) {
	var cpu, waited time.Duration
	earliest := m.sampled // that a wait can have begun: the kernel reports one only when it ends
	for pid, total := range s.cpu {
		cpu += max(0, total-m.last.cpu[pid])
	}
	for tid, times := range s.threads {
		before, known := m.last.threads[tid]
		if !known { // it may have gone unseen for a while
			m.lastRan[tid] = min(m.sampled, at-times.ran-times.waited)
		}
		wait := max(0, times.waited-before.waited)
		waited, earliest = waited+wait, min(earliest, max(m.sampled-wait, m.lastRan[tid]))
		if times.ran != before.ran {
			m.lastRan[tid] = m.sampled
		}
	}
	if served {
		waited += s.referee.waited - m.last.referee.waited + s.referee.ran - m.last.referee.ran
	}
	length := max(0, at-m.sampled-cpu)
	m.cpu, m.off, m.gaps = m.cpu+cpu, m.off+length, append(m.gaps, gap{end: at, length: length})

	for i := len(m.gaps) - 1; i >= 0 && m.gaps[i].end > earliest; i-- {
		excused := min(waited, m.gaps[i].length, m.gaps[i].end-earliest)
		m.gaps[i].length, m.off, waited = m.gaps[i].length-excused, m.off-excused, waited-excused
	}
	if kept := 1000; len(m.gaps) == 2*kept { // far longer than any wait
		m.gaps = append(m.gaps[:0], m.gaps[kept:]...)
	}
	m.last, m.sampled = s, at
}

// processor is the tree's processor time, with that of children that came and
// went between samples. The kernel rounds theirs down, so a step is added.
func (m *meter) processor() time.Duration {
	if m.last.reaped == m.first.reaped {
		return m.cpu
	}
	return max(m.cpu, min(m.last.totalCPU()-m.first.totalCPU()+reapedUnit, m.sampled-m.began))
}

// charged is the bot's time up to the last sample. Queued names threads that
// may be waiting for a processor now: the kernel has not reported that wait
// yet, so they get the benefit of the doubt since they last ran.
func (m *meter) charged(queued []int) time.Duration {
	since, off := m.sampled, m.off
	for _, tid := range queued {
		since = min(since, m.lastRan[tid])
	}
	for i := len(m.gaps) - 1; i >= 0 && m.gaps[i].end > since; i-- {
		off -= m.gaps[i].length
	}
	// Work done while a sample is being read shows first as a gap, and then again as processor time.
	return max(m.processor(), min(m.cpu+off, m.sampled-m.began))
}
