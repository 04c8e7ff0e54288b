package tournament

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/record"
)

// Repeats notices bots that play one game over and over. The zero value is ready.
type Repeats struct {
	matches  int
	seatings map[uint64]seating // by the hash of the map and of the bots in seat order
}

type seating struct {
	game    uint64 // the hash of the first
	matches int32
	varied  bool
}

// Add counts a match, unless a fault cut it short.
func (r *Repeats) Add(m *record.Match) {
	hash := fnv.New64a()
	hash.Write([]byte(m.Map))
	for i := range m.Players {
		if m.Players[i].Fault != nil {
			return
		}
		hash.Write([]byte(m.Players[i].Label + "\x00"))
	}
	key := hash.Sum64()
	hash.Write([]byte(m.Final + m.Reason))
	for i := range m.Players {
		fmt.Fprint(hash, m.Players[i].Score, " ")
	}
	isMove := false // the moves are the quoted parts of the steps, among times that always differ
	for part := range bytes.SplitSeq(m.RawSteps, []byte{'"'}) {
		if isMove {
			hash.Write(part)
		}
		isMove = !isMove
	}
	if r.seatings == nil {
		r.seatings = map[uint64]seating{}
	}
	s, seen := r.seatings[key]
	r.seatings[key] = seating{game: hash.Sum64(), matches: s.matches + 1, varied: s.varied || seen && s.game != hash.Sum64()}
	r.matches++
}

// Warning is empty unless repeats are too many to be chance. The game may be nil.
func (r *Repeats) Warning(g *game.Game) string {
	repeated := 0
	for _, s := range r.seatings {
		if !s.varied {
			repeated += int(s.matches) - 1
		}
	}
	if repeated < 2 || repeated*20 < r.matches {
		return ""
	}
	warning := fmt.Sprintf("%d matches only repeat an earlier game, move for move: those bots are deterministic, so the intervals claim more than is known", repeated)
	var flags []string
	if g != nil && g.VariedMap != "" {
		flags = append(flags, "--map "+g.VariedMap)
	}
	if g != nil {
		for _, option := range g.Options {
			if value, ok := g.VariedOptions[option.Name]; ok {
				flags = append(flags, "--set "+option.Name+"="+value)
			}
		}
	}
	if flags != nil {
		warning += "; vary the starts with " + strings.Join(flags, " ")
	}
	return warning
}
