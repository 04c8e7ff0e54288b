package tankrules

import (
	"fmt"
	"strconv"
	"strings"

	"botmatch/referee/game"
	"botmatch/referee/game/internal/rules"
	"botmatch/referee/game/tank"
)

// result is numbered as the lab's Turn.
type result int

const (
	goesOn result = iota
	aWins
	bWins
	draw
)

func (r result) String() string {
	return [...]string{"the match goes on", "A has won", "B has won", "it is a draw"}[r]
}

const side = tank.Size + 2*tank.Margin

// board is what the lab's getMap shows. That of a bot has no cells once its match is over.
type board struct {
	result result
	border int
	cells  map[game.Point]byte // A, B or *
}

// board is the judge's after so many turns.
func (s *script) board(turns int) board {
	p := s.positions[turns]
	b := board{border: p.Border, cells: map[game.Point]byte{}}
	if turns == len(s.moves) {
		b.result = s.result
	}
	for _, bullet := range p.Bullets {
		b.cells[bullet.At] = '*'
	}
	b.cells[p.Tanks[0].At], b.cells[p.Tanks[1].At] = 'A', 'B'
	return b
}

// points visits the map and its margin, row by row.
func points(yield func(game.Point) bool) {
	for i := range side * side {
		if !yield(game.Point{X: i%side - tank.Margin, Y: i/side - tank.Margin}) {
			return
		}
	}
}

func (b board) answer() string {
	words := strconv.AppendInt(nil, int64(b.result), 10)
	if b.result != goesOn {
		return string(words)
	}
	words = rules.AppendInts(words, b.border)
	for at := range points {
		if mark := b.cells[at]; mark != 0 {
			words = rules.AppendInts(append(words, ' ', mark), at.X, at.Y)
		}
	}
	return string(words)
}

func parseBoard(move string) (b board, err error) {
	words := strings.Fields(move)
	if len(words) == 1 && len(move) == 1 && strings.Contains("123", move) {
		return board{result: result(move[0] - '0')}, nil
	}
	if len(words)%3 != 2 || words[0] != "0" {
		return b, rules.Malformed("a board is 0, the border, and three words for each tank and bullet; an ending is 1, 2 or 3")
	}
	err = rules.Ints(words[1], &b.border)
	b.cells = map[game.Point]byte{}
	for words = words[2:]; err == nil && len(words) > 0; words = words[3:] {
		var at game.Point
		if len(words[0]) != 1 || !strings.Contains("AB*", words[0]) {
			return b, rules.Malformed("%.20q is not A, B or *", words[0])
		}
		err = rules.Ints(words[1]+" "+words[2], &at.X, &at.Y)
		b.cells[at] = words[0][0]
	}
	return b, err
}

// difference says in a clause what is first wrong with a board, or returns "".
func (r *rule) difference(right, given board) string {
	switch {
	case given.result != right.result:
		return fmt.Sprintf("it says that %s, but %s", given.result, right.result)
	case right.result != goesOn:
		return ""
	case given.border != right.border:
		return fmt.Sprintf("its border is %d, and should be %d", given.border, right.border)
	}
	names := map[byte]string{0: "nothing", '*': "a bullet", 'A': "tank A", 'B': "tank B"}
	for at := range points {
		got, want := given.cells[at], right.cells[at]
		aboutTank := got != 0 && got != '*' || want != 0 && want != '*'
		if got != want && (aboutTank || r.seesBullet != nil && r.seesBullet(at, right.border)) {
			return fmt.Sprintf("it has %s at x %d, y %d, where there should be %s", names[got], at.X, at.Y, names[want])
		}
	}
	return ""
}

// sideBySide draws both boards, with - outside the border.
func sideBySide(right, given board) string {
	const gap = "    "
	var rows [side]string
	for _, b := range []board{right, given} {
		for at := range points {
			mark := b.cells[at]
			switch {
			case b.cells == nil:
				continue
			case mark != 0:
			case tank.Inside(at, b.border):
				mark = '.'
			default:
				mark = '-'
			}
			if at.X == -tank.Margin {
				rows[at.Y+tank.Margin] += gap
			}
			rows[at.Y+tank.Margin] += string(mark)
		}
	}
	lines := []string{fmt.Sprintf("%s%-*s%sthe bot's: %s", gap, side, "the judge's: "+right.result.String(), gap, given.result)}
	for y, row := range rows {
		lines = append(lines, fmt.Sprintf("%3d%s", y-tank.Margin, row[3:]))
	}
	return strings.Join(lines, "\n")
}
