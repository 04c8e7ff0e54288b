package debug

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/typo"
)

var (
	//go:embed under_pdb.py
	underPdb string
	//go:embed own_frame.py
	ownFrame string
)

// Debugger is a program that can attach to some bots.
type Debugger struct {
	Name     string
	Continue string // how the person lets the bot run on

	language string // as [build.Bot] has it
	// options go to the bot's runtime, and args to the debugger.
	options func(m *meeting) []string
	args    func(m *meeting) []string
	// A debugger that leaves the bot running is given commands at its first prompt, and has obeyed once it has printed a sign.
	prompt, opening, sign string
}

var debuggers = []*Debugger{
	{Name: "dlv", Continue: "continue", language: "go", args: func(m *meeting) []string { return []string{"attach", m.pid, "--allow-non-terminal-interactive"} }},
	{Name: "gdb", Continue: "continue", language: build.Compiled, args: func(m *meeting) []string {
		return []string{"-q", "-iex", "set confirm off", "-p", m.pid, "-ex", "python exec(" + strconv.Quote(ownFrame) + ")"}
	}},
	{Name: "lldb", Continue: "continue", language: build.Compiled, args: func(m *meeting) []string { return []string{"-p", m.pid} }},
	{Name: "pdb", Continue: "continue", language: "python"},
	{
		Name: "jdb", Continue: "cont", language: "java", prompt: ">", opening: "suspend\nthread 1\nwhere\n", sign: "suspended",
		options: func(m *meeting) []string {
			return []string{"-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=" + m.address}
		},
		args: func(m *meeting) []string { return []string{"-sourcepath", m.sources, "-attach", m.address} },
	},
	{
		Name: "node", Continue: "cont", language: "node", prompt: "debug> ", opening: "pause\n'held'\n", sign: "'held'",
		options: func(m *meeting) []string { return []string{"--inspect=" + m.address} },
		args:    func(m *meeting) []string { return []string{"inspect", m.address} },
	},
}

// Find returns the debugger of a name, or with none the first that is installed and suits the bot.
func Find(name string, bot build.Bot) (*Debugger, error) {
	var names, suitable []string
	for _, d := range debuggers {
		names = append(names, d.Name)
		if d.language != bot.Language && (d.language != build.Compiled || bot.Language != "go") {
			continue
		}
		suitable = append(suitable, d.Name)
		if _, missing := exec.LookPath(d.Name); (name == "" || name == d.Name) && (missing == nil || d.Name == "pdb") {
			return d, nil
		}
	}
	const otherwise = "; --no-debugger shows its answer without one"
	switch {
	case name != "" && !slices.Contains(names, name):
		return nil, typo.Unknown("debugger", name, names)
	case suitable == nil:
		return nil, fmt.Errorf("no debugger is known for %s%s", bot.Label, otherwise)
	}
	return nil, fmt.Errorf("%s needs %s to be installed and chosen%s", bot.Label, strings.Join(suitable, " or "), otherwise)
}

// meeting is where a debugger finds its bot.
type meeting struct {
	*Debugger
	pid, address, sources string
	listener              net.Listener // for pdb, which is inside the bot
	dir                   string
}

// prepare changes the bot's command so that the debugger can attach later.
func (d *Debugger) prepare(command *proc.Command, bot build.Bot) (m *meeting, err error) {
	m = &meeting{Debugger: d, sources: filepath.Dir(filepath.Dir(bot.Program)) + ":" + filepath.Dir(bot.Program)}
	switch {
	case d.Name == "pdb":
		if m.dir, err = os.MkdirTemp("", "referee-pdb-"); err != nil {
			return nil, err
		}
		m.address = filepath.Join(m.dir, "socket")
		if m.listener, err = net.Listen("unix", m.address); err != nil {
			m.close()
			return nil, err
		}
		script := slices.IndexFunc(command.Args, func(word string) bool { return source.Family(word) != "python" && !strings.HasPrefix(word, "-") })
		command.Path, command.Args = bot.Interpreter, slices.Concat([]string{bot.Interpreter, "-c", underPdb, m.address}, command.Args[max(script, 0):])
	case d.options != nil:
		free, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		m.address = free.Addr().String()
		free.Close()
		if command.Path != bot.Interpreter { // a script with a #! line
			command.Path, command.Args = bot.Interpreter, append([]string{bot.Interpreter}, command.Args...)
		}
		command.Args = slices.Insert(slices.Clone(command.Args), 1, d.options(m)...)
	default:
		*command = command.Traceable()
	}
	return m, nil
}

