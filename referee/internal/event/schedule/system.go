package schedule

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
)

// The names of the systems. A round robin is no [System], since its matches depend on no result.
const (
	AllPlayAll = "round-robin"
	Swiss      = "swiss"
	Knockout   = "knockout"
	Groups     = "groups"
)

// What seeds a knockout, beside a first stage of [Swiss] or [AllPlayAll].
const (
	ByLot    = "lot"
	AsListed = "listed"
	ByFolder = "folder"
)

const (
	// MostMatches bounds a system, whose rounds are held in memory.
	MostMatches = 2_000_000

	mostExtraPairs = 1000

	// By default a bot plays at least so many matches in a Swiss stage or a group, and a knockout's tie has so many.
	usualInStage, usualInTie = 40, 10
)

// System is how a [Staged] tournament pairs its bots. What does not apply to it is zero.
type System struct {
	Name    string `json:"name"`
	Seeding string `json:"seeding,omitempty"`
	Double  bool   `json:"double,omitempty"`

	Rounds       int `json:"rounds,omitempty"` // of a Swiss stage
	Groups       int `json:"groups,omitempty"`
	Advance      int `json:"advance,omitempty"`       // to the knockout: from each group, or else in all
	StageMatches int `json:"stage_matches,omitempty"` // of a tie before the knockout, on each map
	ExtraPairs   int `json:"extra_pairs,omitempty"`   // the most that a level tie of the knockout plays

	// Seeds is the order that a folder gave. Bots that it leaves out follow, by lot.
	Seeds []int `json:"seeds,omitempty"`

	// Broken is the bots that cannot be run. They draw the last lots, and so take no bye from one that can.
	Broken []int `json:"broken,omitempty"`

	// Kept is, by round, the pairings that a Swiss tournament took over in an update.
	Kept [][][2]int `json:"kept,omitempty"`
}

// HasSwiss reports whether the system is Swiss, or begins so.
func (s *System) HasSwiss() bool { return s.Name == Swiss || s.Seeding == Swiss }

// HasFirstStage reports whether matches are played before a knockout.
func (s *System) HasFirstStage() bool {
	return s.Name == Groups || s.Seeding == Swiss || s.Seeding == AllPlayAll
}

// Entrants is how many bots play the knockout.
func (s *System) Entrants() int { return s.Advance * max(1, s.Groups) }

// MostRounds is how many Swiss rounds use up all the pairings.
func MostRounds(bots int) int { return (bots - 1) | 1 }

// SortingRounds is how many Swiss rounds leave at most one bot that has won them all.
func SortingRounds(bots int) int { return bits.Len(uint(bots - 1)) }

// UsualSwissRounds is three times the [SortingRounds], but no more than can always be paired with no rematch.
func UsualSwissRounds(bots int) int {
	return max(SortingRounds(bots), min(3*SortingRounds(bots), bots/2))
}

// UsualGroups is the power of two that makes groups of four to seven.
func UsualGroups(bots int) int { return 1 << max(0, bits.Len(uint(bots/4))-1) }

// UsualMatches is the default for a tie on each map: in the Swiss stage or the groups, and in the knockout.
func (s *System) UsualMatches(bots, maps int) (stage, knockout int) {
	pairsFor := func(matches, ties int) int { return 2 * ((matches-1)/(2*max(1, ties)*maps) + 1) }
	ties := s.Rounds
	if !s.HasSwiss() {
		ties = bots/max(1, s.Groups) - 1
	}
	return pairsFor(usualInStage, ties), pairsFor(usualInTie, 1)
}

// Check reports whether so many bots can play the system, with ties of so many matches on each map.
func (s *System) Check(bots, maps, matches int) error {
	switch {
	case bots < 2:
		return fmt.Errorf("--system %s needs at least 2 bots", s.Name)
	case matches < 2 || matches%2 != 0:
		return fmt.Errorf("--matches must be even, not %d: a tie is played in pairs of matches, with the seats swapped", matches)
	case s.HasFirstStage() && (s.StageMatches < 2 || s.StageMatches%2 != 0):
		return fmt.Errorf("--stage-matches must be even and at least 2, not %d: a tie is played in pairs of matches, with the seats swapped", s.StageMatches)
	case s.HasSwiss() && (s.Rounds < 1 || s.Rounds > MostRounds(bots)):
		return fmt.Errorf("--rounds must be from 1 to %d, not %d: by then each of %d bots has met every other", MostRounds(bots), s.Rounds, bots)
	case s.Name == Groups && (s.Groups < 1 || s.Groups > bots/2):
		return fmt.Errorf("--groups must be from 1 to %d, not %d: there are %d bots, and a group needs two", bots/2, s.Groups, bots)
	case s.Name == Groups && s.Advance > bots/s.Groups:
		return fmt.Errorf("--advance is %d, and the smallest group has only %d bots", s.Advance, bots/s.Groups)
	case s.Advance > bots:
		return fmt.Errorf("--advance is %d, and there are only %d bots", s.Advance, bots)
	case s.Name != Swiss && s.Entrants() < 2:
		return fmt.Errorf("--advance %d leaves fewer than 2 bots for the knockout", s.Advance)
	case s.ExtraPairs > mostExtraPairs:
		return fmt.Errorf("--extra-pairs must be at most %d, not %d", mostExtraPairs, s.ExtraPairs)
	case !s.isSound(bots):
		return errors.New("the system is damaged")
	}
	first, last := s.ties(bots)
	if size := float64(maps) * (float64(first)*float64(s.StageMatches) + float64(last)*float64(matches)); size > MostMatches {
		return fmt.Errorf("that is %.0f matches, and --system %s takes at most %d: lower --matches, or the number of ties", size, s.Name, MostMatches)
	}
	return nil
}

// isSound checks what no flag can get wrong.
func (s *System) isSound(bots int) bool {
	strange := func(bot int) bool { return bot < 0 || bot >= bots }
	strangePair := func(pair [2]int) bool { return strange(pair[0]) || strange(pair[1]) || pair[0] == pair[1] }
	seedings := map[string][]string{Swiss: {""}, Groups: {ByLot, AsListed, ByFolder}, Knockout: {ByLot, AsListed, ByFolder, Swiss, AllPlayAll}}
	return slices.Contains(seedings[s.Name], s.Seeding) && (s.Name == Groups || s.Groups == 0) &&
		!slices.ContainsFunc(slices.Concat(s.Seeds, s.Broken), strange) && !slices.ContainsFunc(slices.Concat(s.Kept...), strangePair)
}

// ties counts those of the first stage and of the last, less a grand final's replay.
func (s *System) ties(bots int) (first, last int) {
	switch {
	case s.Name == Swiss:
		return 0, s.Rounds * (bots / 2)
	case s.Seeding == Swiss:
		first = s.Rounds * (bots / 2)
	case s.HasFirstStage():
		groups := max(1, s.Groups)
		size, larger := bots/groups, bots%groups
		first = groups*size*(size-1)/2 + larger*size
	}
	if s.Double {
		return first, 2 * (s.Entrants() - 1)
	}
	return first, s.Entrants() - 1
}
