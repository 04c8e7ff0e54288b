package terminal

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"golang.org/x/term"

	"botmatch/referee/game"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/text/escape"
)

// Person is the human at stdin, as a [match.Person]. On a terminal they play
// with keys on the console's board. Otherwise they are prompted on stderr and
// type a line a move. The caller must Close it.
type Person struct {
	Watching bool // they see the match's frames, so a prompt for a typed move needs no board

	console  *Console
	spec     match.Spec
	cursors  map[int]game.Point // where each seat last left its cursor
	keyboard *keyboard          // nil if moves are typed
	lines    chan string        // nil until the first is wanted
}

// NewPerson takes the keyboard, if both stdin and the console are on a terminal.
func NewPerson(ctx context.Context, console *Console) *Person {
	p := &Person{console: console}
	if console.InPlace && term.IsTerminal(int(os.Stdin.Fd())) {
		p.keyboard, _ = openKeyboard(ctx, console.out, "", "") // without it, moves are typed
	}
	return p
}

// Seat must be called before each match.
func (p *Person) Seat(spec match.Spec) { p.spec, p.cursors = spec, map[int]game.Point{} }

// Close gives the terminal back. It may be called twice.
func (p *Person) Close() {
	if p.keyboard != nil {
		p.keyboard.close()
	}
}

// Choose asks for a move. The end of the input resigns.
func (p *Person) Choose(ctx context.Context, g *game.Game, state engine.State, refused error) (string, error) {
	seat, _ := state.Next()
	picture, err := state.Picture(seat)
	if err != nil {
		return "", err
	}
	scene := Scene{Heading: heading(g.Title, state.Turn()), Picture: picture, Names: Names(g, p.spec), Follow: seat, moves: p.console.lastMoves}
	var complaint string
	if refused != nil {
		complaint = "That move is not possible: " + escape.Line(refused.Error())
	}
	if p.keyboard == nil {
		return p.typed(ctx, scene, g.Seats[seat], state.Choices(), complaint)
	}
	pick := newPicker(state.Choices(), p.cursorOf(seat, &scene))
	pick.complaint = complaint
	move, err := p.pressed(ctx, scene, g.Seats[seat], pick)
	if !pick.isList() {
		p.cursors[seat] = pick.choices[pick.at].At
	}
	p.console.Show(scene) // without the prompt
	return move, err
}

func (p *Person) cursorOf(seat int, scene *Scene) game.Point {
	if at, ok := p.cursors[seat]; ok {
		return at
	}
	return game.Point{X: scene.Picture.Width / 2, Y: scene.Picture.Height / 2}
}

func (p *Person) pressed(ctx context.Context, scene Scene, seat string, pick *picker) (string, error) {
	for {
		style := p.console.Style
		scene.Cursor = pick.cursor()
		scene.Footer = []string{
			style.Seat(scene.Follow, "Your move as "+seat+":") + " " + escape.Line(pick.selection()),
			cmp.Or(style.bold(pick.complaint), style.faint(pick.help())),
		}
		p.console.Show(scene)
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case <-p.keyboard.changed:
		case pressed, ok := <-p.keyboard.keys:
			if !ok || pressed == keyEOF || pick.resigns(pressed) {
				return "", resignation(ctx)
			}
			if move := pick.press(pressed); move != "" {
				return move, nil
			}
		}
	}
}

// resignation lets an interruption win over the end of input that came with it.
func resignation(ctx context.Context) error { return cmp.Or(context.Cause(ctx), match.ErrResigned) }

func (p *Person) typed(ctx context.Context, scene Scene, seat string, choices []game.Choice, complaint string) (string, error) {
	if p.lines == nil {
		p.lines = make(chan string)
		go readLines(os.Stdin, p.lines)
	}
	if complaint != "" {
		p.console.Log(complaint)
	} else if !p.Watching {
		p.console.Log(strings.Join(p.console.logStyle.lines(&scene, unbounded, &camera{}), "\n"))
	}
	p.console.Log(fmt.Sprintf("Your move as %s (%s; q resigns):", seat, listMoves(choices)))
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case line, ok := <-p.lines:
		if !ok {
			p.console.Log("The input has ended, which resigns.")
		}
		if !ok || strings.EqualFold(line, "q") {
			return "", resignation(ctx)
		}
		return spell(line, choices), nil
	}
}

// readLines sends the lines that are not blank, each cut to the size of an answer.
func readLines(r io.Reader, lines chan<- string) {
	defer close(lines)
	const longest = 4 << 10
	var data []byte
	for in := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop))); ; {
		c, err := in.ReadByte()
		if err == nil && c != '\n' && c != '\r' {
			data = append(data, c)[:min(len(data)+1, longest)]
			continue
		}
		if line := strings.TrimSpace(string(data)); line != "" {
			lines <- line
		}
		if data = data[:0]; err != nil {
			return
		}
	}
}

// spell gives a typed move the rules' spelling, forgiving its case and a MOVE in front.
func spell(typed string, choices []game.Choice) string {
	words := strings.Fields(typed)
	if len(words) > 1 && strings.EqualFold(words[0], "MOVE") {
		words = words[1:]
	}
	move := strings.Join(words, " ")
	if i := slices.IndexFunc(choices, func(c game.Choice) bool { return strings.EqualFold(c.Move, move) }); i >= 0 {
		return choices[i].Move
	}
	return move
}

func listMoves(choices []game.Choice) string {
	const most = 16
	var moves []string
	for _, choice := range choices {
		moves = append(moves, choice.Move)
	}
	if len(moves) > most {
		moves = []string{moves[0], moves[1], "...", moves[len(moves)-1]}
	}
	return escape.Line(cmp.Or(strings.Join(moves, ", "), "type it"))
}
