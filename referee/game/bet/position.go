package bet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/game/internal/rules"
)

// Position is what a bot sees.
type Position struct {
	Turn          int // from 1, through the whole match
	Round, Rounds int
	Prize         int
	Totals        [Players]int // this round, by seat
	Hands         [Players]Hand
}

// Parse reads the lines of a request that follow the game's name.
func Parse(lines []string) (Position, error) {
	var p Position
	_, err := rules.ReadPosition(lines, map[string]func(string) error{
		"TURN":   func(values string) error { return rules.Ints(values, &p.Turn) },
		"ROUND":  func(values string) error { return rules.Ints(values, &p.Round, &p.Rounds) },
		"PRIZE":  func(values string) error { return rules.Ints(values, &p.Prize) },
		"PLAYER": p.readPlayer,
	})
	switch cards := p.Hands[0].Len(); {
	case err != nil:
		return Position{}, err
	case !FullHand.Has(p.Prize):
		return Position{}, errors.New("the position needs a PRIZE from 2 to 14")
	case cards == 0 || p.Hands[1].Len() != cards || p.Hands[2].Len() != cards:
		return Position{}, errors.New("the position needs players A, B and C, with equally many cards")
	}
	return p, nil
}

func (p *Position) readPlayer(values string) error {
	words := strings.Fields(values)
	if len(words) < 2 || !slices.Contains(seats, words[0]) {
		return errors.New("a player is A, B or C, then a total and cards")
	}
	seat := slices.Index(seats, words[0])
	for _, word := range words[2:] {
		var card int
		if rules.Ints(word, &card) != nil || !FullHand.Has(card) {
			return fmt.Errorf("%.40q is not a card", word)
		}
		p.Hands[seat] |= 1 << card
	}
	return rules.Ints(words[1], &p.Totals[seat])
}

func (p *Position) appendTo(buf []byte) []byte {
	buf = rules.AppendInts(append(buf, "BET\nTURN"...), p.Turn)
	buf = rules.AppendInts(append(buf, "\nROUND"...), p.Round, p.Rounds)
	buf = rules.AppendInts(append(buf, "\nPRIZE"...), p.Prize)
	for seat, name := range seats {
		buf = append(append(buf, "\nPLAYER "...), name...)
		buf = p.Hands[seat].appendTo(rules.AppendInts(buf, p.Totals[seat]))
	}
	return append(buf, "\n\n"...)
}

// Winner names the seat with the sole highest bid, if there is one.
func Winner(bids [Players]int) (seat int, ok bool) {
	switch a, b, c := bids[0], bids[1], bids[2]; {
	case a > b && a > c:
		return 0, true
	case b > a && b > c:
		return 1, true
	case c > a && c > b:
		return 2, true
	}
	return 0, false
}

// Payoff is what a seat earns from a round's totals, in hundredths of a point.
// Ties take the worse place.
func Payoff(totals [Players]int, seat int) int {
	notBehind := 0
	for _, total := range totals {
		if total >= totals[seat] {
			notBehind++
		}
	}
	return [...]int{1: 500, 2: 200, 3: 100}[notBehind] + totals[seat]
}
