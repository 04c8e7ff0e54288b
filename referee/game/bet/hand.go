package bet

import (
	"iter"
	"math/bits"
	"strconv"
)

// Hand is a set of cards or prizes: bit n stands for the number n.
type Hand uint16

// FullHand is what each player holds when a round begins.
const FullHand Hand = 1<<(High+1) - 1<<Low

// Has reports whether the hand holds the card, which may be any integer.
func (h Hand) Has(card int) bool { return h>>uint(card)&1 != 0 }

// Without returns the hand less a card.
func (h Hand) Without(card int) Hand { return h &^ (1 << uint(card)) }

// Len counts the cards.
func (h Hand) Len() int { return bits.OnesCount16(uint16(h)) }

// Lowest is the lowest card of a hand that is not empty.
func (h Hand) Lowest() int { return bits.TrailingZeros16(uint16(h)) }

// Highest is the highest card of a hand that is not empty.
func (h Hand) Highest() int { return bits.Len16(uint16(h)) - 1 }

// Cards visits the cards in ascending order.
func (h Hand) Cards() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := h; rest != 0 && yield(rest.Lowest()); {
			rest &= rest - 1
		}
	}
}

// String lists the cards as a message does.
func (h Hand) String() string {
	if h == 0 {
		return ""
	}
	return string(h.appendTo(nil)[1:])
}

// appendTo puts a space before each card.
func (h Hand) appendTo(buf []byte) []byte {
	for card := range h.Cards() {
		buf = strconv.AppendInt(append(buf, ' '), int64(card), 10)
	}
	return buf
}
