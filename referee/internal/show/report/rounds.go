package report

import (
	"fmt"
	"slices"
	"strings"

	"botmatch/referee/internal/event/schedule"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/text/phrase"
)

// Round is a round of a system, or a whole group.
type Round struct {
	Name  string        `json:"name"`
	Part  schedule.Part `json:"part"`
	Ties  []*Tie        `json:"ties"`
	Byes  []string      `json:"byes,omitempty"`
	Table []Line        `json:"table,omitempty"`

	// Places is the ties and the byes, from the top of a bracket. A bye has one bot, and an empty place none.
	Places []*Tie `json:"-"`
}

// Tie is a series between two bots.
type Tie struct {
	Bots      []string         `json:"bots"`
	Points    []float64        `json:"points"`
	Over      bool             `json:"over"`
	Winner    string           `json:"winner,omitempty"`
	DecidedBy schedule.Decider `json:"decided_by,omitempty"`
	Matches   []int            `json:"matches"` // their indexes
}

// Line is a bot's row in the table of a first stage.
type Line struct {
	Place    int     `json:"place"`
	Label    string  `json:"label"`
	Points   float64 `json:"points"`
	Matches  int     `json:"matches"`
	Advances bool    `json:"advances"`
}

// InBracket reports whether the round is a knockout's.
func (r *Round) InBracket() bool { return r.Part != schedule.SwissPart && r.Part != schedule.GroupPart }

// Note says what is not plain from a tie's points, if anything.
func (t *Tie) Note() string {
	if !t.Over {
		return "not over"
	}
	return map[schedule.Decider]string{schedule.ByExtraPairs: "after extra pairs", schedule.ByScore: "on total score", schedule.BySeed: "on seeding"}[t.DecidedBy]
}

// addRounds completes the standings of a system.
func (s *Standings) addRounds(r *tournament.Result) {
	s.System, s.Rules = r.System.Name, Rules(r.System, r.InTie)
	reached, losersRounds := map[string]string{}, 0
	for _, played := range r.Rounds {
		round := newRound(played, r.Labels)
		if len(round.Ties) == 0 && round.InBracket() { // byes may fill a round of the losers' bracket
			continue
		}
		if round.Name = roundName(r.System, played); round.Part == schedule.LosersPart {
			losersRounds++
			round.Name = fmt.Sprint(round.Name, ", round ", losersRounds)
		}
		s.Rounds = append(s.Rounds, round)
		for _, t := range round.Places {
			for _, label := range t.Bots {
				if reached[label] = round.Name; round.Part == schedule.SwissPart {
					reached[label] = "First stage"
				}
			}
		}
	}
	if !s.HasKnockout() || r.Nobody {
		return
	}
	if s.Verdict = "The tournament is not over, so nobody has won it yet."; r.Matches == r.Planned {
		final := s.Rounds[len(s.Rounds)-1].Ties[0]
		s.Champion, s.Verdict, reached[final.Winner] = final.Winner, victory(final), "Champion"
	}
	seeds := map[string]int{}
	for seed, bot := range r.Seeds {
		seeds[r.Labels[bot]] = seed + 1
	}
	for i := range s.Standings {
		row := &s.Standings[i]
		row.Seed, row.Reached = seeds[row.Label], reached[row.Label]
	}
}

func newRound(played *schedule.Round, labels []string) *Round {
	round := &Round{Part: played.Part, Ties: []*Tie{}}
	for _, t := range played.Ties {
		tie := &Tie{Over: t.Over, DecidedBy: t.By, Matches: append([]int{}, t.Matches...)}
		for side, bot := range t.Bots {
			if bot != schedule.Nobody {
				tie.Bots, tie.Points = append(tie.Bots, labels[bot]), append(tie.Points, float64(t.Halves[side])/2)
			}
		}
		if round.Places = append(round.Places, tie); t.IsBye() {
			round.Byes = append(round.Byes, tie.Bots...)
			continue
		}
		if round.Ties = append(round.Ties, tie); t.Winner != schedule.Nobody {
			tie.Winner = labels[t.Winner]
		}
	}
	for i, line := range played.Table {
		round.Table = append(round.Table, Line{i + 1, labels[line.Bot], float64(line.Halves) / 2, line.Matches, line.Advances})
	}
	return round
}

