package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"botmatch/protocol"
)

// Command is a program to launch.
type Command struct {
	Path string
	Args []string // with the program's name first
	Dir  string
	Env  []string // the whole environment

	Pipe   bool  // stdout is a pipe, not a pty
	Memory int64 // bytes for its whole tree; 0 is no limit

	// Silent is not nil if the pipe is on trial. If a greeting is then late, it is called, and the bot is started afresh on a pty.
	Silent func()

	Warm *Warm // nil if it is always started afresh

	// Answers cuts its stdout into answers. Nil is the referee's own protocol.
	Answers Framer

	// Stderr gets what the bot writes there, during the match's own calls.
	// It must not block or keep the bytes.
	Stderr func([]byte)
	// Pause is called now and then during a long wait for an answer. It may
	// block: the bot is not charged for that time.
	Pause func()
}

// Warm is a quicker way to the same process, for a command that is launched often.
type Warm struct {
	Key    string                  // is equal for commands that differ only in the values of Vars
	Vars   []string                // of this launch
	Server func() (Command, error) // speaks as a [server] does
}

// Inherit returns the referee's environment with some variables replaced, and without those that a
// child must not see: forced colour, and a cluster's credentials.
func Inherit(replaced []string) []string {
	return append(slices.DeleteFunc(os.Environ(), func(pair string) bool {
		prefix := pair[:strings.IndexByte(pair, '=')+1]
		return prefix == "FORCE_COLOR=" || strings.HasPrefix(prefix, "NATS_") ||
			slices.ContainsFunc(replaced, func(other string) bool { return strings.HasPrefix(other, prefix) })
	}), replaced...)
}

// Framer is what [protocol.Scanner] is, for any way of talking.
type Framer interface {
	Feed([]byte)
	Next() ([]byte, protocol.Framing)
	Pending() []byte
}

// ExecError means that the program itself cannot be executed. Any other error
// of this package is the referee's own trouble.
type ExecError struct {
	Path string
	Err  error
}

func (e *ExecError) Error() string { return fmt.Sprintf("cannot execute %s: %v", e.Path, e.Err) }
func (e *ExecError) Unwrap() error { return e.Err }

// Process is a running bot, with all that it has started.
type Process struct {
	group   *Group
	keeper  *keeper // nil once dismissed
	pid     int
	command Command

	stdin, stdout, stderr int // our ends, non-blocking
	output                output
	stderrEnlarged        bool

	greetings   [][]byte
	firstOutput []byte // what it wrote while it was greeted

	answers Framer
	unsent  []byte // the rest of a request
	slow    bool   // its last move took long enough to be measured

	held         bool
	stopped      tree
	stoppedAt    time.Duration // its processor time then
	owed         time.Duration // taken out of turn, and not yet charged
	shared       sharedMemory
	mayHaveGrown bool
	overMemory   int64 // its size when it was found over the limit
	peakMemory   int64
	cpu          time.Duration
}

// Launch starts a bot in a session of its own, on the match's cores.
func (g *Group) Launch(cmd Command) (*Process, error) {
	stdout := toPty
	if cmd.Pipe || len(g.station.needsPipe) > 0 && g.station.needsPipe[cmd.key()] {
		stdout = toPipe
	}
	p := new(Process)
	if err := g.start(p, cmd, stdout); err != nil {
		return nil, err
	}
	return p, nil
}

// maxStack is what online judges commonly give. The whole memory limit would be
// too much: glibc reserves as much again for every thread, and a runaway
// recursion should crash well before its move is late.
const maxStack = 256 << 20

// start makes p a new run of cmd.
func (g *Group) start(p *Process, cmd Command, stdout output) error {
	ours, theirs, err := openStreams(stdout)
	if err != nil {
		return fmt.Errorf("cannot open a bot's streams: %w", err)
	}
	defer closeFDs(theirs[:]...)
	k, pid := g.launchWarm(cmd, theirs)
	if k == nil {
		if k, pid, err = g.launchCold(cmd, theirs); err != nil {
			closeFDs(ours[:]...)
			return err
		}
	}
	*p = Process{
		group: g, keeper: k, pid: pid, command: cmd, mayHaveGrown: true,
		stdin: ours[0], stdout: ours[1], stderr: ours[2], output: stdout, answers: cmd.Answers,
	}
	if p.answers == nil {
		p.answers = new(protocol.Scanner)
	}
	g.processes = append(g.processes, p)
	return nil
}

func stackFor(cmd Command) uint64 { return uint64(min(maxStack, cmp.Or(cmd.Memory, maxStack))) }

func (g *Group) launchCold(cmd Command, streams [3]int) (k *keeper, pid int, err error) {
	if k, err = g.station.takeKeeper(); err != nil {
		return nil, 0, err
	}
	if pid, err = k.launch(launchOrder{Command: cmd, Cores: g.cores, Stack: stackFor(cmd)}, streams); err != nil {
		k.hangUp()
		k.wait()
		return nil, 0, launchError(cmd.Path, err)
	}
	return k, pid, nil
}

