package proc

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// quota is the tightest limit that a control group, as of a container, puts on this
// process's processor time. A group that has used its share is throttled: nothing in it runs.
type quota struct {
	cores float64 // infinite if there is no limit
	stat  string  // the group's counters
	seen  time.Duration
}

var ownQuota = sync.OnceValue(func() quota {
	groups, _ := os.ReadFile("/proc/self/cgroup") // a system without them has no quota
	return findQuota("/sys/fs/cgroup", string(groups))
})

// findQuota reads both versions of cgroups(7). A container sees its own group as the root.
func findQuota(root, groups string) quota {
	q := quota{cores: math.Inf(1)}
	for line := range strings.Lines(groups) {
		parts := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(parts) < 3 || parts[1] != "" && !slices.Contains(strings.Split(parts[1], ","), "cpu") {
			continue
		}
		for group := filepath.Join("/", parts[2]); ; group = filepath.Dir(group) {
			dir := filepath.Join(root, parts[1], group)
			var limits []byte
			for _, name := range []string{"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"} {
				content, _ := os.ReadFile(filepath.Join(dir, name)) // each version has some of them
				limits = append(append(limits, bytes.TrimSpace(content)...), ' ')
			}
			var allowed, period float64
			if _, err := fmt.Sscan(string(limits), &allowed, &period); err == nil && allowed > 0 && allowed/period < q.cores {
				q.cores, q.stat = allowed/period, filepath.Join(dir, "cpu.stat")
			}
			if group == "/" {
				break
			}
		}
	}
	q.throttled()
	return q
}

// throttled is how long the group has been throttled since the last call.
func (q *quota) throttled() time.Duration {
	if q.stat == "" {
		return 0
	}
	counters, _ := os.ReadFile(q.stat) // failing that, nothing is excused
	before := q.seen
	for key, unit := range map[string]time.Duration{"throttled_usec ": time.Microsecond, "throttled_time ": time.Nanosecond} {
		var count time.Duration
		if _, value, ok := strings.Cut(string(counters), "\n"+key); ok {
			_, _ = fmt.Sscan(value, &count)
			q.seen = count * unit
		}
	}
	return max(0, q.seen-before)
}
