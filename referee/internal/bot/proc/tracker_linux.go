package proc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// tracker knows which processes descend from which keeper. Not every kernel
// lists a process's children, so it follows the ids that the kernel gives
// out, looks into each new process once, and now and then lists all of /proc.
type tracker struct {
	known   map[int]tracked
	trees   map[int]tree // by keeper
	lastPid int          // as of the last look
	settled int          // as of the look before that
	relist  time.Duration
}

type tracked struct {
	inode  uint64 // of its /proc entry, which tells a reused id; 0 until it is listed
	keeper int    // 0 for none of ours
}

const (
	// relistPeriod bounds how stale a tracker gets where the last pid is not shown truly.
	relistPeriod = 200 * time.Millisecond
	// Trying more new ids than this costs more than a listing.
	maxProbes = 256
)

// loadAverage is the file that ends with the newest id. It stays open, since opening costs more than reading.
var loadAverage = sync.OnceValue(func() int {
	fd, _ := unix.Open("/proc/loadavg", unix.O_RDONLY|unix.O_CLOEXEC, 0) // without it, only the listings find processes
	return fd
})

// ignorePresent notes that no process now running belongs to a bot.
func (t *tracker) ignorePresent() {
	t.known = map[int]tracked{}
	listNumbers("/proc", func(pid int, inode uint64) { t.known[pid] = tracked{inode: inode} })
}

// descendants returns what runs below a keeper, which is this process or a
// child of it. The tree may still name processes that have ended.
func (t *tracker) descendants(keeper int) tree {
	var buf [128]byte
	n, _ := unix.Pread(loadAverage(), buf[:], 0)
	lastPid := int(field(buf[:max(n, 0)], 4))
	// An id is given out just before its process appears, so two looks cover each.
	switch fresh := lastPid - t.settled; {
	case now() >= t.relist || fresh > maxProbes || lastPid < max(t.lastPid, t.settled):
		t.relist = now() + relistPeriod
		t.admit(keeper, t.list())
	case fresh > 0:
		t.admit(keeper, t.probe(keeper, lastPid))
	}
	t.settled, t.lastPid = t.lastPid, lastPid
	return t.trees[keeper]
}

// list returns every process with its inode, and forgets those that have ended.
func (t *tracker) list() map[int]uint64 {
	present := make(map[int]uint64, len(t.known))
	listNumbers("/proc", func(pid int, inode uint64) { present[pid] = inode })
	maps.DeleteFunc(t.known, func(pid int, r tracked) bool { return r.inode == 0 || present[pid] != r.inode })
	return present
}

// probe returns the processes among the newest ids, and forgets those of the keeper's that have ended.
func (t *tracker) probe(keeper, lastPid int) map[int]uint64 {
	maps.DeleteFunc(t.known, func(pid int, r tracked) bool {
		return t.lastPid < pid && pid <= lastPid || r.keeper == keeper && !isProcess(pid)
	})
	present := map[int]uint64{}
	for id := t.settled + 1; id <= lastPid; id++ {
		if isProcess(id) {
			present[id] = 0
		}
	}
	return present
}

// isProcess tells the id of a process from that of a later thread, or of nothing.
func isProcess(id int) bool { return !errors.Is(unix.Tgkill(id, id, 0), unix.ESRCH) }

// admit finds the keeper of each process that is not yet known, and draws the trees again.
func (t *tracker) admit(keeper int, present map[int]uint64) {
	if t.known == nil {
		t.known = map[int]tracked{}
	}
	self := os.Getpid()
	var keeperOf func(pid, depth int) (int, bool)
	keeperOf = func(pid, depth int) (owner int, ok bool) {
		if r, ok := t.known[pid]; ok {
			return r.keeper, true
		}
		stat, ok := readStat(pid)
		switch {
		case pid == self && keeper == self, ok && stat.parent == self && keeper != self:
			owner = pid
		case !ok || depth > len(present)+len(t.known):
			return 0, false
		case stat.parent != 0:
			if owner, ok = keeperOf(stat.parent, depth+1); !ok {
				t.relist = 0 // an ancestor has just died
				return 0, false
			}
		}
		t.known[pid] = tracked{inode: present[pid], keeper: owner}
		return owner, true
	}
	for pid := range present {
		keeperOf(pid, 0)
	}
	t.trees = map[int]tree{}
	for pid, r := range t.known {
		if r.keeper != 0 && r.keeper != pid {
			t.trees[r.keeper] = append(t.trees[r.keeper], pid)
		}
	}
}

// listNumbers visits the entries of a folder whose names are numbers.
func listNumbers(dir string, visit func(number int, inode uint64)) {
	fd, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer closeFDs(fd)
	const lengthOffset, nameOffset = 16, 19 // in a linux_dirent64, which starts with the inode
	var buf [8192]byte
	for {
		n, _ := unix.Getdents(fd, buf[:])
		if n <= 0 {
			return
		}
		for rest := buf[:n]; len(rest) > 0; rest = rest[binary.NativeEndian.Uint16(rest[lengthOffset:]):] {
			if number := leadingNumber(rest[nameOffset:]); number > 0 {
				visit(int(number), binary.NativeEndian.Uint64(rest))
			}
		}
	}
}

// readSmall reads a file of /proc into buf. It returns nothing if the process is gone.
func readSmall(path string, buf []byte) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer closeFDs(fd)
	n, _ := unix.Read(fd, buf)
	return buf[:max(n, 0)]
}

// field returns the i-th of the numbers that single spaces separate, from 0.
func field(line []byte, i int) int64 {
	for range i {
		_, line, _ = bytes.Cut(line, []byte{' '})
	}
	return leadingNumber(line)
}

func leadingNumber(p []byte) (n int64) {
	for _, c := range p {
		if c < '0' || c > '9' {
			break
		}
		n = 10*n + int64(c-'0')
	}
	return n
}
