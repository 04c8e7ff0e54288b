package tankai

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
	"botmatch/referee/game/tank"
)

func best(seed uint64) botkit.Player {
	return Best(DefaultTrust, botkit.Effort{Work: 1000}, botkit.NewRand(seed))
}

// answer asks a player in seat A about a position whose lines are joined by "|".
func answer(t *testing.T, p botkit.Player, position string) string {
	t.Helper()
	move, err := p(protocol.Request{Game: "tank", Seat: "A", Lines: strings.Split(position, "|")})
	if err != nil {
		t.Fatal(err)
	}
	return move
}

func TestDodge(t *testing.T) {
	for position, want := range map[string]string{
		"TURN 2|PLAYER A 5 5 RIGHT 5|PLAYER B 15 5 UP 5":                                  "FORWARD",
		"TURN 2|PLAYER A 5 5 RIGHT 5|PLAYER B 5 15 UP 5":                                  "RIGHT",
		"TURN 2|PLAYER A 5 5 RIGHT 5|PLAYER B 15 2 UP 5|BULLET 8 5 LEFT|BULLET 5 8 UP":    "LEFT",
		"TURN 16|PLAYER A 5 1 RIGHT 5|PLAYER B 5 -1 UP 5|BULLET 8 1 LEFT":                 "RIGHT",
		"TURN 2|PLAYER A 5 0 RIGHT 5|PLAYER B 15 0 UP 5|BULLET 8 0 LEFT|BULLET 3 1 RIGHT": "LEFT",
	} {
		if got := answer(t, Dodge(), position); got != want {
			t.Errorf("%s: %s, want %s", position, got, want)
		}
	}
}

// plainMinimax is the same search with no pruning, on the rules themselves.
func plainMinimax(p *tank.Position, depth int) (scores [tank.Moves]int) {
	for mine := range tank.Moves {
		scores[mine] = 2 * winSteps
		for theirs := range tank.Moves {
			var next tank.Position
			over := p.Advance(&next, [2]tank.Move{mine, theirs})
			own, other := next.Tanks[0], next.Tanks[1]
			lead := max(own.Life, 0) - max(other.Life, 0)
			score := lifeSteps*lead + pack(other.Pose).offCentre() - pack(own.Pose).offCentre()
			if over {
				score = max(-1, min(1, lead)) * (winSteps + depth)
			} else if depth > 1 {
				deeper := plainMinimax(&next, depth-1)
				score = max(deeper[0], deeper[1], deeper[2])
			}
			scores[mine] = min(scores[mine], score)
		}
	}
	return scores
}

func TestPruningChangesNoChoice(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 80 {
		p := tank.Position{Turn: 120 + rng.IntN(12), Border: 7}
		for seat := range p.Tanks {
			at := game.Point{X: 7 + rng.IntN(6), Y: 7 + rng.IntN(6)}
			p.Tanks[seat] = tank.Tank{Pose: tank.Pose{At: at, Heading: game.Direction(rng.IntN(4))}, Life: 1 + rng.IntN(5)}
		}
		scores, moves := plainMinimax(&p, 4), minimaxMoves(new(newNode(&p, 0)), 4)
		for m, score := range scores {
			if moves.has(tank.Move(m)) != (score == max(scores[0], scores[1], scores[2])) {
				t.Fatalf("%+v: scores %v, moves %03b", p, scores, moves)
			}
		}
	}
}

func TestBestMixesWhereOneMoveCouldBePunished(t *testing.T) {
	// Turning left and going straight on are each rammed by one of B's moves, and to the right is a bullet.
	const position = "TURN 2|PLAYER A 10 10 RIGHT 2|PLAYER B 11 9 LEFT 3|BULLET 10 13 UP"
	counts := map[string]int{}
	for seed := range uint64(40) {
		counts[answer(t, best(seed), position)]++
	}
	if counts["LEFT"] < 5 || counts["FORWARD"] < 5 || counts["RIGHT"] > 0 {
		t.Error(counts)
	}
}

