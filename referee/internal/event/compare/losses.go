package compare

import (
	"cmp"
	"math"
	"slices"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// mostLosses is how many a result keeps.
const mostLosses = 3

// Loss is a match that the new bot lost.
type Loss struct {
	Spec   match.Spec
	Result match.Result
	Fault  *match.Fault // the new bot's, or nil
	Twice  bool         // it lost the pair's other match too, so the start was not to blame
	Margin float64      // in a game of points, by which the old bot's best seat beat its own
}

// tellsMore orders losses: a fault, then a start that was lost from both sides, then the widest and the quickest.
func tellsMore(a, b Loss) int {
	weight := func(l Loss) int {
		switch {
		case l.Fault != nil:
			return 2
		case l.Twice:
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(b.Margin, a.Margin), cmp.Compare(a.Result.Turns, b.Result.Turns))
}

// isLike reports whether watching one loss would teach all that the other does.
func (l Loss) isLike(other Loss) bool {
	if l.Fault != nil && other.Fault != nil {
		return l.Fault.Cause == other.Fault.Cause
	}
	return l.Result.Index/2 == other.Result.Index/2 ||
		l.Result.Turns == other.Result.Turns && l.Result.Map == other.Result.Map && l.Result.Final == other.Result.Final && l.Margin == other.Margin
}

// addLoss considers a lost match. The table is the players that it was judged among.
func (r *Result) addLoss(m *record.Match, table []match.Player, twice bool) {
	loss := Loss{Spec: m.Spec, Result: m.Result, Twice: twice}
	best := [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, p := range table {
		if best[p.Bot] = max(best[p.Bot], p.Score); p.Bot == New {
			loss.Fault = cmp.Or(loss.Fault, p.Trouble())
		}
	}
	if r.Plan.Game.Points {
		loss.Margin = best[Old] - best[New]
	}
	all := slices.Concat(r.Losses, []Loss{loss})
	slices.SortStableFunc(all, tellsMore)
	r.Losses = nil
	for _, l := range all {
		if len(r.Losses) < mostLosses && !slices.ContainsFunc(r.Losses, l.isLike) {
			r.Losses = append(r.Losses, l)
		}
	}
}
