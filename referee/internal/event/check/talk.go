package check

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"botmatch/referee/game/program"
	"botmatch/referee/internal/play/engine"
)

// talk is what passed between the referee and a game in one match.
type talk []exchange

type exchange struct{ request, reply string }

// overheard is a source that keeps its talk.
type overheard struct {
	engine.Source
	talk talk
}

func (o *overheard) Exchange(request []byte) ([]byte, error) {
	reply, err := o.Source.Exchange(request)
	o.talk = append(o.talk, exchange{string(request), string(reply)})
	return reply, err
}

func (e exchange) decoded() (reply program.Reply) {
	_ = json.Unmarshal([]byte(e.reply), &reply) // what is not JSON is an empty reply
	return reply
}

// repeat sends the talk's requests again, until a reply differs. It returns that one and its place, or -1.
func (t talk) repeat(p *engine.Process) (at int, other string) {
	for i, was := range t {
		reply, err := p.Exchange([]byte(was.request))
		now := exchange{reply: string(reply)}
		if now.reply != was.reply && !reflect.DeepEqual(now.decoded(), was.decoded()) {
			return i, now.reply
		} else if err != nil {
			return -1, ""
		}
	}
	if len(t) > 0 && t[len(t)-1].decoded().Scores != nil && t[len(t)-1].decoded().Ask == nil {
		p.Finished()
	}
	return -1, ""
}

func (c *gameChecker) repeatAfresh(t talk) (at int, other string, err error) {
	err = c.plan.Own.Alone(c.ctx, func(p *engine.Process) error {
		p.Pipe = c.plan.Limits.Pipe
		at, other = t.repeat(p)
		return c.ctx.Err()
	})
	return at, other, err
}

// confirm plays a match again: in a fresh process, or more cheaply in the shared one. A difference
// is the game's randomness if two fresh processes differ too, and otherwise something that it has kept.
func (c *gameChecker) confirm(t talk, afresh bool) (err error) {
	var at int
	var other string
	if afresh {
		at, other, err = c.repeatAfresh(t)
	} else {
		at, other = t.repeat(c.shared)
	}
	if at < 0 || err != nil {
		return err
	}
	shown := []string{"> " + engine.Excerpt(t[0].request)}
	if at > 0 {
		shown = append(shown, fmt.Sprintf("and on turn %d", at), "> "+engine.Excerpt(t[at].request))
	}
	shown = append(shown, "< "+engine.Excerpt(t[at].reply), "but another time", "< "+engine.Excerpt(other))
	if !afresh {
		if at, other, err = c.repeatAfresh(t); err != nil {
			return err
		}
	}
	fresh := slices.Clone(t)
	if at >= 0 {
		fresh = append(fresh[:at], exchange{t[at].request, other})
	}
	// The first match of the shared process was as fresh as any.
	isRandom := afresh && len(c.played) == 0 || len(c.played) > 0 && &t[0] == &c.played[0][0]
	for range 4 {
		if at, _, err = c.repeatAfresh(fresh); err != nil {
			return err
		}
		isRandom = isRandom || at >= 0
	}
	if isRandom {
		return &flaw{"repeatable", "it does not repeat under one seed", append(shown, `draw every random number from the "seed" of "start"`)}
	}
	return &flaw{"state", "it keeps state from one match to the next", append(shown, `one process plays many matches: set up everything afresh at "start"`)}
}

// secrecy changes the move of a seat that is asked before another in a simultaneous turn. Where a
// turn is one "ask" there is nothing to try, since all its views come before any of its moves.
func (c *gameChecker) secrecy() error {
	const mostTrials = 8
	trials := 0
	for _, t := range c.played {
		var seats []string // of the present turn
		for i := 0; i < len(t) && c.plan.Game.Simultaneous && trials < mostTrials; i++ {
			reply := t[i].decoded()
			if len(reply.Ask) != 1 {
				seats = nil
				continue
			}
			if i == 0 || slices.Contains(seats, reply.Ask[0].Seat) || reply.Turn != t[i-1].decoded().Turn {
				seats = nil
			}
			if seats = append(seats, reply.Ask[0].Seat); len(seats) > 1 {
				trials++
				if err := c.tryAnotherMove(t[:i+1]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (c *gameChecker) tryAnotherMove(t talk) error {
	last := t[len(t)-1]
	var request program.Request
	_ = json.Unmarshal([]byte(last.request), &request) // the referee wrote it
	earlier, later := t[len(t)-2].decoded().Ask[0], last.decoded().Ask[0]
	move := request.Moves[earlier.Seat]
	others := slices.DeleteFunc(earlier.Choices, func(choice string) bool { return move == nil || choice == *move })
	if len(others) == 0 {
		return nil
	}
	changed, _ := json.Marshal(map[string]any{"do": program.Play, "moves": map[string]string{earlier.Seat: others[c.rng.IntN(len(others))]}, "out": request.Out})
	at, other, err := c.repeatAfresh(append(slices.Clone(t[:len(t)-1]), exchange{string(changed), last.reply}))
	if asks := (exchange{reply: other}).decoded().Ask; at < 0 || err != nil || len(asks) == 1 && reflect.DeepEqual(asks[0], later) {
		return err
	}
	return &flaw{"secrecy", fmt.Sprintf("what seat %s is shown depends on the move of seat %s in the same turn", later.Seat, earlier.Seat), []string{
		"> " + engine.Excerpt(last.request), "< " + engine.Excerpt(last.reply), "but", "> " + engine.Excerpt(string(changed)), "< " + engine.Excerpt(other),
		`put all the seats that move at once in one "ask"`,
	}}
}