func TestBestAnswersAForcedMoveWithoutSearching(t *testing.T) {
	n := newNode(&tank.Position{Turn: 2, Tanks: [2]tank.Tank{{Life: 1}, {Pose: tank.Pose{At: game.Point{X: 9, Y: 9}}, Life: 5}}}, 0)
	s := search{temper: loadTemper(), values: newTable(0), enemy: newProfile(loadTemper()), budget: botkit.Effort{Work: 1}.Begin(1)}
	if x, _ := new(s.deepen(&n, openDepth)).values.solve(); x != (mix{tank.Left: 1}) || !s.budget.Spend(1) {
		t.Errorf("in a corner with one life, it plays %v", x)
	}
}

func TestProfileLearnsAHabit(t *testing.T) {
	p := newProfile(loadTemper())
	options := [tank.Moves]traits{straight, leftward | closest, inmost}
	for range 20 {
		p.learn(decision{options: options, made: tank.Right})
	}
	if odds := p.odds([tank.Moves]traits{inmost, closest, 0}); odds[0] < 3*(odds[1]+odds[2]) {
		t.Errorf("the odds are %v", odds)
	}
}

func TestAMoveIntoABulletIsCareless(t *testing.T) {
	// Going straight on, the enemy is hit by the bullet at once.
	p, err := tank.Parse(strings.Split("TURN 2|PLAYER A 2 2 RIGHT 5|PLAYER B 10 10 RIGHT 5|BULLET 11 8 DOWN", "|"))
	if err != nil {
		t.Fatal(err)
	}
	s := search{temper: loadTemper(), values: newTable(0), enemy: newProfile(loadTemper()), budget: botkit.Effort{Work: 10_000}.Begin(1)}
	const unsafe = careless | shortsighted | yielding
	if got := s.outcomes(new(newNode(&p, 0)), 4).options; got[tank.Forward]&unsafe != unsafe || got[tank.Left]&shortsighted != 0 {
		t.Errorf("the traits are %b", got)
	}
}

func TestBestRepeatsAndNeverLosesToABaseline(t *testing.T) {
	if testing.Short() {
		t.Skip("CPU-heavy")
	}
	for name, c := range map[string]struct {
		enemy   func(*rand.Rand) botkit.Player
		minWins int
	}{
		"forward": {func(*rand.Rand) botkit.Player { return Forward() }, 7},
		"random":  {Random, 7},
		"dodge":   {func(*rand.Rand) botkit.Player { return Dodge() }, 7},
		"minimax": {func(rng *rand.Rand) botkit.Player { return Minimax(4, rng) }, 0},
	} {
		wins := 0
		for seed := range uint64(8) {
			play := func() game.Outcome {
				return arena.Play(t, tank.Game, game.Setup{Seed: seed, Options: tank.Game.VariedOptions}, c.enemy(botkit.NewRand(seed)), best(seed))
			}
			outcome := play()
			wins += int(outcome.Scores[1])
			if outcome.Scores[1] == 0 || seed == 0 && !reflect.DeepEqual(outcome, play()) {
				t.Errorf("against %s, seed %d: %+v", name, seed, outcome)
			}
		}
		if wins < c.minWins {
			t.Errorf("%d wins of 8 against %s", wins, name)
		}
	}
}

func TestTheFitRepeatsAndCanBeRead(t *testing.T) {
	fit := func() temper { return *temperOf(temperTable().Parse(string(Tune(1, 5, botkit.NewRand(1))))) }
	if first, second := fit(), fit(); first != second {
		t.Errorf("one seed gives %+v, then %+v", first, second)
	}
}

// The fit is free to break these, which the search relies on.
func TestTheTemperKeepsResultsInOrder(t *testing.T) {
	n := loadTemper()
	if n.lost >= -won || n.lost < math.MinInt16 || n.drawn >= 0 || n.leadShares[tank.Lives]*won/100+n.centreWorth*tank.Size/2 > won-lastTurn {
		t.Errorf("%+v", n)
	}
}
