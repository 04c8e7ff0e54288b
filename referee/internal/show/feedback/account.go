package feedback

import (
	"fmt"

	"botmatch/referee/internal/event/grade"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

// advice is what to try after each kind of fault.
var advice = map[match.FaultKind]string{
	match.FaultBuild:    "Run `referee check .` in your bot's folder: it builds the bot as it was built here.",
	match.FaultExit:     "Your bot stopped before its match was over. The end of its stderr usually names the line.",
	match.FaultTimeout:  "Search less deeply, or stop a search by the clock, and flush after each answer. `referee check .` times your moves.",
	match.FaultProtocol: "Print nothing but answers on stdout, and debug text on stderr. `referee check .` tests this.",
	match.FaultIllegal:  "Test each move against the rules before you send it, and have a safe one to fall back on.",
	match.FaultMemory:   "Bound what your bot keeps, such as a table of positions that grows with every move.",
}

// account is all that one student is told. Its text is safe to print.
type account struct {
	Title, Headline string
	Lines           []string
	Fault           string // that kept the bot out of every match
	Parts           []*part
}

type part struct {
	Name, Score string
	Lines       []string
	Examples    []*example

	of *grade.Part
}

type example struct {
	Verdict, Fault string
	Page           string // "" if there is no replay
	How, Command   string

	match *record.Match
	of    grade.Example
}

func newAccount(c *grade.Class, s *grade.Student) (*account, error) {
	w, m := s.Work, c.Mark(s)
	a := &account{Title: escape.Line("Feedback for " + s.Title()), Headline: fmt.Sprintf("Mark: %v out of %v", m.Value, c.Max())}
	say := func(format string, args ...any) {
		a.Lines = append(a.Lines, escape.Line(w.AtHome(fmt.Sprintf(format, args...))))
	}
	switch {
	case s.Excused:
		a.Headline = "You are excused, so there is no mark"
	case m.None:
		a.Headline = "Not marked yet"
		say("Your submission could not be run: %s.", w.Held.Cause)
	case m.Given:
		say("Your teacher set this mark.")
	case m.Scaled != m.Earned:
		say("Your bot earned %v of %s points, which scales to %v.", m.Earned, phrase.Score(c.Course.Points()), m.Scaled)
	}
	if m.Penalty > 0 {
		say("It was late, which took %s%% off %v, or %v.", phrase.Score(100*c.Course.Late.Share(s.DaysLate)), m.Scaled, m.Penalty)
	}
	if w.IsStarter() {
		say("It is the starter, with no change to its code. Did you hand in the right files?")
	}
	if w.Failed != nil {
		a.Fault = w.AtHome("Your bot " + w.Failed.Detail())
		say("Your bot could not play. %s", advice[w.Failed.Kind])
	}
	if !w.Plays() {
		return a, nil
	}
	if w.Others != nil {
		say("Of the programs that you handed in, %s was run.", w.Program)
	}
	if !c.Alone {
		say("In replays and standings your bot is called %s.", w.Alias)
	}
	handed, told := 0, map[string]bool{}
	for _, played := range w.Parts {
		p := &part{Name: escape.Line(played.Name), Score: fmt.Sprintf("%v of %v", played.Points, played.Max), Lines: describe(played), of: played}
		for _, kept := range played.Examples {
			e, err := newExample(c, w, played, kept, handed)
			if err != nil {
				return nil, err
			}
			kind := played.Name
			if fault := e.match.Players[kept.Seat].Trouble(); fault != nil {
				kind = fault.Cause
			}
			if told[kind] {
				e.Fault = "" // its replay has it
			}
			told[kind] = true
			p.Examples, handed = append(p.Examples, e), handed+1
		}
		a.Parts = append(a.Parts, p)
	}
	return a, nil
}

// describe says how a part went, and why it gave those points.
func describe(p *grade.Part) (lines []string) {
	say := func(format string, args ...any) { lines = append(lines, escape.Line(fmt.Sprintf(format, args...))) }
	switch {
	case p.Matches == 0:
		say("Too few bots could play, so all that could share the first rank.")
	case p.Case != nil && len(p.Case.Bots) == 1:
		say("Its mean score was %s, in %s.", phrase.Score(p.MeanScore()), phrase.Count(p.Matches, "match"))
	default:
		say("It won %d, drew %d and lost %d of %s.", p.Wins, p.Draws, p.Losses+p.Void, phrase.Count(p.Matches, "match"))
	}
	switch {
	case p.Rank > 0 && p.Sharing > 0:
		say("Its rank is %d of %d, shared with %s that the matches could not tell from it.", p.Rank, p.Of, phrase.Count(p.Sharing, "other"))
	case p.Rank > 0:
		say("Its rank is %d of %d.", p.Rank, p.Of)
	case p.Case == nil:
		say("It was killed in every match, and so has no rank.")
	}
	for _, f := range p.Failures {
		if f.Check != "opponent" {
			say("%s That allows at most %.0f%% of the points.", shortfall(f), 100*max(0, f.Reached))
		}
	}
	if t := p.Trouble; t != nil {
		if p.Withheld {
			say("Its first trouble: it %s.", record.Vague(t.Fault).Cause)
		}
		say("To try: %s", advice[t.Kind])
	} else if p.Points < p.Max && len(p.Examples) > 0 {
		say("To try: step through a match below to the first move that you would have made differently, and find out why your bot chose it.")
	}
	if p.Withheld {
		say("These matches are withheld, so they have no replays.")
	}
	return lines
}

// shortfall words an expectation that was missed. A golden file's moves are the answers, and are not told.
func shortfall(f suite.Failure) string {
	what, known := map[string]string{
		"min_win_rate": "The share of matches won", "max_loss_rate": "The share of matches lost", "min_mean_score": "The mean score",
		"max_move_ms": "The slowest move, in ms,", "max_late": "Late answers", "max_illegal": "Illegal moves",
	}[f.Check]
	switch {
	case f.Check == "fault":
		return fmt.Sprintf("It had a fault of the kind %s, where the suite expects %s.", f.Actual, f.Expected)
	case !known:
		return "Its moves were not the expected ones."
	}
	return fmt.Sprintf("%s had to be %s; your bot had %s.", what, f.Expected, f.Actual)
}

// newExample numbers a student's matches afresh, so that one record can hold them all.
func newExample(c *grade.Class, w *grade.Work, p *grade.Part, kept grade.Example, number int) (*example, error) {
	m, err := c.Replay(w, kept)
	if err != nil {
		return nil, err
	}
	m.Index, m.Spec.Index = number, number
	own := &m.Players[kept.Seat]
	e := &example{Verdict: report.Verdict(p.Plan.Game, &m.Result), How: "To play it again, in your bot's folder", Command: p.Command(kept), match: m, of: kept}
	if m.Map != "" {
		e.Verdict = escape.Line("On "+m.Map+", ") + e.Verdict
	}
	if fault := own.Trouble(); fault != nil {
		e.Fault = "Your bot " + fault.Detail()
	} else if p.Plan.Game.ShowsFinal && !p.Passed() {
		e.Fault = escape.Text(m.Final)
	}
	if name := p.MapFile(kept); name != "" {
		e.How += ", with a copy of " + name
	}
	if e.Command == "" {
		e.How = "To print all that your bot was sent, and feed it that again"
		e.Command = escape.Shell("referee", "replay", recordName, "--match", fmt.Sprint(number), "--input", own.Seat)
	}
	e.Command = escape.Line(e.Command)
	return e, nil
}
