package proc

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestQuotaIsTheTightestAbove(t *testing.T) {
	for name, c := range map[string]struct {
		groups, stat, before, after string
		files                       map[string]string
	}{
		"version 2": {"0::/a/b\n", "a/cpu.stat", "x 1\nthrottled_usec 10\n", "x 1\nthrottled_usec 3010\n",
			map[string]string{"a/b/cpu.max": "max 100000\n", "a/cpu.max": "150000 100000\n", "cpu.max": "400000 100000\n"}},
		"version 1, in a container": {"3:cpuset:/\n2:cpu,cpuacct:/docker/1\n", "cpu,cpuacct/cpu.stat", "x 1\nthrottled_time 5\n", "x 1\nthrottled_time 3000005\n",
			map[string]string{"cpu,cpuacct/cpu.cfs_quota_us": "75000\n", "cpu,cpuacct/cpu.cfs_period_us": "50000\n"}},
	} {
		root := t.TempDir()
		save := func(name, content string) {
			path := filepath.Join(root, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		for name, content := range c.files {
			save(name, content)
		}
		save(c.stat, c.before)
		q := findQuota(root, c.groups)
		if save(c.stat, c.after); q.cores != 1.5 || q.throttled() != 3*time.Millisecond || q.throttled() != 0 {
			t.Errorf("%s: %+v", name, q)
		}
	}
}
