package contest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"hash/fnv"
	"io"
	"path/filepath"
	"sync"

	"botmatch/referee/internal/event/standings"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// Label is what a team's bot is called in records as they are stored. It outlasts a change of name.
func Label(team int64) string { return fmt.Sprint("team-", team) }

// Player is whose bot a seat has. The zero value is a trial's opponent.
type Player struct{ Team, Version int64 }

// Summarise makes what the store keeps of matches on one start. Players are by the bots' positions.
func Summarise(records []*record.Match, players []Player) ([]store.Match, error) {
	var alone []*match.Player
	for _, m := range records {
		if len(m.Players) == 1 {
			alone = append(alone, &m.Players[0])
		}
	}
	matches := make([]store.Match, len(records))
	for i, m := range records {
		anonymise(m)
		kept, rivals := store.Match{Map: m.Map, Turns: m.Turns}, alone
		if alone == nil {
			for seat := range m.Players {
				rivals = append(rivals, &m.Players[seat])
			}
		}
		for seat := range m.Players {
			kept.Seats = append(kept.Seats, summariseSeat(m, seat, rivals, players[m.Players[seat].Bot]))
		}
		var err error
		if kept.Digest, err = digest(m, kept.Seats); err != nil {
			return nil, err
		}
		if kept.Replay, err = pack(m); err != nil {
			return nil, err
		}
		matches[i] = kept
	}
	return matches, nil
}

// anonymise leaves no path of the server's, and only a label to name each bot:
// a file's name may be its author's, and a command is a reference's secret.
func anonymise(m *record.Match) {
	if filepath.IsAbs(m.Map) {
		m.Map = filepath.Base(m.Map)
		m.Spec.Map.Name = m.Map
	}
	if own := m.Spec.Own; own != nil {
		m.Spec.Own = &engine.Own{Arg: "./" + own.Description.Name, Hash: own.Hash, Description: own.Description}
	}
	for i := range m.Players {
		seat := &m.Spec.Seats[i]
		seat.Arg, seat.Command, seat.Hash = seat.Label, []string{seat.Label}, ""
		m.Players[i].Command = seat.Command
	}
}

// summariseSeat ranks a seat among its rivals, which include itself.
func summariseSeat(m *record.Match, seat int, rivals []*match.Player, who Player) store.Seat {
	p := &m.Players[seat]
	s := store.Seat{Team: who.Team, Version: who.Version, Score: p.Score, Late: p.Late, Illegal: p.Illegal}
	if p.Fault != nil {
		s.Fault = string(p.Fault.Kind)
	}
	standing := m.Standing(seat)
	for _, rival := range rivals {
		against := standings.Against(p, rival)
		if against == match.Lost {
			s.Place++
		}
		if len(m.Players) == 1 && rival != p {
			standing = min(standing, against)
		}
	}
	s.Result = [...]store.Result{match.Lost: store.Lost, match.Drew: store.Drew, match.Won: store.Won, match.Voided: store.Void}[standing]
	return s
}

// digest is 0 for a match that a bot was killed at the start of, which is a fresh loss however often it happens.
func digest(m *record.Match, seats []store.Seat) (int64, error) {
	steps, err := m.Steps()
	hash := fnv.New64a()
	fmt.Fprintln(hash, m.Map, m.Final, m.Turns)
	for i, seat := range seats {
		if fault := m.Players[i].Fault; fault != nil && fault.Turn <= len(seats) {
			return 0, err
		}
		fmt.Fprintln(hash, seat.Version, seat.Score)
	}
	for _, step := range steps {
		fmt.Fprintln(hash, step.Move)
	}
	return int64(hash.Sum64()), err
}

// packers are reused, since each takes a megabyte.
var packers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func pack(m *record.Match) ([]byte, error) {
	line, err := m.Encode()
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w := packers.Get().(*gzip.Writer)
	defer packers.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(line) // Close reports any error
	err = w.Close()
	return packed.Bytes(), err
}

// AddStart stores matches, and drops the oldest replays to make room for theirs.
func (c *Contest) AddStart(tx store.Tx, start store.Start) (first int64, err error) {
	if first, err = tx.AddStart(start); err != nil {
		return 0, err
	}
	return first, tx.TrimReplays(int64(c.Config().Limits.ReplaysMiB) << 20)
}

// Matches lists those that a viewer may see.
func (c *Contest) Matches(v Viewer, filter store.Filter, page store.Page) ([]store.Match, error) {
	state, err := c.Store.State()
	if err != nil {
		return nil, err
	}
	return c.Store.Matches(v.Sight(state), filter, page)
}

// Record returns a match, and its record as a viewer may see it: under the teams'
// display names, and with nothing that another team's bot chose to say.
func (c *Contest) Record(v Viewer, id int64) (store.Match, *record.Match, error) {
	found, err := c.Matches(v, store.Filter{ID: id}, store.Page{Size: 1})
	if err != nil {
		return store.Match{}, nil, err
	}
	if id == 0 || len(found) == 0 {
		return store.Match{}, nil, refusal.Missing.Errorf("There is no such match, or it is not shown yet. Look for it under Matches.")
	}
	kept := found[0]
	whole, err := c.unpackRecord(id)
	if err != nil {
		return kept, nil, err
	}
	m, err := whole.Anonymous(func(seat int) bool { return v.Owns(kept.Seats[seat].Team) })
	if err != nil {
		return kept, nil, err
	}
	m.Index, m.Spec.Index = int(id), int(id)
	for i, seat := range kept.Seats {
		if p := &m.Players[i]; p.Name == p.Label {
			p.Name = seat.Label
		}
		m.Players[i].Label, m.Spec.Seats[i].Label = seat.Label, seat.Label
	}
	return kept, m, nil
}

func (c *Contest) unpackRecord(id int64) (*record.Match, error) {
	packed, err := c.Store.Replay(id)
	if err != nil {
		return nil, err
	}
	if packed == nil {
		return nil, refusal.Gone.Errorf("This match still counts, but its replay has made room for newer ones. Look for a recent one under Matches.")
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	line, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return record.Decode(line)
}
