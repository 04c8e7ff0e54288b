package record

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"botmatch/referee/internal/play/match"
)

// chatter writes twelve lines of 100 bytes in each turn, and gives what is kept, by turn.
func chatter(room, turns int, faults ...int) map[int][]match.StderrLine {
	e := newExcerpt(0, room)
	for turn := 1; turn <= turns; turn++ {
		for i := range 12 {
			e.add(match.StderrLine{Turn: turn, Text: fmt.Sprintf("%-99d", i)})
		}
		if slices.Contains(faults, turn) {
			e.fault(turn)
		}
	}
	kept := map[int][]match.StderrLine{}
	for _, line := range e.lines() {
		kept[line.Turn] = append(kept[line.Turn], line)
	}
	return kept
}

func TestEveryTurnKeepsItsShareOfStderr(t *testing.T) {
	whole, cut := chatter(Full.Stderr, 138), chatter(64<<10, 138)
	for turn := 1; turn <= 138; turn++ {
		if len(whole[turn]) != 12 {
			t.Fatalf("turn %d has %d lines of 12", turn, len(whole[turn]))
		}
		lines := cut[turn]
		if len(lines) < 3 || lines[0].Text[:2] != "0 " || lines[len(lines)-1].Text[:2] != "11" || written(lines) != 1200 {
			t.Fatalf("turn %d lacks its first line, its last or its note: %v", turn, lines)
		}
	}
}

func TestAFaultsTurnIsKeptAmongTurnsThatGo(t *testing.T) {
	kept := chatter(Brief.Stderr, 1000, 400, 600)
	if len(kept[400]) != 12 || len(kept[600]) != 12 || kept[1] == nil || len(kept[1000]) != 12 {
		t.Errorf("the faults' turns have %d and %d lines, the first %d and the last %d", len(kept[400]), len(kept[600]), len(kept[1]), len(kept[1000]))
	}
	if got := kept[401]; len(got) != 1 || got[0].Text != "[238800 bytes left out, from turns 401 to 599]" || got[0].Until != 599 {
		t.Errorf("between the faults is %v", got)
	}
}

func TestAllStderrIsKeptOrCountedWithinItsRoom(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		room, longest, most := 4<<10<<rng.IntN(4), 1<<rng.IntN(13), 1<<rng.IntN(6)
		e, total, faults := newExcerpt(0, room), 0, map[int]bool{}
		for turn := range rng.IntN(200) {
			if rng.IntN(20) == 0 {
				e.fault(turn)
				faults[turn] = true
			}
			for range 1 + rng.IntN(most) {
				line := match.StderrLine{Turn: turn, Text: strings.Repeat("é", rng.IntN(longest)/2)}
				if rng.IntN(100) == 0 && !faults[turn] {
					line = match.Omitted(0, turn, turn, 5000)
				}
				e.add(line)
				total += written([]match.StderrLine{line})
			}
		}
		lines, size, limit := e.lines(), 0, room+lastShare+2*faultRoom+len(faults)*leastShare
		for _, line := range lines {
			if line.Cut == 0 {
				size += cost(line)
				delete(faults, line.Turn)
			}
		}
		if written(lines) != total || size > limit || len(faults) > 0 {
			t.Fatalf("seed %d: %d bytes of %d are accounted for, in %d of %d; lost faults: %v", seed, written(lines), total, size, limit, faults)
		}
	}
}
