package match

import (
	"time"

	"botmatch/referee/game"
)

// Step is one thing that changes a match's state.
type Step struct {
	Turn int // 0 is the handshake
	Seat int
	Kind StepKind
	Move string        // the words after MOVE, if the answer had them
	Time time.Duration // charged for the answer, in whole microseconds

	// The rest is for every kind but Moved.
	Fault  FaultKind // for Killed and Removed
	Cause  string    // a clause that reads on from the bot's name
	Detail string    // the full explanation, in lines that are safe to print
}

// StepKind says what a step does to the state.
type StepKind string

// Each kind but Removed stands for the answer of the seat that was asked.
const (
	Moved    StepKind = ""
	Late     StepKind = "late"     // the game's default move is played
	Illegal  StepKind = "illegal"  // likewise
	Resigned StepKind = "resigned" // a person gave up
	Killed   StepKind = "killed"
	Removed  StepKind = "removed" // killed while it was not being asked for a move
)

// Observer follows a match. Any of its functions may be nil. They are called on
// the match's goroutine, off the bots' clocks, and must not change or keep the state.
type Observer struct {
	Start   func(*game.Game, game.State) // before any bot is launched
	Step    func(Step, game.State)       // after the step
	Stderr  func(StderrLine)
	Message func(seat int, toBot bool, text []byte)
}

type observers []Observer

func (all observers) message(seat int, toBot bool, text []byte) {
	for i := range all {
		if all[i].Message != nil {
			all[i].Message(seat, toBot, text)
		}
	}
}
