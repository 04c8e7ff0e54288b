package record

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"botmatch/referee/internal/play/match"
)

const (
	// leastShare is the fewest bytes that are worth keeping of a turn.
	leastShare = 256

	// lastShare is kept of a bot's last turn, in which it lost or summed up.
	lastShare = 1536

	// faultRoom is kept of a bot's latest fault's turn, and is shared by those of its earlier ones.
	faultRoom = 8 << 10

	leastCost = 8  // of a line, since each is stored with its seat and turn
	noteCost  = 32 // of the note that stands for a cut
)

// excerpt is what is kept of one bot's stderr, in memory of about twice its room.
//
// While all fits, all is kept. After that the longest turns are cut to an equal share,
// and when that would be too little to read, whole turns go from the middle of the
// match. A fault's turn never goes, and every cut leaves a note.
type excerpt struct {
	seat, room int
	turns      []turnText
	added      int // bytes, since all last fitted
	faults     int
	faultTurn  int // the latest
}

// turnText is a turn's lines, or a note alone where turns have gone.
type turnText struct {
	turn  int
	lines []match.StderrLine
	size  int
	fault bool
	gone  bool
}

func newExcerpt(seat, room int) *excerpt { return &excerpt{seat: seat, room: room, faultTurn: -1} }

func cost(line match.StderrLine) int { return max(len(line.Text)+1, leastCost) }

// written is how much of the bot's output some lines stand for.
func written(lines []match.StderrLine) (bytes int) {
	for _, line := range lines {
		if line.Cut > 0 {
			bytes += line.Cut
		} else {
			bytes += len(line.Text) + 1
		}
	}
	return bytes
}

// add takes lines in the order of their turns.
func (e *excerpt) add(line match.StderrLine) {
	if len(e.turns) == 0 || e.turns[len(e.turns)-1].turn != line.Turn {
		if e.added > e.room { // only now is it known whether the turn before had a fault
			e.fit()
		}
		e.turns = append(e.turns, turnText{turn: line.Turn, fault: line.Turn == e.faultTurn})
	}
	line.Text = strings.ToValidUTF8(line.Text, "\ufffd")
	t := &e.turns[len(e.turns)-1]
	t.lines, t.size = append(t.lines, line), t.size+cost(line)
	e.added += cost(line)
	if most := max(e.room, faultRoom); t.size > 2*most {
		t.cut(most)
	}
}

// fault marks the bot's latest turn. More of its lines may follow, as a late answer's do.
func (e *excerpt) fault(turn int) {
	e.faults, e.faultTurn = e.faults+1, turn
	if last := len(e.turns) - 1; last >= 0 && e.turns[last].turn == turn {
		e.turns[last].fault = true
	}
}

func (e *excerpt) lines() (all []match.StderrLine) {
	e.fit()
	for _, t := range e.turns {
		all = append(all, t.lines...)
	}
	return all
}

func (e *excerpt) fit() {
	e.added = 0
	tooLarge := sort.Search(e.room+1, func(share int) bool {
		size := 0
		for _, t := range e.turns {
			if !t.gone {
				size += min(t.size, share)
			}
		}
		return size > e.room
	})
	share := max(tooLarge-1, leastShare)
	for i := range e.turns {
		switch t := &e.turns[i]; {
		case t.turn == e.faultTurn:
			t.cut(max(share, faultRoom))
		case t.fault:
			t.cut(max(share, faultRoom/e.faults))
		case i == len(e.turns)-1:
			t.cut(max(share, lastShare))
		default:
			t.cut(share)
		}
	}
	if tooLarge <= leastShare {
		e.dropMiddle()
	}
}

// dropMiddle gives half of the room to the first turns, and half to the last.
func (e *excerpt) dropMiddle() {
	fitting := func(turns iter.Seq2[int, turnText]) (count int) {
		size := 0
		for _, t := range turns {
			if !t.fault {
				size += t.size
			}
			if t.gone || size > e.room/2 {
				break
			}
			count++
		}
		return count
	}
	from, to := fitting(slices.All(e.turns)), len(e.turns)-fitting(slices.Backward(e.turns))
	kept := e.turns[:0]
	for i, t := range e.turns {
		if i >= from && i < to && !t.fault {
			until, bytes := max(t.turn, t.lines[0].Until), written(t.lines)
			if last := len(kept) - 1; last >= 0 && kept[last].gone {
				t.turn, bytes = kept[last].turn, bytes+written(kept[last].lines)
				kept = kept[:last]
			}
			t = turnText{turn: t.turn, lines: []match.StderrLine{match.Omitted(e.seat, t.turn, until, bytes)}, gone: true}
		}
		kept = append(kept, t)
	}
	clear(e.turns[len(kept):])
	e.turns = kept
}

// cut keeps the first and the last lines that fit in so many bytes, with a note between them.
func (t *turnText) cut(limit int) {
	if t.size <= limit {
		return
	}
	free := limit - noteCost
	from, to := 0, len(t.lines)
	for ; t.lines[to-1].Cut == 0 && free-cost(t.lines[to-1]) >= limit/2; to-- {
		free -= cost(t.lines[to-1])
	}
	for ; t.lines[from].Cut == 0 && cost(t.lines[from]) <= free; from++ {
		free -= cost(t.lines[from])
	}
	first, bytes := t.lines[from], written(t.lines[from:to])
	var middle []match.StderrLine
	// The start of a long line is better than nothing, but that of a mark or a plot would be read as all of it.
	if from == 0 && first.Cut == 0 && !strings.HasPrefix(strings.TrimSpace(first.Text), "@") {
		first.Text = strings.Clone(strings.ToValidUTF8(first.Text[:free-1], ""))
		middle, bytes, free = append(middle, first), bytes-len(first.Text)-1, free-cost(first)
	}
	middle = append(middle, match.Omitted(first.Seat, t.turn, t.turn, bytes))
	t.lines, t.size = slices.Concat(t.lines[:from], middle, t.lines[to:]), limit-free
}
