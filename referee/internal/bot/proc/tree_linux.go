package proc

import (
	"bytes"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// tree is the ids of a bot's processes. Its methods read /proc; see proc(5).
type tree []int

func procPath(id int, name string) string { return "/proc/" + strconv.Itoa(id) + "/" + name }

func threadPath(pid, tid int, name string) string {
	return procPath(pid, "task/"+strconv.Itoa(tid)+"/"+name)
}

type stat struct {
	state    byte
	parent   int
	reaped   time.Duration // processor time of the children that it has waited for
	resident int64
}

func readStat(pid int) (stat, bool) { return readStatFile(procPath(pid, "stat")) }

func isStopped(pid int) bool {
	s, _ := readStat(pid)
	return s.state == 'T'
}

func readStatFile(path string) (stat, bool) {
	var buf [1024]byte
	line := readSmall(path, buf[:])
	nameEnd := bytes.LastIndexByte(line, ')') // the name may hold anything
	if nameEnd < 0 || nameEnd+2 >= len(line) {
		return stat{}, false
	}
	line = line[nameEnd+2:]
	return stat{
		state:    line[0],
		parent:   int(field(line, 1)),
		reaped:   time.Duration(field(line, 13)+field(line, 14)) * reapedUnit,
		resident: field(line, 21) * int64(os.Getpagesize()),
	}, true
}

func (t tree) eachThread(visit func(pid, tid int)) {
	for _, pid := range t {
		listNumbers(procPath(pid, "task"), func(tid int, _ uint64) { visit(pid, tid) })
	}
}

// stopThreads signals every thread. A signal to the process reaches only one,
// and the others would run on until that one had its turn.
func (t tree) stopThreads() {
	t.eachThread(func(pid, tid int) { _ = unix.Tgkill(pid, tid, unix.SIGSTOP) })
}

// resident returns the tree's resident bytes. Processes share pages after a
// fork, so a sum over the limit is checked by the slow count that divides them.
func (t tree) resident(limit int64) (total int64) {
	sizes := make([]int64, len(t))
	for i, pid := range t {
		s, ok := readStat(pid)
		if ok && s.state == 'Z' { // its first thread has ended, but others may run on
			tree{pid}.eachThread(func(pid, tid int) {
				thread, _ := readStatFile(threadPath(pid, tid, "stat"))
				s.resident = max(s.resident, thread.resident)
			})
		}
		sizes[i] = s.resident
		total += s.resident
	}
	if limit == 0 || total <= limit || len(t) == 1 {
		return total
	}
	for i, pid := range t {
		if share := kilobytes(procPath(pid, "smaps_rollup"), "\nPss:"); share > 0 {
			total += share - sizes[i]
		}
	}
	return total
}

// highWater returns the most that any one living process has had resident.
func (t tree) highWater() (most int64) {
	for _, pid := range t {
		most = max(most, kilobytes(procPath(pid, "status"), "\nVmHWM:"))
	}
	return most
}

// anonymous is the resident size less the pages of files, which others of the same program share.
func (t tree) anonymous() (total int64) {
	for _, pid := range t {
		total += kilobytes(procPath(pid, "status"), "\nRssAnon:")
	}
	return total
}

// kilobytes returns in bytes the value of a "Key: 12 kB" line.
func kilobytes(path, key string) int64 {
	var buf [2048]byte
	_, value, _ := bytes.Cut(readSmall(path, buf[:]), []byte(key))
	return leadingNumber(bytes.TrimLeft(value, " \t")) << 10
}

func (t tree) processorTime() time.Duration { return t.sampleCPU().totalCPU() }

func (t tree) sampleCPU() sample {
	s := sample{cpu: map[int]time.Duration{}}
	for _, pid := range t {
		var cpu unix.Timespec
		// This is the id that clock_getcpuclockid gives. The clock includes threads that have ended.
		if unix.ClockGettime(int32(^pid<<3|2), &cpu) == nil {
			s.cpu[pid] = time.Duration(cpu.Nano())
		}
		stat, _ := readStat(pid)
		s.reaped += stat.reaped
	}
	return s
}

func (t tree) sample() sample {
	s := t.sampleCPU()
	s.threads = map[int]threadTimes{}
	t.eachThread(func(pid, tid int) {
		if times, ok := readSchedstat(threadPath(pid, tid, "schedstat")); ok {
			s.threads[tid] = times
		}
	})
	s.referee, _ = readSchedstat("/proc/thread-self/schedstat")
	return s
}

func readSchedstat(path string) (threadTimes, bool) {
	var buf [128]byte
	line := readSmall(path, buf[:])
	return threadTimes{ran: time.Duration(field(line, 0)), waited: time.Duration(field(line, 1))}, len(line) > 0
}

// runnable returns the threads that are running or queued for a processor.
func (t tree) runnable() (tids []int) {
	t.eachThread(func(pid, tid int) {
		if s, _ := readStatFile(threadPath(pid, tid, "stat")); s.state == 'R' {
			tids = append(tids, tid)
		}
	})
	return tids
}

// readsFrom reports whether some thread is blocked reading the pipe that we hold as fd.
func (t tree) readsFrom(fd int) (found bool) {
	ours, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(fd))
	t.eachThread(func(pid, tid int) {
		var buf [256]byte
		call := bytes.Fields(readSmall(threadPath(pid, tid, "syscall"), buf[:]))
		if err != nil || len(call) < 2 || string(call[0]) != strconv.Itoa(unix.SYS_READ) {
			return
		}
		source, _ := strconv.ParseInt(string(call[1]), 0, 32)
		theirs, _ := os.Readlink(procPath(pid, "fd/"+strconv.Itoa(int(source))))
		found = found || theirs == ours
	})
	return found
}
