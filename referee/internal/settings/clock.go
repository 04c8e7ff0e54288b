package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/typo"
)

// Odds are one bot's own limits on time. A nil one is the match's.
type Odds struct {
	Timeout *time.Duration `json:"timeout_ns,omitempty"`
	Bank    *match.Bank    `json:"bank,omitempty"`
}

// contestBank names the total time that a game's own contest gave.
const contestBank = "contest"

// cutLabel takes LABEL= off a value, and returns that bot's odds, or nil if it is for all.
func (p *Plan) cutLabel(text string) (*Odds, string) {
	label, value, ok := strings.Cut(text, "=")
	if label = strings.TrimSpace(label); !ok {
		return nil, text
	}
	if p.Odds == nil {
		p.Odds = map[string]*Odds{}
	}
	if p.Odds[label] == nil {
		p.Odds[label] = new(Odds)
	}
	return p.Odds[label], value
}

func (p *Plan) readTimeout(v Value) error {
	odds, text := p.cutLabel(v.Text)
	limit, err := ParseDuration(text)
	if odds != nil {
		odds.Timeout = &limit
	} else {
		p.Limits.Timeout, p.Timed = limit, true
	}
	return err
}

// useUsualTimeout leaves a bank to be the only limit.
func (p *Plan) useUsualTimeout() {
	if p.Limits.Timeout = p.Game.Timeout; p.Limits.Total > 0 {
		p.Limits.Timeout = 0
	}
}

func (p *Plan) readBank(v Value) (err error) {
	odds, text := p.cutLabel(v.Text)
	bank := match.Bank{Total: p.Game.ContestBank}
	if total, increment, grows := strings.Cut(text, "+"); strings.TrimSpace(text) != contestBank {
		if bank.Total, err = ParseDuration(total); err == nil && grows {
			bank.Increment, err = ParseDuration(increment)
		}
	} else if bank.Total == 0 {
		err = fmt.Errorf("%s had no total time in its contest: give one, such as 10s+100ms", p.Game.Name)
	}
	if err == nil && bank.Total == 0 && bank.Increment > 0 {
		err = errors.New("a bank needs some time to begin with, as in 10s+100ms")
	}
	if odds != nil {
		odds.Bank = &bank
	} else {
		p.Limits.Bank = bank
	}
	return err
}

func spellBank(bank match.Bank) string {
	if bank.Increment > 0 {
		return bank.Total.String() + "+" + bank.Increment.String()
	}
	return bank.Total.String()
}

func (p *Plan) spellTimeouts() []string {
	return p.spellOdds(p.Limits.Timeout.String(), func(o *Odds) string {
		if o.Timeout == nil {
			return ""
		}
		return o.Timeout.String()
	})
}

func (p *Plan) spellBanks() []string {
	return p.spellOdds(spellBank(p.Limits.Bank), func(o *Odds) string {
		if o.Bank == nil {
			return ""
		}
		return spellBank(*o.Bank)
	})
}

func (p *Plan) spellOdds(general string, spell func(*Odds) string) []string {
	values := []string{general}
	for _, label := range slices.Sorted(maps.Keys(p.Odds)) {
		if own := p.Odds[label]; own != nil && spell(own) != "" {
			values = append(values, label+"="+spell(own))
		}
	}
	return values
}

// CheckOdds refuses odds for a label that none of the bots has.
func (p *Plan) CheckOdds(bots []build.Bot) error {
	var labels []string
	for _, bot := range bots {
		labels = append(labels, bot.Label)
	}
	for _, label := range slices.Sorted(maps.Keys(p.Odds)) {
		if !slices.Contains(labels, label) {
			return fmt.Errorf("a time is given for an %w", typo.Unknown("bot", label, slices.Compact(slices.Sorted(slices.Values(labels)))))
		}
	}
	return nil
}

// Limit gives each seat of a match its own limits, from the match's, the odds and its dialect.
func (p *Plan) Limit(spec *match.Spec) {
	for seat := range spec.Seats {
		limits, timed := spec.Limits.SeatLimits, p.Timed
		if odds := p.Odds[spec.Seats[seat].Label]; odds != nil {
			if odds.Bank != nil && !timed {
				limits.Timeout = p.Game.Timeout
			}
			if odds.Bank != nil {
				if limits.Bank = *odds.Bank; limits.Total > 0 && !timed {
					limits.Timeout = 0
				}
			}
			if odds.Timeout != nil {
				limits.Timeout, timed = *odds.Timeout, true
			}
		}
		spec.Adapt(seat, limits, timed || limits.Total > 0)
	}
}
