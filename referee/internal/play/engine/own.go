package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"botmatch/referee/game"
	"botmatch/referee/game/program"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/text/escape"
)

// The limits of a user's game.
const (
	maxSeats     = 64
	maxReply     = 1 << 20
	usualTurns   = 100_000
	mostTurns    = 10_000_000
	usualTimeout = 2 * time.Second
	usualReply   = 10 * time.Second
	maxMemory    = 2 << 30
	seedRange    = 1 << 53
)

// Own is a game that a user wrote. Its JSON is what a match's description holds of it, and is enough to open a record.
type Own struct {
	Arg         string              `json:"arg"` // what the user typed
	Hash        string              `json:"hash"`
	Description program.Description `json:"description"` // less the rules

	// Program is how this machine runs it. It is zero in a game that was read from a record.
	Program build.Bot `json:"-"`
	Confine bool      `json:"-"`

	once     sync.Once
	rules    *game.Game
	heading  string // of each request
	err      error
	openings sync.Map // by setup: see [Own.Opening]
}

// RunAs returns the same game as another machine runs it: confined, where there is a sandbox.
func (o *Own) RunAs(program build.Bot) *Own {
	return &Own{Arg: o.Arg, Hash: o.Hash, Description: o.Description, Program: program, Confine: true}
}

// Rules describes the game as a bundled one is described. It has no New: see [Own.Start].
func (o *Own) Rules() (*game.Game, error) {
	o.once.Do(func() {
		if o.err = checkDescription(&o.Description); o.err == nil {
			o.rules, o.heading = describe(&o.Description, o.Hash), strings.ToUpper(o.Description.Name)
		}
	})
	return o.rules, o.err
}

var (
	namePattern = regexp.MustCompile(`^[\pL\pN][\pL\pN_. -]*$`)
	seatPattern = regexp.MustCompile(`^[\pL\pM\pN\pP\pS]+$`)
	optionName  = regexp.MustCompile(`^[\pL\pN_.-]+$`)
)

func checkDescription(d *program.Description) error {
	heading := strings.ToUpper(d.Name)
	switch {
	case !fits(d.Name, namePattern, 40) || heading == "HELLO" || strings.HasPrefix(heading, "YOU ARE"):
		return fmt.Errorf(`"name" must be up to 40 letters, digits, spaces, and - _ or ., and no message of the handshake; it is %.50q`, d.Name)
	case len(d.Seats) == 0 || len(d.Seats) > maxSeats:
		return fmt.Errorf(`"seats" must list from 1 to %d names, and has %d`, maxSeats, len(d.Seats))
	case d.MinPlayers < 0 || d.MinPlayers > len(d.Seats):
		return fmt.Errorf(`"min_players" must be from 1 to its %d seats, and is %d`, len(d.Seats), d.MinPlayers)
	case d.MaxTurns < 0 || d.MaxTurns > mostTurns:
		return fmt.Errorf(`"max_turns" must be from 1 to %d, and is %d`, mostTurns, d.MaxTurns)
	case d.TimeoutMS != nil && (*d.TimeoutMS < 0 || *d.TimeoutMS > 1e9):
		return fmt.Errorf(`"timeout_ms" must be from 0 to a billion, and is %v`, *d.TimeoutMS)
	case d.ReplyMS < 0 || d.ReplyMS > 1e9:
		return fmt.Errorf(`"reply_ms" must be from 1 to a billion, and is %v`, d.ReplyMS)
	}
	for i, seat := range d.Seats {
		if !fits(seat, seatPattern, 20) || slices.Contains(d.Seats[:i], seat) {
			return fmt.Errorf(`"seats" must be different words of up to 20 characters, and has %.30q`, seat)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Options)) {
		if !fits(name, optionName, 40) || d.Options[name].Default == nil {
			return fmt.Errorf(`each of "options" must be a word, with a "default", and %.50q is not`, name)
		}
	}
	return nil
}

func describe(d *program.Description, hash string) *game.Game {
	g := &game.Game{
		Name: d.Name, Title: escape.Line(cmp.Or(d.Title, d.Name)), Summary: escape.Line(d.Summary), Rules: d.Rules,
		RulesVersion: int(crc32.ChecksumIEEE([]byte(hash)) >> 1),
		Seats:        d.Seats, MinPlayers: cmp.Or(d.MinPlayers, len(d.Seats)), UsualPlayers: min(2, len(d.Seats)),
		Points: d.Points, Simultaneous: d.Simultaneous, Timeout: usualTimeout, TakesMap: d.TakesMap,
		Answer:   "MOVE and a move",
		Position: "CHOICE move  one for each legal move, if the game lists them\nand then what the game shows this seat",
	}
	if d.TimeoutMS != nil {
		g.Timeout = time.Duration(*d.TimeoutMS * float64(time.Millisecond))
	}
	if d.PlaysOn {
		g.OnLate, g.OnIllegal = "gets the game's default move", "gets the game's default move"
	}
	for _, name := range slices.Sorted(maps.Keys(d.Options)) {
		option := game.Option{Name: name, Default: string(d.Options[name].Default), Help: escape.Line(d.Options[name].Help)}
		if option.Default[0] == '"' {
			_ = json.Unmarshal(d.Options[name].Default, &option.Default) // it was read as JSON
		}
		g.Options = append(g.Options, option)
	}
	return g
}

// startRequest checks a setup, and gives each option the type of its default.
func (o *Own) startRequest(g *game.Game, setup game.Setup, pictures bool) ([]byte, error) {
	given := setup.Options
	setup, err := g.Check(setup)
	if err != nil {
		return nil, err
	}
	request := program.Request{Do: program.Start, Players: setup.Players, Seed: setup.Seed % seedRange, Pictures: pictures, Options: map[string]json.RawMessage{}}
	if setup.Map != (game.Map{}) {
		request.Map = &setup.Map.Text
	}
	for _, option := range g.Options {
		value := o.Description.Options[option.Name].Default
		if _, isSet := given[option.Name]; isSet {
			if value, err = likeDefault(setup.Options[option.Name], value); err != nil {
				return nil, fmt.Errorf("option %s must be %w, not %.60q", option.Name, err, given[option.Name])
			}
		}
		request.Options[option.Name] = value
	}
	return json.Marshal(request)
}

// likeDefault reads what was typed for an option. Its error names the type.
func likeDefault(typed string, usual json.RawMessage) (json.RawMessage, error) {
	var value any
	var err error
	kind := "a number"
	switch first := usual[0]; {
	case first == '"', first == 'n' && !json.Valid([]byte(typed)):
		value = typed
	case first == 't' || first == 'f':
		kind = "true or false"
		value, err = strconv.ParseBool(strings.ToLower(typed))
	case first == '[' || first == '{' || first == 'n':
		kind, value = "JSON, like its default", json.RawMessage(typed)
		if first != 'n' && !strings.HasPrefix(typed, string(first)) {
			err = strconv.ErrSyntax
		}
	case strings.ContainsAny(string(usual), ".eE"):
		value, err = strconv.ParseFloat(typed, 64)
	default:
		kind = "a whole number"
		value, err = strconv.ParseInt(typed, 10, 64)
	}
	encoded, encodeErr := json.Marshal(value)
	if err != nil || encodeErr != nil {
		return nil, errors.New(kind)
	}
	return encoded, nil
}

// fits counts the characters itself: a pattern that did would cost every start of the referee milliseconds.
func fits(name string, pattern *regexp.Regexp, longest int) bool {
	return utf8.RuneCountInString(name) <= longest && pattern.MatchString(name)
}
