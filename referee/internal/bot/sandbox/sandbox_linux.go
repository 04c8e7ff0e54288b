//go:build amd64 || arm64

package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Sandbox wraps programs. Its methods may be called from any goroutine.
type Sandbox struct {
	bwrap   string
	asRoot  bool     // each program is given a user of its own, since limits do not bind root
	log     *os.File // what bubblewrap and the stages complain of; no program can reach it
	system  view
	allowed view

	mu      sync.Mutex
	hidden  []string
	wrapped map[string]Program
	passed  map[string]bool // the trials
	shims   map[string]string
	copies  copies
}

// New returns a sandbox that also shows the allowed paths, read-only. It proves
// by a trial that the sandbox works here, or else says why not.
func New(allow []string) (*Sandbox, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("the sandbox needs bubblewrap, and there is no bwrap on PATH: install it, as with `sudo apt install bubblewrap`")
	}
	s := &Sandbox{bwrap: bwrap, asRoot: isRealRoot(), system: systemView(), allowed: view{}, wrapped: map[string]Program{}, passed: map[string]bool{}, shims: map[string]string{}}
	if !s.asRoot && !countsProcessesByNamespace() {
		return nil, errors.New("the sandbox needs Linux 5.14 or newer to limit a bot's processes, unless the referee is run by root")
	}
	log, err := unix.MemfdCreate("sandbox-log", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("setting up the sandbox: %w", err)
	}
	s.log = os.NewFile(uintptr(log), "sandbox-log")
	home, _ := os.UserHomeDir()
	s.Hide(".", home)
	for _, path := range allow {
		if err := s.allow(path); err != nil {
			s.Close()
			return nil, fmt.Errorf("--allow %s: %w", path, err)
		}
	}
	if err := s.prove(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// isRealRoot is false for the root of a rootless container, whom limits do bind.
func isRealRoot() bool {
	mapping, err := os.ReadFile("/proc/self/uid_map")
	fields := strings.Fields(string(mapping))
	return os.Geteuid() == 0 && (err != nil || len(fields) > 1 && fields[0] == "0" && fields[1] == "0")
}

func countsProcessesByNamespace() bool {
	var name unix.Utsname
	var major, minor int
	if unix.Uname(&name) != nil {
		return false
	}
	_, err := fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &major, &minor)
	return err == nil && (major > 5 || major == 5 && minor >= 14)
}

// Hide keeps other bots and results out of sight even where they lie in a system
// folder or an interpreter's. Everything elsewhere is hidden anyway. It takes
// nothing from a program's own files or from the allowed paths.
func (s *Sandbox) Hide(paths ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range paths {
		if abs, err := filepath.Abs(path); err == nil {
			if resolved, err := filepath.EvalSymlinks(abs); err == nil && !slices.Contains(s.hidden, resolved) {
				s.hidden = append(s.hidden, resolved)
				clear(s.wrapped)
			}
		}
	}
}

// Wrap returns the command that runs p confined. p.Env holds only the variables
// to add; the result's Env is the whole environment. The first call for a program
// tries it out, and later ones are cheap.
//
// The command must be started in a session of its own. If the program dies of a
// signal, the command exits with 128 plus that signal.
func (s *Sandbox) Wrap(p Program) (Program, error) { return s.wrap(p, modePlay) }

// WrapServer is [Sandbox.Wrap] for a [proc.Warm] start: one sandbox serves for as long as p leaves it as it was.
func (s *Sandbox) WrapServer(p Program) (Program, error) { return s.wrap(p, modeServe) }

func (s *Sandbox) wrap(p Program, mode string) (Program, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := fmt.Sprintf("%s %q %q %q %q", mode, p.Path, p.Args, p.Dir, p.Files)
	wrapped, ok := s.wrapped[key]
	if !ok {
		var err error
		if wrapped, err = s.prepare(p, mode); err != nil {
			return Program{}, err
		}
		s.wrapped[key] = wrapped
	}
	wrapped.Args = slices.Clone(wrapped.Args)
	wrapped.Env = overlay(wrapped.Env, p.Env)
	return wrapped, nil
}

// WrapBuild is [Sandbox.Wrap] for a build, which may write in p.Dir, sees all the usual
// compilers and has roomier limits.
func (s *Sandbox) WrapBuild(p Program) (Program, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	wrapped, err := s.prepare(p, modeBuild)
	wrapped.Env = overlay(wrapped.Env, p.Env)
	return wrapped, err
}

