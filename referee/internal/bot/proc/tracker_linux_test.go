package proc

import (
	"fmt"
	"os/exec"
	"slices"
	"testing"
	"time"
)

func TestTrackerFollowsNewProcessesBetweenListings(t *testing.T) {
	// Each line that the shell reads takes it one step on.
	shell := exec.CommandContext(t.Context(), "sh", "-c", "read _; sleep 60 & echo $!; read _; kill $!; wait; echo 0; read _")
	in, _ := shell.StdinPipe()
	out, _ := shell.StdoutPipe()
	if err := shell.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = shell.Wait() })
	step := func() (pid int) {
		fmt.Fprintln(in)
		if _, err := fmt.Fscanln(out, &pid); err != nil {
			t.Fatal(err)
		}
		return pid
	}
	var c tracker
	look := func() tree {
		defer func() { c.relist = now() + time.Hour }()
		return c.descendants(shell.Process.Pid)
	}
	look()
	if got := look(); len(got) != 0 {
		t.Errorf("before any child: %v", got)
	}
	child := step()
	if got := look(); !slices.Equal(got, tree{child}) {
		t.Errorf("got %v, want %d", got, child)
	}
	step()
	if got := look(); len(got) != 0 {
		t.Errorf("after the child has ended: %v", got)
	}
}
