package proc

import (
	"bytes"
	"encoding/binary"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// census knows which processes descend from which keeper. Not every kernel
// lists a process's children, so it lists /proc, but only after some process
// has been created, and it looks into each new one once.
type census struct {
	known   map[int]resident
	trees   map[int]tree // by keeper
	lastPid int64
	settled bool // the last two listings were made under one lastPid
	listed  time.Duration
}

type resident struct {
	inode  uint64 // of its /proc entry, which tells a reused id
	keeper int    // 0 for none of ours
}

// relistPeriod bounds how stale a listing gets where the last pid is not shown truly.
const relistPeriod = 200 * time.Millisecond

// ignorePresent notes that no process now running belongs to a bot.
func (c *census) ignorePresent() {
	c.known = map[int]resident{}
	listNumbers("/proc", func(pid int, inode uint64) { c.known[pid] = resident{inode: inode} })
}

// descendants returns what runs below a keeper, which is this process or a
// child of it. The tree may still name processes that have ended.
func (c *census) descendants(keeper int) tree {
	var buf [128]byte
	lastPid := field(readSmall("/proc/loadavg", buf[:]), 4)
	// An id is given out just before its process appears, hence the second listing.
	if unchanged := lastPid == c.lastPid; !unchanged || !c.settled || now()-c.listed > relistPeriod {
		c.lastPid, c.settled, c.listed = lastPid, unchanged, now()
		c.list(keeper)
	}
	return c.trees[keeper]
}

func (c *census) list(keeper int) {
	present := make(map[int]uint64, len(c.known))
	listNumbers("/proc", func(pid int, inode uint64) { present[pid] = inode })
	for pid, r := range c.known {
		if present[pid] != r.inode {
			delete(c.known, pid)
		}
	}
	if c.known == nil {
		c.known = map[int]resident{}
	}
	self := os.Getpid()
	// keeperOf fails for a process whose ancestor has just died; the next listing settles it.
	var keeperOf func(pid, depth int) (int, bool)
	keeperOf = func(pid, depth int) (owner int, ok bool) {
		if r, ok := c.known[pid]; ok {
			return r.keeper, true
		}
		stat, ok := readStat(pid)
		switch {
		case pid == self && keeper == self, ok && stat.parent == self && keeper != self:
			owner = pid
		case !ok || depth > len(present):
			return 0, false
		case stat.parent != 0:
			if owner, ok = keeperOf(stat.parent, depth+1); !ok {
				return 0, false
			}
		}
		c.known[pid] = resident{inode: present[pid], keeper: owner}
		return owner, true
	}
	c.trees = map[int]tree{}
	for pid := range present {
		if owner, _ := keeperOf(pid, 0); owner != 0 && owner != pid {
			c.trees[owner] = append(c.trees[owner], pid)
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
