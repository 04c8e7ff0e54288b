// Package tron is TRON-41: two light cycles take turns, each leaving a barrier
// behind, among traps, armor, speed and bombs. The first to crash loses.
//
// With moves=simultaneous it is the Tron of the 2010 Google AI Challenge: both
// move at once, there are no power-ups, and crashing together is a draw.
//
// [Game] is the rules, with the bundled maps. A bot reads a request with [Parse].
package tron

import (
	"time"

	"botmatch/maps"
	"botmatch/referee/game"
)

// The cells of a board. The players are '1' and '2'.
const (
	Space   = ' '
	Wall    = '#'
	Barrier = 'x'
	Trap    = '*'
	Armor   = '@'
	Speed   = '^'
	Bomb    = '!'
)

// The strength of the power-ups.
const (
	SpeedMoves = 4 // further moves in a row
	BombRadius = 4 // in rows and columns around the mover
	TrapRadius = 2 // of the square rim around the opponent
	TrapCells  = 3 // barriers that a trap drops, at most
)

const (
	seatNames = "12"
	randomMap = "random"

	// The values of a request's RULE line.
	simultaneousRule = "simultaneous"
	delayedSpeedRule = "delayed-speed"
)

// Game is Tron.
var Game = &game.Game{
	Name:         "tron",
	Title:        "Tron",
	Summary:      "two light cycles leave barriers behind them; the first to crash loses",
	Credit:       "TRON-41, from Brown University's CS 1410, and with simultaneous moves the 2010 Google AI Challenge",
	RulesVersion: 1,
	Seats:        []string{"1", "2"},
	MinPlayers:   2,
	Timeout:      300 * time.Millisecond,
	OnLate:       "moves UP",
	Options: []game.Option{
		{Name: "moves", Default: "alternate", Choices: []string{"alternate", "simultaneous"}, Help: "simultaneous has draws, and no power-ups"},
		{Name: "speed", Default: "immediate", Choices: []string{"immediate", "delayed"}, Help: "delayed lets the opponent move once before a burst of speed"},
	},
	TakesMap: true,
	Maps: []game.Map{
		{Name: "empty_room", Text: maps.EmptyRoom},
		{Name: "divider", Text: maps.Divider},
		{Name: "hunger_games", Text: maps.HungerGames},
		{Name: "joust", Text: maps.Joust},
		{Name: randomMap},
	},
	VariedMap: randomMap,
	Answer:    "MOVE UP (or DOWN, LEFT, RIGHT)",
	Position: `TURN n      the move being asked for, from 1
ARMOR a b   1 if seat 1, or seat 2, holds armor; otherwise 0
SPEED a b   for each seat, its further moves in a row after this one
RULE name   only under a variant: simultaneous, or delayed-speed
BOARD       then the rows: # wall, x barrier, 1 and 2 the players,
            * trap, @ armor, ^ speed, ! bomb, and spaces`,
	New: newState,
}
