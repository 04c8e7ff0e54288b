package tron

import (
	"fmt"
	"strings"

	"botmatch/referee/game"
)

func (s *state) Picture() game.Picture {
	picture := game.Picture{Width: s.width, Height: s.height, Measure: "cells reached first"}
	picture.Cells = make([]game.Sprite, 0, s.width*s.height)
	for y := range s.height {
		for x := range s.width {
			at := game.Point{X: x, Y: y}
			picture.Cells = append(picture.Cells, s.ground(at))
			if i := strings.IndexByte(powerUps, s.at(at)); i >= 0 {
				shape := [len(powerUps)]game.Shape{game.Trap, game.Armor, game.Speed, game.Bomb}[i]
				sprite := game.Sprite{Shape: shape, Glyph: powerUps[i : i+1], Seat: game.NoSeat}
				picture.Pieces = append(picture.Pieces, game.Piece{Sprite: sprite, At: at})
			}
		}
	}
	reached := s.reachedFirst()
	for seat, p := range s.players {
		sprite := game.Sprite{Shape: game.Runner, Glyph: seatNames[seat : seat+1], Seat: seat}
		picture.Pieces = append(picture.Pieces, game.Piece{Sprite: sprite, At: p.head, Heading: p.heading})
		picture.Seats = append(picture.Seats, game.Status{Value: float64(reached[seat]), Text: p.status(), Out: s.duel.Lost(seat)})
	}
	return picture
}

// reachedFirst counts for each seat the cells that are nearer to it than to the other.
func (s *state) reachedFirst() (counts [2]int) {
	const both = 1 | 2
	nearer := make([]uint8, len(s.cells)) // a bit for each seat
	distances := make([]int32, len(s.cells))
	var queue []int
	for seat, p := range s.players {
		nearer[s.index(p.head)] = 1 << seat
		queue = append(queue, s.index(p.head))
	}
	for i := 0; i < len(queue); i++ {
		cell := queue[i]
		if distances[cell] > 0 && nearer[cell] != both {
			counts[nearer[cell]>>1]++
		}
		for _, next := range [...]int{cell - 1, cell + 1, cell - s.width - 1, cell + s.width + 1} {
			if nearer[next] == 0 && obstacle(s.cells[next], false) == "" {
				distances[next], queue = distances[cell]+1, append(queue, next)
			}
			if distances[next] == distances[cell]+1 {
				nearer[next] |= nearer[cell]
			}
		}
	}
	return counts
}

func (s *state) ground(at game.Point) game.Sprite {
	switch cell, owner := s.at(at), s.trails[s.index(at)]; {
	case cell == Wall:
		return game.Sprite{Shape: game.Wall, Glyph: "#", Seat: game.NoSeat}
	case cell == Barrier && owner != 0:
		return game.Sprite{Shape: game.Trail, Glyph: "x", Seat: int(owner - '1')}
	case cell == Barrier:
		return game.Sprite{Shape: game.Barrier, Glyph: "x", Seat: game.NoSeat}
	}
	return game.Sprite{Shape: game.Floor, Glyph: " ", Seat: game.NoSeat}
}

func (p player) status() string {
	if p.fate != "" {
		return p.fate
	}
	var held []string
	if p.armor {
		held = append(held, "armor")
	}
	if p.speed > 0 {
		held = append(held, fmt.Sprint("speed ", p.speed))
	}
	return strings.Join(held, ", ")
}
