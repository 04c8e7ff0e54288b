package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/program"
)

const (
	maxScore  = 1e15
	maxReason = 500
)

func (h *hosted) seatOf(field, name string) (int, error) {
	seats := h.game.Seats[:len(h.seats)]
	if seat := slices.Index(seats, name); seat >= 0 {
		return seat, nil
	}
	return 0, fmt.Errorf("%q names %.30q, which is not among this match's seats, %s", field, name, strings.Join(seats, ", "))
}

// take checks a reply that is a turn or the end, and makes it the position.
func (h *hosted) take(reply *program.Reply) error {
	ends := len(reply.Ask) == 0
	if err := h.takeScores(reply.Scores, ends); err != nil {
		return err
	}
	if reply.Turn < 0 || reply.Turn > 0 && reply.Turn < h.turn || reply.Turn > mostTurns {
		return fmt.Errorf(`"turn" is %d, after turn %d`, reply.Turn, h.turn)
	}
	if limit := cmp.Or(h.own.Description.MaxTurns, usualTurns); !ends && (cmp.Or(reply.Turn, h.turn+1) > limit || h.rounds/maxSeats > limit) {
		return fmt.Errorf(`%w: it asks for more than its "max_turns" of %d`, ErrEndless, limit)
	}
	asks := h.spare[:0]
	for _, entry := range reply.Ask {
		seat, err := h.seatOf("ask.seat", entry.Seat)
		if err == nil && slices.ContainsFunc(asks, func(a ask) bool { return a.seat == seat }) {
			err = fmt.Errorf(`"ask" has seat %s twice`, entry.Seat)
		}
		if err = cmp.Or(err, checkView(entry.View), checkChoices(entry.Choices)); err != nil {
			return err
		}
		asks = append(asks, ask{Ask: entry, seat: seat})
	}
	if err := cmp.Or(checkStats(reply.Stats), h.takePictures(reply.Picture, asks)); err != nil {
		return err
	}
	h.asks, h.spare, h.next, h.begun, h.rounds = asks, h.asks, 0, false, h.rounds+1
	if !ends {
		h.turn = cmp.Or(reply.Turn, h.turn+1)
		return nil
	}
	reply.Reason = strings.ToValidUTF8(reply.Reason[:min(len(reply.Reason), maxReason)], "")
	h.over, h.ending, h.turn = true, *reply, cmp.Or(reply.Turn, h.turn)
	h.Source.Finished()
	return nil
}

func (h *hosted) takeScores(scores map[string]*float64, ends bool) error {
	if ends && scores == nil {
		return errors.New(`its reply has neither "ask" nor "scores"`)
	}
	known := 0
	for i, name := range h.game.Seats {
		score, given := scores[name]
		if given {
			known++
		}
		switch {
		case i >= len(h.seats), score == nil && !ends:
		case score == nil:
			return fmt.Errorf(`"scores" has no number for seat %s`, name)
		case math.Abs(*score) > maxScore:
			return fmt.Errorf(`"scores" has %v for seat %s, and the limit is %v`, *score, name, maxScore)
		case ends && !h.game.Points && (*score < 0 || *score > 1):
			return fmt.Errorf(`"scores" has %v for seat %s; they are 1, 0.5 or 0, unless the description says "points": true`, *score, name)
		default:
			h.seats[i].score, h.runs = *score, h.runs || !ends
			if !ends || h.game.Points || !h.runs {
				h.seats[i].charted = *score
			}
		}
	}
	if known == len(scores) {
		return nil
	}
	strangers := slices.DeleteFunc(slices.Sorted(maps.Keys(scores)), func(name string) bool { return slices.Contains(h.game.Seats, name) })
	_, err := h.seatOf("scores", strangers[0])
	return err
}

// checkView also takes the line end off it.
func checkView(view *string) error {
	if view == nil {
		return errors.New(`an entry of "ask" has no "view"`)
	}
	if *view = strings.TrimRight(*view, "\r\n"); *view == "" {
		return nil
	}
	for line := range strings.Lines(*view) {
		if strings.TrimSpace(line) == "" {
			return errors.New(`"ask.view" has an empty line, which would end the bot's request`)
		}
	}
	return nil
}

func checkChoices(choices []string) error {
	if choices != nil && len(choices) == 0 {
		return errors.New(`"ask.choices" is empty: give a seat that cannot move a pass, or do not ask it`)
	}
	for _, choice := range choices {
		if strings.TrimSpace(choice) == "" || strings.ContainsAny(choice, "\r\n") || len(choice) > protocol.MaxAnswer-len("MOVE \r\n\r\n") {
			return fmt.Errorf(`"ask.choices" has %.40q, and each must be one line of words, under 4 KiB`, choice)
		}
	}
	return nil
}

func checkStats(stats map[string]map[string]any) error {
	for _, figures := range stats {
		for key, value := range figures {
			switch value.(type) {
			case float64, bool, string:
			default:
				return fmt.Errorf(`"stats" has %.30q, which is not a number, text, true or false`, key)
			}
		}
	}
	return nil
}

// takeRefusals returns a [*game.MoveError] in a turn of one seat. In a turn of
// several, each seat that it names comes up again, as [State.Refused].
func (h *hosted) takeRefusals(refusals []program.Refusal) error {
	for i := range h.asks {
		h.asks[i].refusal = nil // of a seat that has since been killed
	}
	for _, refusal := range refusals {
		i := slices.IndexFunc(h.asks, func(a ask) bool { return a.Seat == refusal.Seat })
		if i < 0 {
			return fmt.Errorf(`"refuse.seat" names %.30q, which has made no move`, refusal.Seat)
		}
		a := &h.asks[i]
		switch {
		case a.refusal != nil: // it is named twice
			continue
		case a.move == nil:
			return fmt.Errorf(`"refuse" names seat %s, whose move is null: a game that plays on must play its own default`, a.Seat)
		case a.Choices != nil:
			return fmt.Errorf(`%w: "refuse" names seat %s, whose move was %.60q`, ErrOwnChoice, a.Seat, *a.move)
		}
		why := &game.MoveError{Illegal: true, Why: fmt.Sprintf("%.200s", cmp.Or(strings.Join(strings.Fields(refusal.Why), " "), "the game refused it"))}
		refused := &Refusal{Move: *a.move, Why: why}
		if a.answered, a.move = false, nil; len(h.asks) == 1 {
			h.begun = false
			return why
		}
		a.refusal = refused
	}
	return nil
}
