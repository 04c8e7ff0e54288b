package proc

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A server does once what every launch of a bot would repeat: it builds a sandbox, or loads an
// interpreter. It runs under a keeper, and holds one bot at a time, as a child of its own.
//
// Its stdin is a socket. It reports that it is ready, with its user id. For each order, which is
// a keeper's but holds only variables, it reports started with a pidfd, and later spent and exited.
// It reports cleared only if the bot has left nothing behind. Otherwise it exits, and its keeper kills the rest.
type server struct {
	keeper  *keeper
	socket  int
	user    int
	own     tree // the processes that are no bot's
	size    int64
	busy    bool
	lastUse time.Duration
}

const (
	coldLaunches = 2 // of a command, before a server is worth its start
	maxFailures  = 3 // of a command's servers, before it is always started cold
	serverStart  = 20 * time.Second
	serverAnswer = time.Second

	// A station's servers are held to these, and one that has long been idle makes way.
	maxServers       = 48
	maxServersMemory = 512 << 20
	longIdle         = 20 * time.Second
	maxHistories     = 10_000
)

// servers are a station's, each with its key.
type servers map[*server]string

// histories are shared by the stations, so that only a bot's first launches in the whole run are cold.
var histories struct {
	sync.Mutex
	byKey map[string]history
}

type history struct{ launches, failures int }

// addHistory returns the history as it was before.
func addHistory(key string, launches, failures int) history {
	histories.Lock()
	defer histories.Unlock()
	if histories.byKey == nil || len(histories.byKey) > maxHistories {
		histories.byKey = map[string]history{}
	}
	past := histories.byKey[key]
	histories.byKey[key] = history{past.launches + launches, past.failures + failures}
	return past
}

// launchWarm returns nil if the command is to be started cold, which is right after any trouble.
func (g *Group) launchWarm(cmd Command, streams [3]int) (*keeper, int) {
	if cmd.Warm == nil {
		return nil, 0
	}
	key := cmd.Warm.Key + strconv.Itoa(len(g.cores))
	if past := addHistory(key, 1, 0); past.launches < coldLaunches || past.failures >= maxFailures {
		return nil, 0
	}
	s := g.station.servers.idle(key)
	if s == nil && g.station.makeRoom() {
		if s = g.startServer(cmd); s == nil {
			addHistory(key, 0, maxFailures)
			return nil, 0
		}
		g.station.servers[s] = key
	}
	if s == nil {
		return nil, 0
	}
	k := s.launch(cmd.Warm.Vars, streams)
	if k == nil {
		g.station.retire(s, true)
		return nil, 0
	}
	return k, k.child
}

func (all servers) idle(key string) *server {
	for s, its := range all {
		if its == key && !s.busy {
			return s
		}
	}
	return nil
}

func (st *Station) makeRoom() bool {
	var size int64
	for s := range st.servers {
		if !s.busy && now()-s.lastUse > longIdle {
			st.retire(s, false)
		} else {
			size += s.size
		}
	}
	return len(st.servers) < maxServers && size < maxServersMemory
}

func (g *Group) startServer(bot Command) *server {
	cmd, err := bot.Warm.Server()
	if err != nil {
		return nil
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	s := &server{socket: pair[0]}
	unread, output, err := pipe() // its streams are of the kind that its bots' are
	defer closeFDs(unread)
	if err == nil {
		s.keeper, err = g.station.takeKeeper()
	}
	if err == nil {
		_, err = s.keeper.launch(launchOrder{Command: cmd, Cores: g.cores, Stack: stackFor(bot)}, [3]int{pair[1], output, output})
	}
	closeFDs(pair[1], output)
	if err == nil && g.awaitReadable(s.socket, serverStart) {
		if ready := (&keeper{socket: s.socket}).receive(); ready.Kind == reportReady {
			g.station.tracker.relist = 0
			s.user, s.own = int(ready.Value), slices.Clone(g.station.tracker.descendants(s.keeper.pid))
			s.size = s.own.anonymous()
			return s
		}
	}
	g.station.retire(s, false)
	return nil
}

func (g *Group) awaitReadable(fd int, limit time.Duration) bool {
	for deadline := now() + limit; now() < deadline && g.ctx.Err() == nil; {
		fds := []unix.PollFd{readable(fd)}
		if err := poll(fds, samplePeriod); err != nil || fds[0].Revents != 0 {
			return err == nil
		}
	}
	return false
}

// launch returns the server as the keeper of a new bot, or nil.
func (s *server) launch(vars []string, streams [3]int) *keeper {
	for _, fd := range streams {
		if s.user != os.Geteuid() { // only its owner may open a stream again, as /dev/stderr does
			_ = unix.Fchown(fd, s.user, s.user)
		}
	}
	k := &keeper{pid: s.keeper.pid, socket: s.socket, server: s}
	k.send([]byte(strings.Join(vars, "\x00")), unix.UnixRights(streams[:]...))
	var message [reportSize]byte
	control := make([]byte, unix.CmsgSpace(4))
	fds := []unix.PollFd{readable(s.socket)}
	for deadline := now() + clearLimit; k.err == nil && fds[0].Revents == 0 && now() < deadline; {
		k.err = poll(fds, deadline-now())
	}
	n, size, _, _, _ := unix.Recvmsg(s.socket, message[:], control, unix.MSG_DONTWAIT|unix.MSG_CMSG_CLOEXEC)
	handles := rightsIn(control[:size])
	defer closeFDs(handles...)
	if n != reportSize || len(handles) != 1 {
		return nil
	}
	// The server may be in a namespace, where ids are others. A bot that has ended already has none.
	var buf [512]byte
	_, pid, _ := bytes.Cut(readSmall("/proc/self/fdinfo/"+strconv.Itoa(handles[0]), buf[:]), []byte("\nPid:\t"))
	s.busy, k.child = true, int(leadingNumber(pid))
	return k
}

// giveBack frees a bot's server for the next, or if the bot has left anything, ends them both.
func (st *Station) giveBack(k *keeper) {
	if k.await(&k.cleared, serverAnswer) && k.err == nil {
		k.server.busy, k.server.lastUse = false, now()
	} else {
		st.retire(k.server, true)
	}
}

func (st *Station) retire(s *server, failed bool) {
	if key, known := st.servers[s]; known && failed {
		addHistory(key, 0, 1)
	}
	delete(st.servers, s)
	closeFDs(s.socket)
	if s.keeper != nil {
		s.keeper.requestKill()
		st.reclaim(s.keeper)
	}
}

// retireAll lets the servers die side by side.
func (st *Station) retireAll() {
	for s := range st.servers {
		s.keeper.requestKill()
	}
	for s := range st.servers {
		st.retire(s, false)
	}
}

// kill ends the bot that a server holds.
func (s *server) kill(pid int) {
	if pid > 0 {
		_ = syscall.Kill(-pid, syscall.SIGKILL)
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may not have its group yet
	}
}
