package bet

import (
	"fmt"
	"slices"
	"strconv"

	"botmatch/referee/game"
)

// The picture has a column for each number, in which the prize on offer is raised
// above those still to come. The auction just played lies at the right.
const (
	offerRow    = 0
	prizesRow   = 1
	firstHand   = 3
	lastColumn  = High + 2
	tableWidth  = lastColumn + 1
	tableHeight = firstHand + Players
)

func (s *state) Choices() []game.Choice {
	var choices []game.Choice
	for card := range s.Position.Hands[s.Asked()].Cards() {
		choices = append(choices, game.Choice{Move: strconv.Itoa(card), At: game.Point{X: card, Y: firstHand + s.Asked()}})
	}
	return choices
}

func (s *state) Picture() game.Picture {
	p := &s.Position
	picture := game.Picture{
		Width: tableWidth, Height: tableHeight,
		Cells:   slices.Repeat([]game.Sprite{{Shape: game.Felt, Glyph: " ", Seat: game.NoSeat}}, tableWidth*tableHeight),
		Caption: s.caption(),
		Measure: "points",
	}
	put := func(shape game.Shape, glyph string, seat, x, y int) {
		picture.Pieces = append(picture.Pieces, game.Piece{Sprite: game.Sprite{Shape: shape, Glyph: glyph, Seat: seat}, At: game.Point{X: x, Y: y}})
	}
	putCard := func(card, seat, x, y int) { put(game.Card, strconv.Itoa(card), seat, x, y) }

	put(game.Label, "$", game.NoSeat, 0, prizesRow)
	if !s.Over() {
		putCard(p.Prize, game.NoSeat, p.Prize, offerRow)
		picture.Line = []game.Point{{X: p.Prize, Y: offerRow}}
		for _, prize := range slices.Sorted(slices.Values(s.prizes[p.Turn : p.Round*Auctions])) {
			putCard(prize, game.NoSeat, prize, prizesRow)
		}
	}
	for seat, name := range seats {
		put(game.Label, name, seat, 0, firstHand+seat)
		for card := range p.Hands[seat].Cards() {
			putCard(card, seat, card, firstHand+seat)
		}
		picture.Seats = append(picture.Seats, game.Status{
			Value: s.score(seat),
			Text:  fmt.Sprintf("%.2f points, %d this round", s.score(seat), p.Totals[seat]),
			Out:   s.Forfeited(seat) != "",
		})
	}
	if s.last.prize != 0 {
		taker, ok := Winner(s.last.bids)
		if !ok {
			taker = game.NoSeat
		}
		putCard(s.last.prize, taker, lastColumn, prizesRow)
		for seat, bid := range s.last.bids {
			putCard(bid, seat, lastColumn, firstHand+seat)
		}
	}
	return picture
}

func (s *state) caption() string {
	caption := fmt.Sprintf("round %d of %d", s.Position.Round, s.Position.Rounds)
	if !s.Over() {
		caption += fmt.Sprintf(", bidding for %d", s.Position.Prize)
	}
	if s.last.prize == 0 {
		return caption
	}
	taker := "nobody"
	if seat, ok := Winner(s.last.bids); ok {
		taker = seats[seat]
	}
	return fmt.Sprintf("%s; %s took the %d", caption, taker, s.last.prize)
}
