// Package settings knows, once, each setting that the playing commands share.
//
// An entry of [Table] gives a setting's name, type, default and help, and how it is
// read and spelled. The flags, a suite's keys, the help and the manual's reference
// are made from those entries. What the user wrote is gathered as [Values], and
// [Values.Resolve] checks it and makes a [Plan]. A plan spells itself back: as the
// [Plan.Definition] that a tournament stores, and as the [Plan.Command] that plays
// one of its matches again.
//
// A new setting is one entry, and the field of the plan that it fills.
package settings

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/bot/proc"
)

// Setting is an entry of the [Table].
type Setting struct {
	Name     string // as a flag, without the dashes
	Type     Type
	Reach    Reach
	Default  string   // as it would be typed; "" if there is none, or if it depends on something
	Shown    string   // the default in words, where it depends on something
	Choices  []string // if it takes no other values
	Help     string   // names the value in backquotes
	Opposite string   // the help of --no-NAME, if there is such a flag

	read       func(*Plan, Value) error // is called for each value
	usual      func(*Plan)              // fills in a default that depends on something
	spell      func(*Plan) []string
	adds       bool             // its values add to those underneath, in [Values.Over]
	needsLinux func(*Plan) bool // for the value that was read
}

// Type is the form of a setting's value.
type Type int

// The types.
const (
	Word   Type = iota
	Amount      // a number, with or without a unit
	Number      // whole, from 0 up
	Switch      // "true" or "false"
	List        // of words
	Pairs       // a list of KEY=VALUE
)

// Reach is what a setting decides.
type Reach int

// The reaches.
const (
	Match       Reach = iota // what is played
	Limit                    // what a bot may do
	Schedule                 // how many matches, and in which seats
	Confinement              // what a bot can see, which changes no verdict
	Machine                  // nothing but the time taken
)

// Key is the setting's name in a suite.
func (s *Setting) Key() string { return strings.ReplaceAll(s.Name, "-", "_") }

// Find returns the setting with a name, or nil.
func Find(name string) *Setting {
	if i := slices.IndexFunc(Table, func(s *Setting) bool { return s.Name == name }); i >= 0 {
		return Table[i]
	}
	return nil
}

// Value is a value as the user wrote it.
type Value struct {
	Text string
	Dir  string // what it starts from if it is a relative path; "" is the working folder
}

// Path reads the value as a path.
func (v Value) Path() string {
	if v.Dir == "" || filepath.IsAbs(v.Text) {
		return v.Text
	}
	return filepath.Join(v.Dir, v.Text)
}

// Values holds, by name, the settings that were given.
type Values map[string][]Value

// Set gives a setting as if it had been typed.
func (v Values) Set(name string, texts ...string) {
	v[name] = nil
	for _, text := range texts {
		v[name] = append(v[name], Value{Text: text})
	}
}

// Has reports whether a setting was given.
func (v Values) Has(name string) bool { return len(v[name]) > 0 }

// Default is [Values.Set] for a setting that was not given.
func (v Values) Default(name string, texts ...string) {
	if !v.Has(name) {
		v.Set(name, texts...)
	}
}

// Over returns new values in which these win over those underneath, as flags do over
// a suite's keys. The game's options and the allowed paths add up.
func (v Values) Over(under Values) Values {
	both := Values{}
	maps.Copy(both, under)
	for name, values := range v {
		if Find(name).adds {
			values = slices.Concat(under[name], values)
		}
		both[name] = values
	}
	return both
}

// WithVariedStarts returns values in which the start depends on the seed, in a game
// where by default it does not. A map or an option that was given is kept.
func (v Values) WithVariedStarts() Values {
	g, err := v.Game()
	if err != nil { // which Resolve reports
		return v
	}
	varied := Values{}
	if g.VariedMap != "" {
		varied.Set("map", g.VariedMap)
	}
	for key, value := range g.VariedOptions {
		if !v.Has("map") { // a map has its own start
			varied["set"] = append(varied["set"], Value{Text: key + "=" + value})
		}
	}
	return v.Over(varied)
}

// Game is the game that the values name.
func (v Values) Game() (*game.Game, error) {
	p := new(Plan)
	err := Find("game").fill(p, v["game"])
	return p.Game, err
}

// Error is a bad value of one setting.
type Error struct {
	Setting *Setting
	Err     error
}

// Error names the flag, unless the cause says as much: it names a game, or a map's file.
func (e *Error) Error() string {
	if e.Setting.Name == "game" || e.Setting.Name == "map" {
		return e.Err.Error()
	}
	return "--" + e.Setting.Name + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// Resolve checks the values, reads the maps and fills in the defaults. Its error is
// an [*Error]. What depends on the number of bots is left to [Plan.Check].
func (v Values) Resolve() (*Plan, error) {
	p := &Plan{Options: map[string]string{}, Timed: v.Has("timeout")}
	for _, s := range Table {
		if err := s.fill(p, v[s.Name]); err != nil {
			return nil, &Error{s, err}
		}
	}
	return p, nil
}

func (s *Setting) fill(p *Plan, given []Value) error {
	switch {
	case len(given) > 0:
	case s.usual != nil:
		s.usual(p)
	case s.Default != "":
		return s.read(p, Value{Text: s.Default})
	}
	for _, value := range given {
		if err := s.read(p, value); err != nil {
			return err
		}
		if !proc.SeesTrees && s.needsLinux != nil && s.needsLinux(p) {
			return errors.New(value.Text + " needs Linux")
		}
	}
	return nil
}