func launchError(path string, err error) error {
	for _, own := range []error{syscall.ENOENT, syscall.EACCES, syscall.ENOEXEC, syscall.ENOTDIR, syscall.ELOOP, syscall.ENAMETOOLONG, syscall.E2BIG, errNUL} {
		if errors.Is(err, own) {
			return &ExecError{Path: path, Err: err}
		}
	}
	return fmt.Errorf("cannot start %s: %w", path, err)
}

// Usage is what a bot's whole tree consumed.
type Usage struct {
	CPU        time.Duration
	PeakMemory int64 // resident bytes; 0 where that cannot be read
}

// Usage is complete once the bot has been dismissed.
func (p *Process) Usage() Usage { return Usage{CPU: p.cpu, PeakMemory: p.peakMemory} }

// OverMemory returns the bot's size if it has been killed for exceeding the
// limit, which may happen while another bot is asked, and otherwise 0.
func (p *Process) OverMemory() int64 { return p.overMemory }

func (p *Process) tree() tree {
	all := p.group.station.tracker.descendants(p.keeper.pid)
	if s := p.keeper.server; s != nil {
		return slices.DeleteFunc(slices.Clone(all), func(pid int) bool { return slices.Contains(s.own, pid) })
	}
	return all
}

// signalGroup does nothing for a bot that ended before its id was known.
func (p *Process) signalGroup(signal syscall.Signal) {
	if p.pid > 0 {
		_ = syscall.Kill(-p.pid, signal)
	}
}

func (p *Process) measureMemory() {
	p.mayHaveGrown = !p.held
	limit := p.command.Memory
	tree := p.tree()
	size := tree.resident(limit)
	if len(p.shared) > 0 || p.group.sharedHasGrown() {
		size += p.shared.unseen(tree)
	}
	p.peakMemory = max(p.peakMemory, size)
	if limit > 0 && size > limit && p.overMemory == 0 {
		p.overMemory = size
		p.keeper.requestKill()
	}
}

// stop suspends the bot's whole tree.
func (p *Process) stop() {
	if p.held || p.keeper.cleared {
		return
	}
	p.held = true
	p.signalGroup(syscall.SIGSTOP)
	p.stopped = p.tree() // some of it may have left the group
	p.stopped.stopThreads()
	p.stoppedAt = p.stopped.processorTime()
}

// audit returns the time that a stopped bot has taken all the same, as it can by having a
// timer continue it, and adds that to what it owes.
func (p *Process) audit() time.Duration {
	if !p.held {
		return 0
	}
	// Each thread runs for a moment in order to stop.
	const stopping = 2 * time.Millisecond
	taken := p.tree().processorTime() - p.stoppedAt
	if taken < stopping {
		return 0
	}
	p.owed, p.stoppedAt, p.mayHaveGrown = p.owed+taken, p.stoppedAt+taken, true
	return taken
}

func (p *Process) wake() {
	p.mayHaveGrown = true
	if !p.held {
		return
	}
	p.held = false
	for _, pid := range p.stopped {
		_ = syscall.Kill(pid, syscall.SIGCONT)
	}
	p.signalGroup(syscall.SIGCONT)
}

// wakeStragglers continues the children that were born stopped. If a bot was inside fork from
// its stop to its wake, Linux hands the child the first signal, and drops the second as ignored.
func (p *Process) wakeStragglers() {
	if p.stopped == nil {
		return
	}
	for _, pid := range p.tree() {
		if !slices.Contains(p.stopped, pid) && isStopped(pid) {
			_ = syscall.Kill(pid, syscall.SIGCONT)
		}
	}
}

// readStderr makes one read, and returns how much came.
func (p *Process) readStderr() int {
	buf := p.group.station.buf
	n := readOrClose(&p.stderr, buf)
	if n == len(buf) && !p.stderrEnlarged {
		p.stderrEnlarged = true
		enlargePipe(p.stderr)
	}
	if n > 0 && p.command.Stderr != nil {
		p.command.Stderr(buf[:n])
	}
	return n
}

// DrainStderr reads what is in the pipe now. The bound is for a bot that keeps writing.
func (p *Process) DrainStderr() {
	for range 2 * largePipe / len(p.group.station.buf) {
		if p.readStderr() < len(p.group.station.buf) {
			return
		}
	}
}

// release waits for a kill that has been requested, and frees what the bot held.
func (p *Process) release() {
	k := p.keeper
	if k.server != nil {
		p.group.station.giveBack(k)
	} else if !p.group.station.reclaim(k) {
		p.signalGroup(syscall.SIGKILL)
	}
	p.DrainStderr()
	closeFDs(p.stdin, p.stdout, p.stderr)
	p.stdin, p.stdout, p.stderr = closed, closed, closed
	p.cpu, p.keeper = k.cpu, nil
}
