package match

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
)

// crowd starts busy loops, each in its own session. Called from an observer,
// they inherit the match's core.
func crowd(t *testing.T, loops int) {
	self, _ := os.Executable()
	for range loops {
		cmd := exec.Command(self, "child", "spin", "crowd")
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	}
}

func TestBusyMachine(t *testing.T) {
	needsLinux(t)
	for name, fair := range map[string]bool{"fair": true, "wall": false} {
		t.Run(name, func(t *testing.T) {
			spec := duel("works", "good")
			spec.Limits.Timeout, spec.Limits.FairClock, spec.Limits.KillLate = 300*time.Millisecond, fair, true
			wrapped := &spec.Seats[0]
			wrapped.Command = append([]string{"/bin/sh", "-c", `"$@"; exit`, wrapped.Command[3]}, wrapped.Command...)
			p := play(t, spec, Observer{Start: func(*game.Game, engine.State) { crowd(t, 5) }}).Players[0]
			if late := p.Late > 0; late == fair {
				t.Errorf("late is %v: %+v, %+v", late, p, p.Fault)
			}
			if fair && (p.MoveMS.Mean < 80 || p.WallMS < 4*300 || p.CPUMS < 400 || p.PeakMemory == 0) {
				t.Errorf("four moves of 100 ms on a crowded core are accounted as %+v", p)
			}
		})
	}
}

func TestWaitingBotIsStopped(t *testing.T) {
	needsLinux(t)
	r := play(t, duel("works", "child spins"))
	// Left running, the spinner would get as much of the core as the worker does.
	if worker, spinner := r.Players[0].CPUMS, r.Players[1].CPUMS; spinner > worker/2 {
		t.Errorf("the waiting bot used %v ms, and the thinking one %v ms", spinner, worker)
	}
}

func TestMemoryIsWatchedOutOfTurn(t *testing.T) {
	needsLinux(t)
	spec := duel("good", "eats waiting")
	spec.Limits.Memory = 200 << 20
	// The first move is held back until the second bot, which is never asked, has eaten.
	eaten := false
	r := play(t, spec, Observer{Message: func(_ int, _ bool, text []byte) {
		if !eaten && strings.HasPrefix(string(text), "TRON") {
			eaten = true
			awaitFile(t, filepath.Join(os.TempDir(), spec.Seats[0].Command[3]))
		}
	}})
	if fault := r.Players[1].Fault; fault == nil || fault.Kind != FaultMemory || fault.Turn != 0 || r.Standing(0) != Won {
		t.Errorf("%+v, %+v", r, fault)
	}
}

// awaitFile asks the bot to eat by making a file, and waits until it has removed that.
func awaitFile(t *testing.T, path string) {
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	defer os.Remove(path)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat(path); err != nil {
			return
		}
	}
	t.Fatal("the bot did not eat")
}