func (m *meeting) close() {
	if m.listener != nil {
		m.listener.Close()
	}
	_ = os.RemoveAll(m.dir) // which is temporary
}

// attach returns once the bot is held. The channel is closed when the person leaves.
func (m *meeting) attach(ctx context.Context, pid int, in io.Reader, out io.Writer) (<-chan struct{}, error) {
	// From now on Ctrl-C is the debugger's.
	signal.Reset(os.Interrupt)
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	left := make(chan struct{})
	if m.listener != nil {
		return left, m.relay(pid, in, out, interrupts, left)
	}
	m.pid = strconv.Itoa(pid)
	cmd := exec.CommandContext(ctx, m.Name, m.args(m)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = in, out, out, time.Second
	prompted, signed := make(chan struct{}), make(chan struct{})
	var commands io.WriteCloser
	if m.opening != "" {
		cmd.Stdin, cmd.Stdout = nil, &lookout{Writer: &lookout{Writer: out, sign: m.prompt, seen: prompted}, sign: m.sign, seen: signed}
		commands, _ = cmd.StdinPipe() // Start reports a lack of descriptors
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() { _ = cmd.Wait(); close(left) }() // it says itself what went wrong
	if commands != nil {
		go func() {
			<-prompted
			_, _ = io.WriteString(commands, m.opening)
			<-signed
			_, _ = io.Copy(commands, in)
			commands.Close()
		}()
	}
	const unseen = 5 * time.Second // where a held process cannot be told
	for began := time.Now(); ; {
		select {
		case <-left:
			return nil, fmt.Errorf("%s ended before it held the bot", m.Name)
		case <-signed:
			return left, nil
		case <-time.After(2 * time.Millisecond):
			if commands == nil && (proc.IsHeld(pid) || !proc.SeesTrees && time.Since(began) > unseen) {
				return left, nil
			}
		}
	}
}

// relay wakes pdb in the bot, and joins it to the terminal.
func (m *meeting) relay(pid int, in io.Reader, out io.Writer, interrupts chan os.Signal, left chan struct{}) error {
	_ = m.listener.(*net.UnixListener).SetDeadline(time.Now().Add(patience))
	conn, err := m.listener.Accept() // the bot has its handler once it has connected
	if err == nil {
		err = syscall.Kill(pid, syscall.SIGUSR1)
	}
	if err == nil {
		_, err = conn.Read(make([]byte, 1))
	}
	if err != nil {
		return errors.Join(errors.New("pdb did not start in the bot"), err)
	}
	go func() {
		_, _ = io.Copy(conn, in)
		_ = conn.(*net.UnixConn).CloseWrite()
	}()
	go func() { _, _ = io.Copy(out, conn); close(left) }()
	go func() {
		for range interrupts {
			_ = syscall.Kill(pid, syscall.SIGINT)
		}
	}()
	return nil
}

// lookout passes output on, and says when it has held a sign.
type lookout struct {
	io.Writer
	sign   string
	seen   chan struct{}
	before []byte
}

func (l *lookout) Write(p []byte) (int, error) {
	if l.sign != "" {
		if l.before = append(l.before, p...); bytes.Contains(l.before, []byte(l.sign)) {
			l.sign = ""
			close(l.seen)
		}
	}
	return l.Writer.Write(p)
}
