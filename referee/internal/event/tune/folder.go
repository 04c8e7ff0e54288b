package tune

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"botmatch/referee/internal/event/resume"
	"botmatch/referee/internal/settings"
)

var stateFile = resume.File{Kind: "tuning", Format: 1}

// state is what a folder holds. It is replaced whole after each step.
type state struct {
	resume.Header
	Leads  []float64 `json:"leads"` // by step
	Faults int       `json:"faults"`
}

// UseStoredSeed makes a folder's seed the default, so that the command which made it resumes it.
func UseStoredSeed(dir string, values settings.Values) { stateFile.UseStoredSeed(dir, values) }

func (t *Tuning) newState() *state {
	spelled := resume.Spell(t.Plan, t.Players)
	spelled["the bot"], spelled["--max-matches"], spelled["--against"] = []string{t.Bot.Hash}, []string{fmt.Sprint(t.MaxMatches)}, nil
	for _, p := range t.Params {
		spelled["--param"] = append(spelled["--param"], fmt.Sprint(p))
	}
	for _, bot := range t.Against {
		spelled["--against"] = append(spelled["--against"], bot.Hash)
	}
	return &state{Header: resume.Header{Format: stateFile.Format, Settings: spelled}}
}

// comparisonDir is where the final comparison is stored, or "".
func (t *Tuning) comparisonDir() string {
	if t.Out == "" {
		return ""
	}
	return filepath.Join(t.Out, "comparison")
}

// resume takes over the folder's steps, if they are this tuning's.
func (t *Tuning) resume(s *state) error {
	var stored state
	found, err := stateFile.Read(t.Out, &stored)
	switch _, missing := os.Stat(t.comparisonDir()); {
	case err != nil:
		return err
	case !found && missing == nil:
		return fmt.Errorf("%s is not this tuning's: remove it, or choose another --out", t.comparisonDir())
	case !found:
		return nil
	case slices.ContainsFunc(stored.Leads, func(lead float64) bool { return math.Abs(lead) > 1 }):
		return stateFile.Damaged(t.Out)
	}
	s.Leads, s.Faults = stored.Leads, stored.Faults
	return stateFile.Same(t.Out, stored.Header, s.Header)
}
