// Package program is the messages between the referee and a game that is a program of its own.
//
// Each is one line of JSON. The referee sends a [Request], and the game answers "describe" with a
// [Description], and "start" and "play" with a [Reply]. Both sides skip keys that they do not know.
// A game in Go may leave all this to game.Serve.
package program

import "encoding/json"

// What a request asks.
const (
	Describe = "describe"
	Start    = "start"
	Play     = "play"
)

// Request is any of the referee's messages.
type Request struct {
	Do string `json:"do"`

	// For Start. The options are all of the game's, each with the type of its default.
	Players  int                        `json:"players"`
	Seed     uint64                     `json:"seed"`
	Options  map[string]json.RawMessage `json:"options"`
	Map      *string                    `json:"map"`
	Pictures bool                       `json:"pictures"`

	// For Play. In a game that plays on, a move is nil if its bot was late, illegal or killed.
	Moves map[string]*string `json:"moves,omitempty"`
	Out   []string           `json:"out,omitempty"` // the seats whose bots have been killed
}

// Description says what a game is. Only its name and seats are required.
type Description struct {
	Name    string   `json:"name"`
	Seats   []string `json:"seats"`
	Title   string   `json:"title,omitempty"`
	Summary string   `json:"summary,omitempty"`
	Rules   string   `json:"rules,omitempty"` // in Markdown

	MinPlayers   int               `json:"min_players,omitempty"`
	TimeoutMS    *float64          `json:"timeout_ms,omitempty"`
	Points       bool              `json:"points,omitempty"`
	Options      map[string]Option `json:"options,omitempty"`
	TakesMap     bool              `json:"takes_map,omitempty"`
	PlaysOn      bool              `json:"plays_on,omitempty"`
	Simultaneous bool              `json:"simultaneous,omitempty"` // even where it asks the seats of a turn one at a time
	MaxTurns     int               `json:"max_turns,omitempty"`
	ReplyMS      int               `json:"reply_ms,omitempty"` // that the game itself may take
}

// Option is a key of --set.
type Option struct {
	Default json.RawMessage `json:"default"`
	Help    string          `json:"help,omitempty"`
}

// Reply is a turn, the end of the match, a refusal of moves, or an error.
type Reply struct {
	Ask    []Ask               `json:"ask,omitempty"`
	Turn   int                 `json:"turn,omitempty"` // its number, if that is not one more than the last
	Scores map[string]*float64 `json:"scores,omitempty"`
	Reason string              `json:"reason,omitempty"`
	Refuse []Refusal           `json:"refuse,omitempty"`
	Error  string              `json:"error,omitempty"`

	Picture *Picture                  `json:"picture,omitempty"` // the spectator's
	Stats   map[string]map[string]any `json:"stats,omitempty"`   // by seat, for the result
	Final   string                    `json:"final,omitempty"`   // likewise
}

// Ask is one seat's part of a turn.
type Ask struct {
	Seat    string   `json:"seat"`
	View    *string  `json:"view"`
	Choices []string `json:"choices,omitempty"`
	Picture *Picture `json:"picture,omitempty"` // for a person in that seat
}

// Refusal is a move that the game did not take.
type Refusal struct {
	Seat string `json:"seat"`
	Why  string `json:"why"`
}

// Picture is a grid of characters.
type Picture struct {
	Rows    []string        `json:"rows"`
	Caption string          `json:"caption,omitempty"`
	Legend  map[string]Look `json:"legend,omitempty"`
}

// Look is how a character of a picture is drawn.
type Look struct {
	Seat   string `json:"seat,omitempty"`
	Shape  string `json:"shape,omitempty"`
	Colour string `json:"colour,omitempty"`
	Text   string `json:"text,omitempty"` // is written in place of the character
	Name   string `json:"name,omitempty"` // stands beside it in the legend

	// Word is a look that was given as one word: a seat, a shape, a colour, or else a name.
	Word string `json:"-"`
}

// UnmarshalJSON takes a word or an object, and either spelling of colour.
func (l *Look) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &l.Word)
	}
	type fields Look
	return json.Unmarshal(data, &struct {
		*fields
		Color *string `json:"color"`
	}{(*fields)(l), &l.Colour})
}