// Stage names what is being played, for a progress line.
func Stage(system *schedule.System, latest *schedule.Round) string {
	if latest.Part == schedule.GroupPart {
		return "First stage"
	}
	return roundName(system, latest)
}

// roundName leaves out the number of a round of the losers' bracket, which depends on the byes.
func roundName(system *schedule.System, r *schedule.Round) string {
	switch {
	case r.Part == schedule.SwissPart:
		return fmt.Sprint("Swiss round ", r.Number)
	case r.Part == schedule.GroupPart && system.Groups == 0:
		return "First stage"
	case r.Part == schedule.GroupPart && system.Groups <= 26:
		return "Group " + string(rune('A'+r.Number-1))
	case r.Part == schedule.GroupPart:
		return fmt.Sprint("Group ", r.Number)
	case r.Part == schedule.LosersPart:
		return "Losers' bracket"
	case r.Part == schedule.FinalPart && r.Number > 1:
		return "Grand final, replay"
	case r.Part == schedule.FinalPart:
		return "Grand final"
	case system.Double:
		return fmt.Sprint("Winners' bracket, round ", r.Number)
	}
	if name, ok := map[int]string{1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}[len(r.Ties)]; ok {
		return name
	}
	return fmt.Sprint("Round of ", 2*len(r.Ties))
}

func victory(final *Tie) string {
	won := slices.Index(final.Bots, final.Winner)
	how := fmt.Sprintf("%v to %v %s", final.Points[won], final.Points[1-won], final.Note())
	if final.Points[0] == final.Points[1] {
		how = fmt.Sprintf("%s, after %v points each,", final.Note(), final.Points[0])
	}
	return fmt.Sprintf("%s is the champion: it beat %s %s in the final.", final.Winner, final.Bots[1-won], strings.TrimSpace(how))
}

// Rules says how a system pairs and ranks its bots, and how it breaks a level tie of so many matches.
func Rules(s *schedule.System, inTie int) string {
	if s.Name == schedule.Swiss {
		return fmt.Sprintf("Swiss: %s, in ties of %d matches.\nBots rank by rating, which allows for whom they met.", phrase.Count(s.Rounds, "round"), inTie)
	}
	kind := "Knockout"
	if s.Double {
		kind = "Double knockout"
	}
	seeded := map[string]string{
		schedule.ByLot: "lot", schedule.AsListed: "the order given", schedule.ByFolder: "an earlier tournament",
		schedule.AllPlayAll: "a round robin", schedule.Swiss: phrase.Count(s.Rounds, "Swiss round"),
	}[s.Seeding]
	entry := fmt.Sprintf("%s of %d bots, seeded by %s", kind, s.Entrants(), seeded)
	if s.Name == schedule.Groups {
		entry = fmt.Sprintf("%s, seeded by %s; then a %s of the best %d in each", phrase.Count(s.Groups, "group"), seeded, strings.ToLower(kind), s.Advance)
	}
	if s.HasFirstStage() {
		level := "the ties between them"
		if s.HasSwiss() {
			level = "their opponents' points"
		}
		entry += fmt.Sprintf(".\nIn the first stage, bots level on points go by %s, then by total score", level)
	}
	extra := ""
	if s.ExtraPairs > 0 {
		extra = fmt.Sprintf("extra pairs of matches (up to %d), then to ", s.ExtraPairs)
	}
	return fmt.Sprintf("%s.\nThe knockout's ties are %d matches, with a point for a win and half for a draw.\nA level one goes to %sthe total score, then to the better seed.", entry, inTie, extra)
}
