package ladder

import (
	"cmp"
	"slices"

	"botmatch/referee/internal/event/stats"
	"botmatch/referee/internal/server/store"
)

// kinship is how many drawn matches a version is taken to have had with its team's last. It starts
// from that one's rating, give or take 250 Elo, so a small change cannot roll the dice again.
const kinship = 2

// Log is the results of a round, in 8 bytes a seat. The zero value is ready.
type Log struct {
	finishes     []finish
	versions     []store.Rating // without the ratings
	places       map[int64]int32
	match, start int64 // the last
}

type finish struct {
	version int32 // its place in the log's versions
	place   uint8
	killed  bool
	repeats bool
	opens   boundary
}

type boundary uint8

const (
	opensMatch boundary = iota + 1
	opensStart
)

// Add takes the seats in the order in which they were stored.
func (l *Log) Add(f store.Finish) {
	place, known := l.places[f.Version]
	if !known {
		if l.places == nil {
			l.places = map[int64]int32{}
		}
		place = int32(len(l.versions))
		l.places[f.Version], l.versions = place, append(l.versions, store.Rating{Team: f.Team, Version: f.Version})
	}
	l.versions[place].Matches++
	added := finish{version: place, place: uint8(f.Place), killed: f.Killed, repeats: f.Repeats}
	if f.Start != l.start {
		added.opens = opensStart
	} else if f.Match != l.match {
		added.opens = opensMatch
	}
	l.finishes, l.match, l.start = append(l.finishes, added), f.Match, f.Start
}

// Last is the last match that was added, or 0.
func (l *Log) Last() int64 { return l.match }

// Versions counts those that have played.
func (l *Log) Versions() int { return len(l.versions) }

// split yields the runs of finishes that a boundary of this kind or a greater one opens.
func split(finishes []finish, by boundary) func(func([]finish) bool) {
	return func(yield func([]finish) bool) {
		for from, i := 0, 1; i <= len(finishes); i++ {
			if i == len(finishes) || finishes[i].opens >= by {
				if !yield(finishes[from:i]) {
					return
				}
				from = i
			}
		}
	}
}

// pairs tells of each two finishes on a start that can be compared, and their share of a match.
func pairs(start []finish, each func(a, b finish, weight float64)) {
	by := opensMatch
	if len(start) > 1 && start[1].opens == opensMatch { // the bots played alone
		by = opensStart
	}
	for table := range split(start, by) {
		for i, one := range table {
			for _, other := range table[i+1:] {
				a, b := one, other
				if a.version > b.version {
					a, b = b, a
				}
				if !a.killed || !b.killed {
					each(a, b, 1/float64(len(table)-1))
				}
			}
		}
	}
}

// novelty gives the share of a pair's matches that repeat no other, as in a tournament.
func (l *Log) novelty() func(a, b finish) float64 {
	type count struct{ played, repeated int32 }
	counts := map[[2]int32]count{} // only of the pairs that have repeats
	for start := range split(l.finishes, opensStart) {
		pairs(start, func(a, b finish, _ float64) {
			if pair := [2]int32{a.version, b.version}; a.repeats && b.repeats {
				counts[pair] = count{repeated: counts[pair].repeated + 1}
			}
		})
	}
	for start := range split(l.finishes, opensStart) {
		pairs(start, func(a, b finish, _ float64) {
			pair := [2]int32{a.version, b.version}
			if c, repeats := counts[pair]; repeats {
				counts[pair] = count{c.played + 1, c.repeated}
			}
		})
	}
	return func(a, b finish) float64 {
		c := counts[[2]int32{a.version, b.version}]
		return float64(max(1, c.played-c.repeated)) / float64(max(1, c.played))
	}
}

// Fit is the ratings of a log as it was at one time.
type Fit struct {
	// Versions are all that have played, with their matches but without their ratings.
	Versions []store.Rating

	fit *stats.Fit
}

// Fit rates all the versions together, as a tournament does in which results decide who meets. Their mean is 0.
func (l *Log) Fit() *Fit {
	novelty := l.novelty()
	lineage := slices.SortedFunc(slices.Values(l.versions), func(a, b store.Rating) int {
		return cmp.Or(cmp.Compare(a.Team, b.Team), cmp.Compare(a.Version, b.Version))
	})
	starts := func(yield func([]stats.Meeting) bool) {
		var meetings []stats.Meeting
		for start := range split(l.finishes, opensStart) {
			meetings = meetings[:0]
			pairs(start, func(a, b finish, weight float64) {
				score := float64(1+cmp.Compare(b.place, a.place)) / 2
				meetings = append(meetings, stats.Meeting{A: int(a.version), B: int(b.version), Score: score, Weight: weight, Novelty: novelty(a, b)})
			})
			if !yield(meetings) {
				return
			}
		}
		for i := 1; i < len(lineage); i++ {
			older, newer := lineage[i-1], lineage[i]
			link := stats.Meeting{A: int(l.places[older.Version]), B: int(l.places[newer.Version]), Score: 0.5, Weight: kinship, Novelty: 1}
			if older.Team == newer.Team && !yield([]stats.Meeting{link}) {
				return
			}
		}
	}
	f := &Fit{Versions: slices.Clone(l.versions), fit: stats.NewAdaptiveFit(len(l.versions), starts)}
	for i := range f.Versions {
		f.Versions[i].Through = l.match
	}
	return f
}

// Rating completes one of the Versions. Each takes time in proportion to the whole log.
func (f *Fit) Rating(i int) store.Rating {
	r := f.Versions[i]
	r.Rating = f.fit.Rating(i).Rounded()
	return r
}

// Moved brings an earlier rating of one of the Versions to this fit's Elo at no cost. Its interval keeps its width.
func (f *Fit) Moved(i int, earlier store.Rating) store.Rating {
	by := f.fit.Elo(i) - earlier.Elo
	earlier.Rating = stats.Rating{Elo: earlier.Elo + by, Low: earlier.Low + by, High: earlier.High + by}.Rounded()
	return earlier
}
