package grade

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/record"
)

// anonymous shows a match as the bot with this alias may see it, or with "" as anyone may.
func anonymous(m *record.Match, alias string) (*record.Match, error) {
	shown := *m
	shown.Spec.Own = gameAtHome(m.Spec.Own)
	if m.Map != "" { // the teacher's folders are nobody's business
		shown.Map = filepath.Base(m.Map)
		shown.Spec.Map.Name = shown.Map
	}
	return shown.Anonymous(func(seat int) bool { return m.Spec.Seats[seat].Label == alias })
}

// gameAtHome names a user's game as if it lay in the working folder.
func gameAtHome(own *engine.Own) *engine.Own {
	if own == nil {
		return nil
	}
	if _, err := os.Stat(own.Arg); err != nil { // it is a command
		return own
	}
	return &engine.Own{Arg: "./" + filepath.Base(own.Arg), Hash: own.Hash, Description: own.Description}
}

// Replay returns an example as the work's authors may see it, or with nil as anyone may. It is safe for concurrent use.
func (c *Class) Replay(w *Work, e Example) (*record.Match, error) {
	m, err := c.store.find(e.Spec)
	if err != nil {
		return nil, err
	}
	if w == nil {
		return anonymous(m, "")
	}
	if m, err = anonymous(m, w.Alias); err != nil {
		return nil, err
	}
	for i := range m.Spec.Seats {
		seat := &m.Spec.Seats[i]
		seat.Hash = "" // which would show who has the same files
		if seat.Label == w.Alias {
			seat.Arg, seat.Command, m.Players[i].Command = ".", []string{"."}, []string{"."}
		}
	}
	line, err := m.Encode()
	if err != nil {
		return nil, err
	}
	return record.Decode([]byte(w.AtHome(string(line))))
}

// AtHome takes the teacher's folders out of the paths in a text.
func (w *Work) AtHome(text string) string {
	for _, dir := range []string{resolved(w.Dir), w.Dir} {
		text = strings.ReplaceAll(strings.ReplaceAll(text, dir+"/", ""), dir, ".")
	}
	return text
}

// Command plays a case's example again, in the folder of its author's bot. It is "" for
// the tournament, whose opponents are classmates. The teacher's files are looked for in that folder too.
func (p *Part) Command(e Example) string {
	if p.Case == nil {
		return ""
	}
	plan, spec := *p.Plan, e.Spec
	plan.Allow, spec.Limits.Sandbox, spec.Seats = nil, false, slices.Clone(spec.Seats)
	plan.Own, spec.Seats[e.Seat].Arg = gameAtHome(plan.Own), "."
	spec.Map.Name = cmp.Or(p.MapFile(e), spec.Map.Name)
	return plan.Command(spec)
}

// MapFile is the name under which an example's map is handed back, or "" if the game has it.
func (p *Part) MapFile(e Example) string {
	if e.Spec.Map.Text == "" || slices.Contains(p.Plan.Game.Maps, e.Spec.Map) {
		return ""
	}
	return fmt.Sprintf("map-%.3x.txt", sha256.Sum256([]byte(e.Spec.Map.Text)))
}
