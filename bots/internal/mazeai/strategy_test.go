package mazeai

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

// nearestMeans are the scores that independent code gives the nearest coin, over 200 matches alone.
var nearestMeans = map[string]float64{"line": 341, "empty": 220, "doors": 183, "columns": 165, "maze": 105}

var strategies = map[string]func(*rand.Rand) botkit.Player{"random": Random, "nearest": Nearest, "best": thinking(60)}

func thinking(work int) func(*rand.Rand) botkit.Player {
	return func(rng *rand.Rand) botkit.Player { return Best(botkit.Effort{Work: work}, rng) }
}

// answer asks a player in seat A about a board.
func answer(t *testing.T, p botkit.Player, board string) string {
	t.Helper()
	rows := strings.Split(strings.TrimSpace(strings.ReplaceAll(board, "\t", "")), "\n")
	move, err := p(protocol.Request{Game: "maze", Seat: "A", Lines: rows})
	if err != nil {
		t.Fatal(err)
	}
	return move
}

func meanAlone(t *testing.T, strategy func(*rand.Rand) botkit.Player, options game.Options, seeds uint64) (mean float64) {
	t.Helper()
	for seed := range seeds {
		outcome := arena.Play(t, maze.Game, game.Setup{Seed: seed, Options: options}, strategy(botkit.NewRand(seed)))
		if outcome.Stats[0]["alive"] != true {
			t.Errorf("%v, seed %d: %s", options, seed, outcome.Reason)
		}
		mean += outcome.Scores[0] / float64(seeds)
	}
	return mean
}

func TestChoices(t *testing.T) {
	for name, c := range map[string]struct {
		strategy    func(*rand.Rand) botkit.Player
		board, want string
	}{
		"random takes the only safe step": {Random, `
			#####
			#BA##
			## ##
			#####`, "DOWN"},
		"nearest takes a coin before a further gem": {Nearest, `
			#########
			#!  A o #
			#########`, "RIGHT"},
		"nearest goes round a bot": {Nearest, `
			########
			#  ABo #
			### ## #
			###    #
			########`, "DOWN"},
		"best ignores a gem that would fade a step too soon": {thinking(2000), `
			#################################################
			#!                    A                        o#
			#################################################`, "RIGHT"},
		"best leaves a race that it would lose": {thinking(1), `
			############
			#Bo  A    o#
			############`, "RIGHT"},
		"best keeps out of a dead end that can be closed": {thinking(1), `
			#######
			###o###
			#  AB #
			#######`, "LEFT"},
		"best leaves a coin in a long dead end that a blocker is about to close": {thinking(1), `
			##############
			######o#######
			###### #######
			#     AB     #
			##############`, "LEFT"},
		"best waits close to a rival, to have the rest of the board": {thinking(1), `
			###################
			#o  B   A         #
			###################`, "LEFT"},
	} {
		for seed := range uint64(5) {
			if got := answer(t, c.strategy(botkit.NewRand(seed)), c.board); got != c.want {
				t.Errorf("%s: %s, want %s", name, got, c.want)
			}
		}
	}
}

// TestNearestScoresAsPublished checks the generators and the coin rules together.
func TestNearestScoresAsPublished(t *testing.T) {
	if testing.Short() {
		t.Skip("CPU-heavy")
	}
	for kind, want := range nearestMeans {
		if got := meanAlone(t, Nearest, game.Options{"kind": kind}, 200); math.Abs(got/want-1) > 0.04 {
			t.Errorf("%s: a mean of %.1f, want %v within 4%%", kind, got, want)
		}
	}
}

func TestNobodyDiesAloneAtAnySize(t *testing.T) {
	for _, strategy := range strategies {
		for kind := range nearestMeans {
			for _, size := range []string{"s", "m", "l", "xl", "xxl"} {
				meanAlone(t, strategy, game.Options{"kind": kind, "size": size, "loops": "40"}, 1)
			}
		}
	}
}

