package match

import (
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
)

// Step is one thing that changes a match's state.
type Step struct {
	Turn  int // 0 is the handshake
	Seat  int
	Kind  StepKind
	Move  string        // the words after MOVE, if the answer had them
	Time  time.Duration // charged for the answer, in whole microseconds
	Fault *Fault        // nil for Moved and Resigned
}

// Kills reports whether the step takes a bot out of the match for its fault.
func (s *Step) Kills() bool { return s.Kind == Killed || s.Kind == Removed }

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
	Start   func(*game.Game, engine.State) // before any bot is launched
	Step    func(Step, engine.State)       // after the step
	Stderr  func(StderrLine)
	Message func(seat int, toBot bool, text []byte)

	// These concern a user's game: each reply for its transcript, what it writes on stderr, and
	// whether it is to draw. Of the observers that have one of the functions, only the last is told.
	Reply      func([]byte)
	GameStderr func([]byte)
	Pictures   bool
}

type observers []Observer

func (all observers) message(seat int, toBot bool, text []byte) {
	for i := range all {
		if all[i].Message != nil {
			all[i].Message(seat, toBot, text)
		}
	}
}
