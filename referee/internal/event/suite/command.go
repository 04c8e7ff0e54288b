package suite

import (
	"os"
	"slices"

	"github.com/mattn/go-shellwords"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
)

// command plays a match of the trial again, from the working folder. It goes to
// the suite's folder first if one of the suite's bots has to run there.
func (t *trial) command(spec match.Spec) string {
	dir := t.Case.Dir
	if absolute(dir) == absolute("") {
		return t.Case.Plan.Command(spec)
	}
	isGraded := func(seat match.Seat) bool { return t.graded && seat.Position == 0 }
	mustGo := slices.ContainsFunc(spec.Seats, func(seat match.Seat) bool {
		return !isGraded(seat) && !isFolder(within(dir, seat.Arg)) && !needsNoFile(t.bots[seat.Position])
	})
	spec.Seats = slices.Clone(spec.Seats)
	for i, seat := range spec.Seats {
		if mustGo && isGraded(seat) {
			spec.Seats[i].Arg = fromAnywhere(seat.Arg)
		} else if !mustGo && !isGraded(seat) && isFolder(within(dir, seat.Arg)) {
			spec.Seats[i].Arg = within(dir, seat.Arg)
		}
	}
	if !mustGo {
		return t.Case.Plan.Command(spec)
	}
	plan := *t.Case.Plan
	if plan.Own != nil {
		plan.Own = &engine.Own{Arg: fromAnywhere(plan.Own.Arg)}
	}
	if exists(spec.Map.Name) && !slices.Contains(t.Case.Plan.Game.Maps, spec.Map) {
		spec.Map.Name = absolute(spec.Map.Name)
	}
	return escape.Shell("cd", dir) + " && " + plan.Command(spec)
}

func needsNoFile(bot build.Bot) bool { return bot.Bundled && len(bot.Files) <= 1 }

// fromAnywhere names the files in a bot's argument by their absolute paths.
func fromAnywhere(arg string) string {
	if dialect, rest := harness.CutPrefix(arg); dialect != "" && !exists(arg) {
		return dialect + ":" + fromAnywhere(rest)
	}
	words, err := shellwords.Parse(arg)
	if exists(arg) || err != nil {
		return absolute(arg)
	}
	for i, word := range words {
		if exists(word) {
			words[i] = absolute(word)
		}
	}
	return escape.Shell(words...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