func TestNobodyInACrowdDiesWithASafeMoveLeft(t *testing.T) {
	for kind := range nearestMeans {
		var players []botkit.Player
		for len(players) < 26 {
			name := []string{"best", "nearest", "best", "random"}[len(players)%4]
			strategy := strategies[name]
			if name == "best" && len(players) > 0 {
				strategy = thinking(1) // rollouts in one seat are enough
			}
			play := strategy(botkit.NewRand(uint64(len(players))))
			players = append(players, func(request protocol.Request) (string, error) {
				move, err := play(request)
				p := maze.Position{Rows: request.Lines}
				at, _ := p.Find(request.Seat)
				chosen, _ := game.ParseDirection(move)
				for d := range game.Directions {
					if maze.Safe(p.At(at.Step(d))) && !maze.Safe(p.At(at.Step(chosen))) {
						t.Fatalf("%s, as %s, moves %s:\n%s", name, request.Seat, move, strings.Join(p.Rows, "\n"))
					}
				}
				return move, err
			})
		}
		arena.Play(t, maze.Game, game.Setup{Options: game.Options{"kind": kind, "loops": "150"}}, players...)
	}
}

func TestBestOnOddBoards(t *testing.T) {
	huge := strings.Repeat("#", 300) + "\n#A  o" + strings.Repeat(" ", 294) + "#\n" +
		strings.Repeat("#"+strings.Repeat(" ", 298)+"#\n", 200) + strings.Repeat("#", 300)
	for name, c := range map[string]struct{ board, coins string }{
		"two cells":           {"####\n#Ao#\n####", "1"},
		"full of coins":       {"#########\n" + strings.Repeat("#       #\n", 5) + "#########", "100"},
		"a room out of reach": {"############\n#A o  #  oo#\n#     #    #\n############", "3"},
		"too large to plan":   {huge, "500"},
	} {
		setup := game.Setup{Map: game.Map{Name: name, Text: c.board}, Options: game.Options{"coins": c.coins, "loops": "50"}}
		if outcome := arena.Play(t, maze.Game, setup, thinking(50)(botkit.NewRand(0))); outcome.Turns != 50 || outcome.Scores[0] == 0 {
			t.Errorf("%s: %v points; %s", name, outcome.Scores, outcome.Reason)
		}
	}
}

func TestBestRepeatsUnderOneSeed(t *testing.T) {
	play := func() game.Outcome {
		setup := game.Setup{Options: game.Options{"kind": "doors", "loops": "300"}}
		return arena.Play(t, maze.Game, setup, thinking(200)(botkit.NewRand(1)), Random(botkit.NewRand(2)))
	}
	if first, second := play(), play(); !reflect.DeepEqual(first, second) {
		t.Errorf("%+v\n%+v", first, second)
	}
}

func TestBestOutscoresNearest(t *testing.T) {
	if testing.Short() {
		t.Skip("CPU-heavy")
	}
	var alone, own, rival float64
	for kind := range nearestMeans {
		options := game.Options{"kind": kind, "loops": "4000"}
		alone += meanAlone(t, thinking(150), options, 3) / meanAlone(t, Nearest, options, 3) / 5
		scores := arena.Play(t, maze.Game, game.Setup{Options: options}, Nearest(botkit.NewRand(1)), thinking(1)(botkit.NewRand(1))).Scores
		own, rival = own+scores[1], rival+scores[0]
	}
	if alone < 1.02 || own < 1.03*rival {
		t.Errorf("alone it scores %.3f times as much, and together %v to %v", alone, own, rival)
	}
}

func TestTrialFindsASmallEdgeThroughSharedNoise(t *testing.T) {
	calls := 0
	contest := trial{candidates: 3, maxFutures: 1000, rollout: func(candidate int, d dice) float64 {
		calls++
		return float64(d.roll(1000)) + []float64{0, -5, 0.1}[candidate]
	}}
	if best := contest.run(botkit.Effort{Work: 10_000}.Begin(1), botkit.NewRand(0)); best != 2 || calls != 3*roundFutures {
		t.Errorf("candidate %d after %d rollouts", best, calls)
	}
}

func TestSprintTakesWhatTheLastStepsAllow(t *testing.T) {
	land := generated("line", "m", 0)
	at := func(x int) *field { return land.from(land.cell(game.Point{X: x, Y: 4})) }
	start := tour{at: at(10)}
	for _, it := range []item{{at(8), forever}, {at(1), forever}, {at(2), forever}, {at(14), maze.GemLoops}} {
		start.items.add(it)
	}
	planner := tourPlanner{terrain: land}
	for lastStep, want := range map[int]*field{3: at(8), 4: at(14)} {
		if got := planner.choose(start, lastStep, botkit.Effort{Work: 2000}.Begin(1), botkit.NewRand(0)); got != want.cell {
			t.Errorf("with %d steps left: cell %d, want %d", lastStep, got, want.cell)
		}
	}
}
