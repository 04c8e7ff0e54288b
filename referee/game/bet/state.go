package bet

import (
	"fmt"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
)

type state struct {
	*rules.Simultaneous
	Position Position
	prizes   []int        // of the whole match
	bids     [Players]int // sealed until the turn resolves; 0 stands for the lowest card
	earned   [Players]int // in hundredths, so that equal scores are exactly equal
	finished int          // rounds
	last     auction
	view     []byte
}

// auction is a turn that has been played. Its prize is 0 if there is none yet.
type auction struct {
	prize int
	bids  [Players]int
}

func (s *state) View() []byte { return s.view }

func (s *state) Play(move string) error {
	var card int
	if err := rules.Ints(move, &card); err != nil {
		return err
	}
	if hand := s.Position.Hands[s.Asked()]; !hand.Has(card) {
		return rules.Illegal("%.40s is not in the hand, which is %v", move, hand)
	}
	s.bids[s.Asked()] = card
	s.Answered()
	return nil
}

func (s *state) PlayDefault(string) { s.Answered() }

func (s *state) beginAuction(turn int) {
	p := &s.Position
	if (turn-1)%Auctions == 0 {
		p.Round++
		p.Totals, p.Hands = [Players]int{}, [Players]Hand{FullHand, FullHand, FullHand}
	}
	p.Turn, p.Prize = turn, s.prizes[turn-1]
	s.view = p.appendTo(s.view[:0])
}

func (s *state) resolve() (over bool) {
	p := &s.Position
	for seat, hand := range p.Hands {
		if s.bids[seat] == 0 {
			s.bids[seat] = hand.Lowest()
		}
		p.Hands[seat] = hand.Without(s.bids[seat])
	}
	if seat, ok := Winner(s.bids); ok {
		p.Totals[seat] += p.Prize
	}
	s.last, s.bids = auction{p.Prize, s.bids}, [Players]int{}
	if p.Turn%Auctions == 0 {
		s.finished++
		for seat := range s.earned {
			s.earned[seat] += Payoff(p.Totals, seat)
		}
	}
	if p.Turn == len(s.prizes) {
		return true
	}
	s.beginAuction(p.Turn + 1)
	return false
}

func (s *state) score(seat int) float64 {
	return float64(s.earned[seat]) / float64(100*max(s.finished, 1))
}

func (s *state) Outcome() game.Outcome {
	outcome := game.Outcome{Turns: s.Turns(), Scores: []float64{s.score(0), s.score(1), s.score(2)}}
	if !s.Over() {
		return outcome
	}
	clauses := []string{fmt.Sprintf("all %d rounds were played", s.finished)}
	if s.finished == 1 {
		clauses[0] = "the round was played"
	}
	for seat, name := range seats {
		if cause := s.Forfeited(seat); cause != "" {
			clauses = append(clauses, fmt.Sprintf("%s %s, so bid its lowest card from then on", name, cause))
		}
	}
	outcome.Reason = strings.Join(clauses, "; ")
	return outcome
}
