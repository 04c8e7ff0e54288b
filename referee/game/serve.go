package game

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/game/program"
)

// Serve makes a program of a game, for `referee run --game PATH`. It answers
// on stdin and stdout, and returns nil when stdin closes.
func Serve(g *Game) error { return ServeOn(os.Stdin, os.Stdout, g) }

// ServeOn is [Serve] over any pair of streams.
func ServeOn(in io.Reader, out io.Writer, g *Game) error {
	requests, replies := json.NewDecoder(bufio.NewReader(in)), json.NewEncoder(out)
	var match served
	for {
		var request program.Request
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var reply any
		switch {
		case request.Do == program.Describe:
			reply = g.describe()
		case request.Do == program.Start:
			match = served{game: g, players: request.Players, pictures: request.Pictures}
			reply = match.start(request)
		case match.State == nil:
			reply = program.Reply{Error: "no match has been started"}
		default:
			reply = match.play(request)
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

// describe always plays on, so that the state decides what a forfeit means.
func (g *Game) describe() program.Description {
	d := program.Description{
		Name: g.Name, Seats: g.Seats, Title: g.Title, Summary: g.Summary, Rules: g.Rules, MinPlayers: g.MinPlayers,
		Points: g.Points, TakesMap: g.TakesMap, PlaysOn: true, Simultaneous: g.Simultaneous, Options: map[string]program.Option{},
	}
	if ms := g.Timeout.Seconds() * 1000; ms > 0 {
		d.TimeoutMS = &ms
	}
	for _, option := range g.Options {
		value, _ := json.Marshal(option.Default) // of a string
		d.Options[option.Name] = program.Option{Default: value, Help: option.Help}
	}
	return d
}

// served is a match. It asks one seat at a time, as a state does.
type served struct {
	State
	game     *Game
	players  int
	pictures bool
	out      []string
}

func (s *served) start(request program.Request) program.Reply {
	setup := Setup{Players: request.Players, Seed: request.Seed, Options: Options{}}
	for _, option := range s.game.Options {
		var value string
		if json.Unmarshal(request.Options[option.Name], &value) == nil && value != option.Default {
			setup.Options[option.Name] = value
		}
	}
	if request.Map != nil {
		setup.Map = Map{Name: "the map", Text: *request.Map}
	}
	state, err := s.game.Start(setup)
	if err != nil {
		return program.Reply{Error: err.Error()}
	}
	s.State = state
	return s.reply()
}

func (s *served) play(request program.Request) program.Reply {
	const killed, lapsed = "was killed", "gave no legal move in time"
	seat, _ := s.Next()
	name := s.game.Seats[seat]
	switch move, isOut := request.Moves[name], slices.Contains(request.Out, name); {
	case move != nil:
		if err := s.Play(*move); err != nil {
			return program.Reply{Refuse: []program.Refusal{{Seat: name, Why: err.Error()}}}
		}
	case isOut:
		s.forfeit(Forfeit{Seat: seat, Asked: true, Cause: killed})
	case s.game.OnLate == "" && s.game.OnIllegal == "":
		s.forfeit(Forfeit{Seat: seat, Asked: true, Cause: lapsed})
	default:
		s.PlayDefault(lapsed)
	}
	for _, name := range request.Out {
		if !slices.Contains(s.out, name) {
			s.forfeit(Forfeit{Seat: slices.Index(s.game.Seats, name), Cause: killed})
		}
	}
	return s.reply()
}

func (s *served) forfeit(f Forfeit) {
	s.out = append(s.out, s.game.Seats[f.Seat])
	s.Forfeit(f)
}

func (s *served) reply() program.Reply {
	outcome := s.Outcome()
	reply := program.Reply{Turn: outcome.Turns, Scores: map[string]*float64{}}
	for seat := range outcome.Scores {
		reply.Scores[s.game.Seats[seat]] = &outcome.Scores[seat]
	}
	if s.pictures {
		reply.Picture = s.picture()
	}
	seat, more := s.Next()
	if !more {
		reply.Reason, reply.Final, reply.Stats = outcome.Reason, outcome.Final, map[string]map[string]any{}
		for seat, stats := range outcome.Stats {
			reply.Stats[s.game.Seats[seat]] = stats
		}
		return reply
	}
	_, view, _ := strings.Cut(strings.TrimRight(string(s.View()), "\n"), "\n")
	ask := program.Ask{Seat: s.game.Seats[seat], View: &view}
	for _, choice := range s.Choices() {
		ask.Choices = append(ask.Choices, choice.Move)
	}
	reply.Ask, reply.Turn = []program.Ask{ask}, s.Turn()
	return reply
}

// picture gives each of the uppermost sprites a character: its glyph, if no other has taken that.
func (s *served) picture() *program.Picture {
	const firstPrivate = 0xe000
	p := s.Picture()
	for _, piece := range p.Pieces {
		p.Cells[piece.At.Y*p.Width+piece.At.X] = piece.Sprite
	}
	drawn := &program.Picture{Rows: make([]string, p.Height), Caption: p.Caption, Legend: map[string]program.Look{}}
	keys := map[Sprite]string{}
	for i, sprite := range p.Cells {
		if keys[sprite] == "" {
			key, look := sprite.Glyph, program.Look{Shape: string(sprite.Shape), Colour: sprite.Colour, Text: sprite.Glyph}
			if _, taken := drawn.Legend[key]; taken || len(key) != 1 || !strconv.IsPrint(rune(key[0])) {
				key = string(rune(firstPrivate + len(keys)))
			}
			if sprite.Seat != NoSeat {
				look.Seat = s.game.Seats[sprite.Seat]
			}
			keys[sprite], drawn.Legend[key] = key, look
		}
		drawn.Rows[i/p.Width] += keys[sprite]
	}
	return drawn
}
