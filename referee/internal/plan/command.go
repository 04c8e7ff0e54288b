package plan

import (
	"maps"
	"slices"
	"strconv"

	"botmatch/referee/game/all"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
)

// Command returns the shell command that plays the match again, from the
// folder in which its bots and map were named.
func Command(spec match.Spec) string {
	words := []string{"referee", "run"}
	flag := func(differs bool, flagAndValue ...string) {
		if differs {
			words = append(words, flagAndValue...)
		}
	}
	limits := spec.Limits
	g, err := all.Find(spec.Game)
	flag(spec.Game != defaultGame, "--game", spec.Game)
	flag(spec.Map.Name != "" && (err != nil || len(g.Maps) == 0 || spec.Map != g.Maps[0]), "--map", spec.Map.Name)
	for _, key := range slices.Sorted(maps.Keys(spec.Options)) {
		words = append(words, "--set", key+"="+spec.Options[key])
	}
	words = append(words, "--seed", strconv.FormatUint(spec.Seed, 10))
	flag(err != nil || limits.Timeout != g.Timeout, "--timeout", limits.Timeout.String())
	flag(limits.StartTimeout != defaultStartTimeout, "--start-timeout", limits.StartTimeout.String())
	flag(limits.Grace != defaultGrace, "--grace", limits.Grace.String())
	flag(limits.KillLate, "--on-late", "kill")
	flag(limits.FairClock && !fairByDefault(limits.Sandbox), "--clock", "fair")
	flag(!limits.FairClock && fairByDefault(limits.Sandbox), "--clock", "wall")
	flag(limits.Cores != 1, "--cores", strconv.Itoa(limits.Cores))
	flag(limits.Pipe, "--io", "pipe")
	flag(limits.Memory != defaultMemory, "--memory", spellSize(limits.Memory))
	flag(limits.Sandbox, "--sandbox")
	for _, path := range limits.Allow {
		words = append(words, "--allow", path)
	}
	// A bot's seed depends on its label, so the labels are always given.
	for _, seat := range spec.Seats {
		words = append(words, seat.Label+"="+seat.Arg)
	}
	return escape.Shell(words...)
}

func spellSize(size int64) string {
	if size > 0 && size%(1<<20) == 0 {
		return strconv.FormatInt(size>>20, 10) + "M"
	}
	return strconv.FormatInt(size, 10)
}
