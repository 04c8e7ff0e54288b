package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/program"
	"botmatch/referee/internal/text/escape"
)

// Source gives a user's game's replies: its [Process] does, and so does a record's [Transcript].
type Source interface {
	// Exchange returns the reply to a request. Neither has a newline, and the reply holds until the next call.
	Exchange(request []byte) ([]byte, error)
	Finished()
	LastWords() string
}

// Conversation is how one match of a user's game is held.
type Conversation struct {
	Source   Source
	Pictures bool
	Keep     func(reply []byte) // is told the replies that make the match's [Transcript]; may be nil
}

// Start is the package's [Start] for a user's game.
func (o *Own) Start(setup game.Setup, c Conversation) (*game.Game, State, error) {
	g, err := o.Rules()
	if err != nil {
		return nil, nil, fmt.Errorf("the game's description is wrong: %w", err)
	}
	request, err := o.startRequest(g, setup, c.Pictures)
	if err != nil {
		return nil, nil, err
	}
	h := &hosted{Conversation: c, own: o, game: g, seed: setup.Seed, seats: make([]seat, setup.Players)}
	if err := h.exchange(request); err != nil {
		return nil, nil, err
	}
	return g, h, h.advance()
}

// hosted is a match of a user's game. It asks the seats of a turn one at a time, and sends their moves together.
type hosted struct {
	Conversation
	own  *Own
	game *game.Game
	seed uint64

	seats    []seat
	asks     []ask // of the present turn
	next     int   // among them
	turn     int
	rounds   int  // of asks so far
	begun    bool // some seat has answered in this turn
	over     bool
	runs     bool          // it has given scores before the end
	ending   program.Reply // the game's own, if it has ended the match
	forfeits []string      // in words
	buf      []byte
	reply    program.Reply // is reused, as are the asks of the turn before
	spare    []ask
	gallery
}

type seat struct {
	score   float64
	charted float64 // the score, unless that is a win or a loss which follows running scores
	out     string  // the cause of its forfeit
}

type ask struct {
	program.Ask
	seat     int
	answered bool
	move     *string
	refusal  *Refusal
}

func (h *hosted) Next() (int, bool) {
	if h.over {
		return 0, false
	}
	return h.asks[h.next].seat, true
}

func (h *hosted) Turn() int            { return max(h.turn, 1) }
func (h *hosted) Gathering() bool      { return h.begun && !h.over }
func (h *hosted) InPlay(seat int) bool { return !h.over && h.seats[seat].out == "" }
func (h *hosted) Refused() *Refusal    { return h.asks[h.next].refusal }

func (h *hosted) View() []byte {
	a := &h.asks[h.next]
	h.buf = append(append(h.buf[:0], h.own.heading...), '\n')
	for _, choice := range a.Choices {
		h.buf = append(append(append(h.buf, "CHOICE "...), choice...), '\n')
	}
	if *a.View != "" {
		h.buf = append(append(h.buf, *a.View...), '\n')
	}
	h.buf = append(h.buf, '\n')
	return h.buf
}

func (h *hosted) Choices() (choices []game.Choice) {
	for _, move := range h.asks[h.next].Choices {
		choices = append(choices, game.Choice{Move: move, At: game.Nowhere})
	}
	return choices
}

func (h *hosted) Play(move string) error {
	a := &h.asks[h.next]
	if a.Choices != nil {
		i := slices.Index(a.Choices, move)
		if i < 0 { // a move comes with single spaces, whatever the choice had
			i = slices.IndexFunc(a.Choices, func(choice string) bool { return strings.Join(strings.Fields(choice), " ") == move })
		}
		if i < 0 {
			return &game.MoveError{Illegal: true, Why: "it is not one of the choices"}
		}
		move = a.Choices[i]
	}
	return h.answer(&move)
}

func (h *hosted) PlayDefault(string) error { return h.answer(nil) }

func (h *hosted) answer(move *string) error {
	a := &h.asks[h.next]
	a.answered, a.move, a.refusal, h.begun = true, move, nil, true
	return h.advance()
}

func (h *hosted) Forfeit(f game.Forfeit) error {
	h.seats[f.Seat].out, h.forfeits = f.Cause, append(h.forfeits, "player "+h.game.Seats[f.Seat]+" "+f.Cause)
	switch {
	case h.over:
		return nil
	case f.Asked:
		return h.answer(nil)
	case !h.begun && h.isCutShort():
		h.over, h.turn = true, h.turn-1
		return nil
	}
	return h.advance()
}

