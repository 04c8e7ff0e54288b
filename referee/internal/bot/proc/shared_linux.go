package proc

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// sharedMemory is the size, by inode, of each piece of shared memory that a bot has. Its
// pages stay in memory when no process has them resident, as after the child that filled them has gone.
type sharedMemory map[uint64]int64

// machineShared is how much shared memory the whole machine holds.
func machineShared() int64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info) // which cannot fail
	return int64(info.Sharedram) * int64(info.Unit)
}

// unseen measures the pieces again, and returns how much of them is not in the tree's resident size.
func (s *sharedMemory) unseen(t tree) (total int64) {
	pieces, resident := sharedMemory{}, int64(0)
	for _, pid := range t {
		resident += kilobytes(procPath(pid, "smaps_rollup"), "\nPss_Shmem:")
		maps, _ := os.ReadFile(procPath(pid, "maps")) // it may have ended
		for line := range bytes.Lines(maps) {
			if !bytes.HasSuffix(line, []byte(" /dev/zero (deleted)\n")) && !bytes.Contains(line, []byte(" /SYSV")) && !bytes.Contains(line, []byte(" /memfd:")) {
				continue
			}
			var from, to, offset int64
			var inode uint64
			var mode, device string
			if _, err := fmt.Sscanf(string(line), "%x-%x %s %x %s %d", &from, &to, &mode, &offset, &device, &inode); err != nil {
				continue
			}
			if size, ok := filled(procPath(pid, fmt.Sprintf("map_files/%x-%x", from, to))); ok {
				pieces[inode] = size
			} else { // only root may look, so it counts as full, and as large as it has ever been
				pieces[inode] = max(pieces[inode], (*s)[inode], offset+to-from)
			}
		}
	}
	for _, pid := range t {
		listNumbers(procPath(pid, "fd"), func(fd int, _ uint64) {
			path := procPath(pid, "fd/"+strconv.Itoa(fd))
			var stat unix.Stat_t
			if target, _ := os.Readlink(path); strings.HasPrefix(target, "/memfd:") && unix.Stat(path, &stat) == nil {
				pieces[stat.Ino] = stat.Blocks * 512
			}
		})
	}
	for _, size := range pieces {
		total += size
	}
	*s = pieces
	return max(0, total-resident)
}

func filled(path string) (int64, bool) {
	var stat unix.Stat_t
	err := unix.Stat(path, &stat)
	return stat.Blocks * 512, err == nil
}
