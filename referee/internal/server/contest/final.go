package contest

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/show/report"
)

// Final is the tournament that decides a contest.
type Final struct {
	tournament.Request `json:"-"`

	Seed   uint64    `json:"seed"`
	Folder string    `json:"folder"` // of its records, from the contest's
	Field  []Entrant `json:"field"`
	Flags  []string  `json:"flags"` // with which `referee tournament` repeats it
	Files  []string  `json:"files"` // of the contest's folder, that those name
}

// Entrant is a team in the final.
type Entrant struct {
	Team       int64 `json:"team"`
	Submission int64 `json:"submission"`
	Version    int64 `json:"version"`
	Number     int   `json:"number"`
	Reference  bool  `json:"reference"`
}

// Phase is where a contest stands in time.
type Phase int

// The phases.
const (
	Running Phase = iota // some team may still submit
	Closing              // what was sent in time is still arriving
	Closed
)

// Phase allows for every team's extension.
func (c *Contest) Phase() (Phase, error) {
	last, err := c.Store.LastExtension()
	switch deadline := c.Deadline(store.Team{Extension: last}); {
	case deadline.IsZero() || !time.Now().After(deadline):
		return Running, err
	case c.uploading.Load() > 0:
		return Closing, err
	}
	return Closed, err
}

// PlanFinal draws the final's seed, unless it has been drawn. The same bots under the
// same settings get the same folder, and so take up what has been played.
func (c *Contest) PlanFinal() (*Final, error) {
	f := new(Final)
	err := c.Store.Write(func(tx store.Tx) error {
		field, err := tx.Entrants(0)
		if err != nil {
			return err
		}
		for _, e := range field {
			f.Field = append(f.Field, Entrant{e.Team, e.Submission, e.Version, e.Number, e.Reference})
		}
		state, err := tx.State()
		if err != nil || state.FinalSeed != 0 {
			f.Seed = state.FinalSeed
			return err
		}
		f.Seed = max(1, settings.FreshSeed())
		return tx.ChangeState(func(s *store.State) { s.FinalSeed = f.Seed })
	})
	if err != nil {
		return nil, err
	}
	f.Request = c.Config().Final(f.Seed)
	options, plan, err := f.Settle(len(f.Field))
	if err != nil {
		return nil, err
	}
	f.spell(c.Dir, plan)
	if _, given := f.Own["system"]; !given && options.System != nil {
		f.Flags = append(f.Flags, "--system="+options.System.Name)
	}
	f.Folder = filepath.Join(finalDir, fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, f.Field, f.Flags, plan.Maps, c.Config().Definition()))))
	f.Out = filepath.Join(c.Dir, f.Folder)
	return f, nil
}

func (f *Final) spell(dir string, plan *settings.Plan) {
	for _, path := range plan.Private {
		if name, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(name) {
			f.Files = append(f.Files, name)
		}
	}
	for _, s := range slices.Concat(settings.Table, tournament.Settings) {
		values := f.Shared[s.Name]
		if own, given := f.Own[s.Name]; given {
			values = []settings.Value{own}
		}
		for _, value := range values {
			if s.Name == "allow" {
				value.Text = value.Path()
			}
			if s.Reach != settings.Machine {
				f.Flags = append(f.Flags, "--"+s.Name+"="+value.Text)
			}
			if (s.Name == "map" || s.Name == "seeding") && filepath.IsLocal(value.Text) && exists(filepath.Join(dir, value.Text)) {
				f.Files = append(f.Files, value.Text)
			}
		}
	}
}

// EndFinal copies a final that has been played into the store, and only then lets it be seen.
func (c *Contest) EndFinal(f *Final, result *tournament.Result) error {
	if err := c.importMatches(f); err != nil {
		return err
	}
	byLabel := map[string]Entrant{}
	for _, e := range f.Field {
		byLabel[Label(e.Team)] = e
	}
	var rows []Standing
	for _, row := range report.NewStandings(result, nil).Standings {
		e := byLabel[row.Label]
		row.Trouble = "" // which quotes stderr
		rows = append(rows, Standing{Standing: row, Team: e.Team, Version: e.Version, Number: e.Number, Reference: e.Reference})
	}
	return c.Change(func(tx store.Tx) error {
		if state, err := tx.State(); err != nil || state.FinalSeed != f.Seed { // it was called off meanwhile
			return err
		}
		if err := tx.SetValue(store.KeyFinal, rows); err != nil {
			return err
		}
		if err := tx.SetValue(store.KeyFinalPlan, f); err != nil {
			return err
		}
		if err := tx.Audit("the server", "finished the final"); err != nil {
			return err
		}
		return tx.ChangeState(func(s *store.State) { s.FinalEnded = true })
	})
}

func (c *Contest) importMatches(f *Final) error {
	if err := c.Store.Write(store.Tx.DropFinalMatches); err != nil {
		return err
	}
	players := make([]Player, len(f.Field))
	for i, e := range f.Field {
		players[i] = Player{e.Team, e.Version}
	}
	const batch = 200
	var waiting []store.Match
	flush := func(tx store.Tx) error {
		for _, m := range waiting {
			if _, err := tx.AddStart(store.Start{Kind: store.FinalMatch, Matches: []store.Match{m}}); err != nil {
				return err
			}
		}
		waiting = nil
		return nil
	}
	_, err := tournament.Load([]string{f.Out}, func(string) {}, func(m *record.Match) error {
		kept, err := Summarise([]*record.Match{m}, players)
		waiting = append(waiting, kept...)
		if err != nil || len(waiting) < batch {
			return err
		}
		return c.Store.Write(flush)
	})
	if err != nil {
		return err
	}
	return c.Store.Write(flush)
}

// CallOffFinal forgets the final, so that the next has a fresh seed. Its folder stays.
func CallOffFinal(tx store.Tx) error {
	return tx.ChangeState(func(s *store.State) { s.FinalSeed, s.FinalEnded = 0, false })
}