// isCutShort reports whether the referee ends the match itself, once this turn's seats have been asked.
func (h *hosted) isCutShort() bool {
	return h.forfeits != nil && (!h.own.Description.PlaysOn || !slices.ContainsFunc(h.seats, func(s seat) bool { return s.out == "" }))
}

// advance finds the next seat to ask, and plays each turn that needs no more answers.
func (h *hosted) advance() error {
	for !h.over {
		if i := slices.IndexFunc(h.asks, func(a ask) bool { return !a.answered && h.seats[a.seat].out == "" }); i >= 0 {
			h.next = i
			return nil
		}
		if h.isCutShort() {
			h.over = true
		} else if err := h.exchange(h.playRequest()); err != nil {
			return err
		}
	}
	return nil
}

func (h *hosted) playRequest() []byte {
	h.buf = append(h.buf[:0], `{"do":"play","moves":{`...)
	for _, a := range h.asks {
		h.buf = append(escape.AppendJSON(h.buf, a.Seat), ':')
		if a.move == nil {
			h.buf = append(h.buf, "null,"...)
		} else {
			h.buf = append(escape.AppendJSON(h.buf, *a.move), ',')
		}
	}
	h.buf[len(h.buf)-1] = '}'
	if h.forfeits != nil {
		h.buf = append(h.buf, `,"out":[`...)
		for i, s := range h.seats {
			if s.out != "" {
				h.buf = append(escape.AppendJSON(h.buf, h.game.Seats[i]), ',')
			}
		}
		h.buf[len(h.buf)-1] = ']'
	}
	h.buf = append(h.buf, '}')
	return h.buf
}

// exchange sends a request, and takes up the reply.
func (h *hosted) exchange(request []byte) error {
	turn, reply := h.turn, &h.reply
	clear(reply.Ask[:cap(reply.Ask)])
	*reply = program.Reply{Ask: reply.Ask[:0]}
	text, err := h.Source.Exchange(request)
	if err == nil {
		err = decode(text, reply)
	}
	switch {
	case err != nil:
	case reply.Error != "" && h.rounds == 0:
		h.Source.Finished()
		return errors.New(escape.Text(h.game.Name + ": " + reply.Error))
	case reply.Error != "":
		err = fmt.Errorf(`it reported an "error": %.200s`, reply.Error)
	case len(reply.Refuse) > 0:
		err = h.takeRefusals(reply.Refuse)
	default:
		err = h.take(reply)
	}
	if _, isRefusal := err.(*game.MoveError); isRefusal { //nolint:errorlint // it is never wrapped
		return err
	}
	if err != nil {
		return blame(err, &Error{Game: h.own.Arg, Seed: &h.seed, Turn: turn, Request: string(request), Reply: string(text)}, h.Source)
	}
	if h.Keep != nil {
		h.Keep(text)
	}
	return nil
}

// Outcome puts a killed bot last. Where that ended the match, the others share first place, or keep their points.
func (h *hosted) Outcome() game.Outcome {
	outcome := game.Outcome{Turns: h.turn, Reason: h.ending.Reason, Final: h.ending.Final}
	if !h.over && !h.begun {
		outcome.Turns--
	}
	left := len(h.seats) - len(h.forfeits)
	for i, s := range h.seats {
		switch {
		case h.game.Points || h.forfeits == nil || !h.over:
		case s.out != "":
			s.score = 0
		case left == 1:
			s.score = 1
		case h.ending.Scores == nil:
			s.score = 0.5
		}
		outcome.Scores, outcome.Stats = append(outcome.Scores, s.score), append(outcome.Stats, h.ending.Stats[h.game.Seats[i]])
	}
	if h.over && h.ending.Scores != nil {
		outcome.Reason = cmp.Or(outcome.Reason, "the game is over")
	}
	if h.over && h.forfeits != nil {
		outcome.Reason = strings.TrimPrefix(outcome.Reason+"; "+strings.Join(h.forfeits, ", and "), "; ")
	}
	return outcome
}

// Transcript is the [Source] of a record: the replies that were kept.
type Transcript [][]byte

// Exchange gives the next of them.
func (t *Transcript) Exchange([]byte) ([]byte, error) {
	if len(*t) == 0 {
		return nil, machineError{errors.New("the record has too few of the game's replies")}
	}
	reply := (*t)[0]
	*t = (*t)[1:]
	return reply, nil
}

// Finished does nothing.
func (*Transcript) Finished() {}

// LastWords is empty.
func (*Transcript) LastWords() string { return "" }