func overlay(base, added []string) []string {
	env := slices.DeleteFunc(slices.Clone(base), func(old string) bool {
		prefix := old[:strings.IndexByte(old, '=')+1]
		return slices.ContainsFunc(added, func(variable string) bool { return strings.HasPrefix(variable, prefix) })
	})
	return append(env, added...)
}

// Err reports whether any wrapped command has failed before reaching its program.
// Ask before blaming a program for an early exit. No program can cause such an error.
func (s *Sandbox) Err() error {
	text := make([]byte, 1024)
	n, _ := s.log.ReadAt(text, 0)
	if n == 0 {
		return nil
	}
	first, _, _ := strings.Cut(string(text[:n]), "\n")
	return fmt.Errorf("the sandbox failed to start: %s", first)
}

// Close removes what the sandbox has kept. No wrapped command may start after it.
func (s *Sandbox) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.log.Close(), s.copies.remove())
}

func (s *Sandbox) prepare(p Program, mode string) (Program, error) {
	l, err := s.layOut(p, mode)
	if err != nil {
		return Program{}, err
	}
	trial := s.command(l, modeCheck, l.needed)
	if key := strings.Join(trial.Args, "\x00"); !s.passed[key] {
		if err := try(trial); err != nil {
			return Program{}, cmp.Or(s.prove(), fmt.Errorf("%w: %w", ErrUnfit, err))
		}
		s.passed[key] = mode != modeBuild
	}
	return s.command(l, mode, append([]string{l.program}, l.args...)), nil
}

// prove starts an empty sandbox, whose inner stage tests its own confinement.
func (s *Sandbox) prove() error {
	err := try(s.command(&layout{view: s.baseView(), dir: "/"}, modeCheck, nil))
	if err == nil {
		return nil
	}
	return fmt.Errorf("the sandbox does not work here (%w)%s", err, likelyCause(err.Error(), os.DirFS("/proc/sys")))
}

// likelyCause explains a complaint of bubblewrap's, if it can, by the kernel's settings.
func likelyCause(complaint string, sysctls fs.FS) string {
	if strings.Contains(complaint, "Unknown option") {
		return ": it needs bubblewrap 0.8 or newer"
	}
	if !slices.ContainsFunc([]string{"namespace", "not permitted", "Permission denied"}, func(sign string) bool { return strings.Contains(complaint, sign) }) {
		return ""
	}
	for _, setting := range []string{"user.max_user_namespaces=0", "kernel.unprivileged_userns_clone=0", "kernel.apparmor_restrict_unprivileged_userns=1"} {
		name, forbidding, _ := strings.Cut(setting, "=")
		value, _ := fs.ReadFile(sysctls, strings.ReplaceAll(name, ".", "/"))
		if strings.TrimSpace(string(value)) == forbidding {
			return ": it needs user namespaces, which the sysctl " + setting + " forbids"
		}
	}
	return ": it needs user namespaces and mounts of its own, which a container allows only if it is started with --privileged or the like"
}

// try runs a check, and wants to hear from the inner stage itself that it passed.
func try(p Program) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.Path)
	cmd.Args, cmd.Dir, cmd.Env = p.Args, p.Dir, p.Env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = 10 * time.Second
	output, err := cmd.CombinedOutput()
	switch said := strings.TrimSpace(string(output)); {
	case err == nil && strings.HasSuffix(said, checkPassed):
		return nil
	case said != "":
		return errors.New(said)
	case err == nil:
		return errors.New("bwrap did not run the trial")
	}
	return err
}

// command returns the outer stage, which starts bubblewrap, which starts the inner stage with args.
func (s *Sandbox) command(l *layout, mode string, args []string) Program {
	log, user := fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), s.log.Fd()), keepUser
	if mode == modeCheck {
		log = ""
	}
	line := []string{"referee", outerStage, log, s.bwrap,
		"--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
		"--hostname", "sandbox", "--cap-drop", "ALL"}
	if s.asRoot {
		user = changeUser
		line = append(line, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_CHOWN")
	} else {
		line = append(line, "--unshare-user")
	}
	line = append(line, l.view.arguments(limitsOf(mode).temp)...)
	line = append(line, "--chdir", l.dir, "--", fmt.Sprintf("/proc/self/fd/%d", selfFD), innerStage, mode, user)
	path := strings.Join(append(slices.Clone(l.path), "/usr/local/bin", "/usr/bin", "/bin"), ":")
	return Program{
		Path: "/proc/self/exe", Args: append(line, args...), Dir: "/",
		Env: []string{"PATH=" + path, "HOME=" + tempDir, "TMPDIR=" + tempDir, "USER=bot", "LANG=C.UTF-8"},
	}
}
