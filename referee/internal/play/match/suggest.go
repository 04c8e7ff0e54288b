package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/proc"
	"botmatch/referee/internal/play/dialect"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/text/escape"
)

// trialLimit bounds the wait for a bot that may be in a dialect. It allows for google2010's first move.
const trialLimit = 3500 * time.Millisecond

// suggestDialect tries a bot that failed the handshake in the game's dialect, and names that in the hint if it plays.
func (b *bot) suggestDialect(fault *Fault) {
	d, seat := dialect.OfPrograms(b.match.spec.Game), b.match.spec.Seats[b.seat]
	isNative := b.name != "" || b.program.Bundled || strings.Contains(strings.ToUpper(fault.Got), "I AM")
	if d == nil || b.match.spec.Own != nil || seat.Dialect != "" || isNative || fault.Kind == FaultBuild || fault.Kind == FaultMemory {
		return
	}
	if b.match.host.Station.Remember(fmt.Sprintf("%s %q %q", d.Game, b.program.Command, b.program.Dir), func() bool { return b.speaks(d) }) {
		fault.Hint = fmt.Sprintf("it answers as a bot of the %s dialect does: name it as %s", d.Name, escape.Shell(d.Name+":"+seat.Arg))
	}
}

// overheard is a wire that keeps the start of all that the bot writes.
type overheard struct {
	dialect.Wire
	said []byte
}

func (o *overheard) Feed(p []byte) {
	o.said = append(o.said, p[:min(len(p), maxQuoted-len(o.said))]...)
	o.Wire.Feed(p)
}

// speaks reports whether the bot, started afresh, answers the game's usual opening with a move and nothing else.
func (b *bot) speaks(d *dialect.Dialect) bool {
	m := b.match
	_, state, err := engine.Start(d.Game, game.Setup{Players: len(m.spec.Seats)})
	if err != nil {
		return false
	}
	seat, _ := state.Next()
	wire := &overheard{Wire: d.Open(seat)}
	command, err := m.host.command(b.program, d, m.spec.Env(b.seat, m.Game.Seats[seat]).Vars())
	if err != nil {
		return false
	}
	command.Answers, command.Memory, command.Pipe = wire, b.limits.Memory, d.Pipe
	process, err := m.processes.Launch(command)
	if err != nil {
		return false
	}
	defer m.processes.Dismiss(0, process)
	reply, err := process.Ask(wire.Request(state.View()), min(trialLimit, cmp.Or(b.limits.StartTimeout, trialLimit)))
	if err != nil || reply.Status != proc.Answered {
		return false
	}
	_, err = wire.Move(reply.Text)
	said := bytes.TrimSpace(wire.said)
	return err == nil && (len(said) == 1 || json.Valid(said) && d.Name == harness.CMIMC)
}
