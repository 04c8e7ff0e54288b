// Package protocol is the conversation between the referee and a bot, from
// both ends. It knows no game.
//
// The referee writes a message to the bot's stdin, and the bot answers on its
// stdout. A message is one or more lines and then an empty line. An answer is
// one line and then an empty line. The first two exchanges are the handshake,
// and the third is repeated for each move:
//
//	HELLO                       I AM <name>
//	YOU ARE <seat>              OK
//	<GAME>, then the position   MOVE <words>
//
// # In a bot
//
// [Serve] holds the whole conversation, and calls a function with each
// [Request]. It returns when the match is over. [ReadEnv] gives the time limit
// and the seed; a bot that draws only from that seed can be replayed. Stdout is
// for answers alone, so print anything else on stderr. To test a bot with no
// process, give [ServeOn] a string of messages.
//
// # In a referee
//
// Send [Hello], [YouAre] and then each request. Feed whatever the bot writes to
// a [Scanner], which says when an answer is whole or can no longer be right,
// and take the answer apart with [CutWords].
package protocol

import (
	"os"
	"strconv"
	"time"
)

// Hello is the first message that a bot receives.
const Hello = "HELLO\n\n"

const seatPrefix = "YOU ARE "

// YouAre is the second message that a bot receives.
func YouAre(seat string) string { return seatPrefix + seat + "\n\n" }

// WantsClock may follow a bot's OK. If it has a bank, each request then has a [ClockLine] after its first.
const WantsClock = "CLOCK"

// ClockLine gives what is left in a bank, in whole milliseconds.
func ClockLine(remaining time.Duration) string {
	return WantsClock + " " + strconv.FormatInt(remaining.Milliseconds(), 10) + "\n"
}

// Env is what the referee tells a bot through its environment.
type Env struct {
	Game    string
	Players int
	Timeout time.Duration // for each move; 0 is no limit
	Seed    uint64        // below 2^31

	// Bank is the total for its moves, or 0 if there is none. Increment is added after each.
	Bank, Increment time.Duration
}

// ReadEnv reads this process's environment. What is unset or unreadable is zero.
func ReadEnv() Env {
	number := func(name string) uint64 {
		n, err := strconv.ParseUint(os.Getenv(name), 10, 63)
		if err != nil {
			return 0
		}
		return n
	}
	return Env{
		Game:      os.Getenv("REFEREE_GAME"),
		Players:   int(number("REFEREE_PLAYERS")),
		Timeout:   time.Duration(number("REFEREE_TIMEOUT_MS")) * time.Millisecond,
		Seed:      number("REFEREE_SEED"),
		Bank:      time.Duration(number("REFEREE_BANK_MS")) * time.Millisecond,
		Increment: time.Duration(number("REFEREE_INCREMENT_MS")) * time.Millisecond,
	}
}

// Vars returns the NAME=VALUE pairs that [ReadEnv] reads.
func (e Env) Vars() []string {
	ms := e.Timeout.Milliseconds()
	if e.Timeout > 0 {
		ms = max(ms, 1) // 0 would say that there is no limit
	}
	vars := []string{
		"REFEREE_GAME=" + e.Game,
		"REFEREE_PLAYERS=" + strconv.Itoa(e.Players),
		"REFEREE_TIMEOUT_MS=" + strconv.FormatInt(ms, 10),
		"REFEREE_SEED=" + strconv.FormatUint(e.Seed, 10),
	}
	if e.Bank > 0 {
		vars = append(vars, "REFEREE_BANK_MS="+strconv.FormatInt(max(e.Bank.Milliseconds(), 1), 10), "REFEREE_INCREMENT_MS="+strconv.FormatInt(e.Increment.Milliseconds(), 10))
	}
	return vars
}
