package schedule

import (
	"cmp"
	"math"
	"slices"
)

// Nobody fills the empty side of a bye.
const Nobody = -1

// scoreUnit keeps scores as whole numbers, whose sum is the same in any order.
const scoreUnit = 1e-6

// Part is where in a tournament a round belongs.
type Part string

// The parts.
const (
	SwissPart   Part = "swiss"
	GroupPart   Part = "group"    // a whole group is one round
	BracketPart Part = "knockout" // of a double elimination, the winners' bracket
	LosersPart  Part = "losers"
	FinalPart   Part = "grand-final" // its second round is the replay
)

// Round is ties that are paired together.
type Round struct {
	Part   Part
	Number int    // in its part, from 1
	Ties   []*Tie // in a bracket every place has one, even if nobody is there

	// Table is a group's, or that after the last round of a Swiss first stage. It is nil until the stage is over.
	Table []Line
}

// Decider is what settled a tie of a knockout.
type Decider string

// The deciders, in the order in which they are tried.
const (
	ByPoints     Decider = "points"
	ByExtraPairs Decider = "extra pairs"
	ByScore      Decider = "score"
	BySeed       Decider = "seed"
)

// Tie is a series between two bots, in pairs of matches: one start, with the seats swapped.
type Tie struct {
	Bots    [2]int
	Halves  [2]int // points, doubled: a win is 2, a draw 1, and a void match nothing
	Matches []int  // the indexes of those that are played, rising
	Winner  int    // Nobody while it is under way, and if it is level outside a knockout
	By      Decider
	Over    bool

	scores  [2]int64
	pairs   int // that have been called for
	meeting int // how many ties the two had before
}

func newTie(a, b int) *Tie {
	t := &Tie{Bots: [2]int{a, b}, Winner: Nobody}
	if t.IsBye() {
		t.Winner, t.Over = max(a, b), true
	}
	return t
}

// IsBye reports whether a side is empty, or both.
func (t *Tie) IsBye() bool { return t.Bots[0] == Nobody || t.Bots[1] == Nobody }

// loser is that of a knockout's tie that is over.
func (t *Tie) loser() int { return t.Bots[0] + t.Bots[1] - t.Winner }

// Outcome is how a match went, by seat.
type Outcome struct {
	Index  int
	Halves [2]int
	Scores [2]float64
}

func (t *Tie) add(f Fixture, o Outcome) {
	for seat, bot := range f.Order {
		side := slices.Index(t.Bots[:], bot)
		t.Halves[side] += o.Halves[seat]
		t.scores[side] += int64(math.Round(o.Scores[seat] / scoreUnit))
	}
	at, _ := slices.BinarySearch(t.Matches, o.Index)
	t.Matches = slices.Insert(t.Matches, at, o.Index)
}

// award ends the tie for the first side if the lead is above 0, and for the second if below.
func (t *Tie) award(lead int) {
	t.Over = true
	if lead > 0 {
		t.Winner = t.Bots[0]
	} else if lead < 0 {
		t.Winner = t.Bots[1]
	}
}

// Line is a bot's account in a Swiss stage or a group.
type Line struct {
	Bot, Matches, Halves int
	Advances             bool

	score int64
}

// lead is wins less losses, with a void match as a loss. A bye leaves it as it is.
func (l Line) lead() int { return l.Halves - l.Matches }

// account holds the lines of all the bots.
type account []Line

func newAccount(bots int) account {
	lines := make(account, bots)
	for bot := range lines {
		lines[bot].Bot = bot
	}
	return lines
}

func (a account) add(ties []*Tie) {
	for _, t := range ties {
		for side, bot := range t.Bots {
			if bot != Nobody {
				a[bot].Matches += len(t.Matches)
				a[bot].Halves += t.Halves[side]
				a[bot].score += t.scores[side]
			}
		}
	}
}

// ranked orders bots by their leads, then by the tie-break, then by their total scores. Those still level keep their order.
func (a account) ranked(bots []int, tieBreak []int) []int {
	return slices.SortedStableFunc(slices.Values(bots), func(x, y int) int {
		return cmp.Or(cmp.Compare(a[y].lead(), a[x].lead()), cmp.Compare(tieBreak[y], tieBreak[x]), cmp.Compare(a[y].score, a[x].score))
	})
}

func (a account) table(order []int, advance int) []Line {
	lines := make([]Line, len(order))
	for place, bot := range order {
		lines[place] = a[bot]
		lines[place].Advances = place < advance
	}
	return lines
}

// placesOf inverts an order of some of so many bots.
func placesOf(order []int, bots int) []int {
	places := make([]int, bots)
	for place, bot := range order {
		places[bot] = place
	}
	return places
}
