package tronai

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"botmatch/bots/internal/arena"
	"botmatch/bots/internal/botkit"
	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/game/tron"
)

func best(seed uint64, work int) botkit.Player {
	return Best(botkit.NewRand(seed), botkit.Effort{Work: work}, TunedPruning())
}

func TestBestUnderstandsThePosition(t *testing.T) {
	for name, c := range map[string]struct {
		drawing, armor, want string
	}{
		"shuts the opponent in": {`
			##########
			#    1#  #
			#      2 #
			#     #  #
			##########`, "0", "DOWN"},
		"spends armor to reach a room": {`
			###############
			#   x1 #2     #
			#   ###########
			#   ###########
			###############`, "1", "LEFT"},
		"fetches armor, to get out later": {`
			#################
			#   x@1  #2     #
			#   #############
			#   #############
			#################`, "0", "LEFT"},
		"avoids speed, which would burn its room": {`
			###################
			#     ^1    #2    #
			###################`, "0", "RIGHT"},
		"takes speed to win a race": {`
			#############
			#   1^     ##
			########## ##
			######2    ##
			########## ##
			####        #
			####        #
			#############`, "0", "RIGHT"},
		"takes a bomb for the room behind it": {`
			##################
			#xxx!1    #2     #
			#xxx##############
			#xxx##############
			##################`, "0", "LEFT"},
		"leaves a bomb until it has filled the room": {`
			#####################
			# 1!#2              #
			#   #               #
			#####################`, "0", "LEFT DOWN"},
		"keeps out of a corridor that the opponent's trap could block": {`
			########################
			#    ###################
			#    ###################
			#    1                 #
			#    ###################
			########################
			########################
			#2*        #############
			########################`, "0", "LEFT"},
		"springs a trap that blocks the opponent": {`
			################
			#  *1    #######
			################
			################
			#2        ######
			################`, "0", "LEFT"},
	} {
		for seed := range uint64(3) {
			if got := ask(t, best(seed, 5000), requestLines(c.drawing, "ARMOR "+c.armor+" 0")); !strings.Contains(c.want, got) {
				t.Errorf("%s: got %s, want %s", name, got, c.want)
			}
		}
	}
}

func TestSoloFindsTheLongestPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := loadBoard(t, drawRegion(t), 0)
		s := solo{surveyor: newSurveyor(len(b.cells), len(b.cells)), budget: botkit.Effort{Work: 100_000}.Begin(1)}
		s.choose(b, game.Up)
		if want := longestPath(b); len(s.plan.moves) != want {
			t.Fatalf("planned %v, but a path of %d exists", s.plan.moves, want)
		}
	})
}

func TestBestBeatsTheBaselines(t *testing.T) {
	if testing.Short() {
		t.Skip("heavy on the processor")
	}
	for name, opponent := range map[string]func(*rand.Rand) botkit.Player{"random": Random, "reach": Reach, "voronoi": Voronoi} {
		wins := 0.0
		for seed := range uint64(10) {
			seat := seed % 2
			var players [2]botkit.Player
			players[seat], players[1-seat] = best(seed, 1000), opponent(botkit.NewRand(seed))
			wins += arena.Play(t, tron.Game, game.Setup{Seed: seed, Map: tron.Game.Maps[seed/2]}, players[:]...).Scores[seat]
		}
		if wins < 8 {
			t.Errorf("%v wins of 10 against %s", wins, name)
		}
	}
}

func TestFixedWorkRepeats(t *testing.T) {
	play := func() game.Outcome {
		return arena.Play(t, tron.Game, game.Setup{Seed: 3, Map: game.Map{Name: "random"}}, best(1, 200), best(2, 200))
	}
	if first, again := play(), play(); !reflect.DeepEqual(first, again) {
		t.Errorf("%+v, and then %+v", first, again)
	}
}

func TestAnswersAtOnceWhenThereIsNothingToDecide(t *testing.T) {
	for _, drawing := range []string{
		"#######\n#1    #\n##    #\n##   2#\n#######",
		"#########\n#1    #2#\n#     # #\n#     # #\n#########",
	} {
		answered := make(chan error, 1)
		go func() {
			_, err := Best(botkit.NewRand(1), botkit.Effort{Time: time.Hour}, TunedPruning())(protocol.Request{Seat: "1", Lines: requestLines(drawing)})
			answered <- err
		}()
		select {
		case err := <-answered:
			if err != nil {
				t.Error(err)
			}
		case <-time.After(20 * time.Second):
			t.Fatalf("still thinking about\n%s", drawing)
		}
	}
}

// With little time on the largest board it surveys only what is near, and still keeps out of a pocket.
func TestHorizonOnTheLargestBoard(t *testing.T) {
	rim, row := strings.Repeat("#", 500)+"\n", func(start string) string { return start + strings.Repeat(" ", 499-len(start)) + "#\n" }
	drawing := rim + row("#     1") + row("#######") + strings.Repeat(row("#"), 495) + row("#2") + rim
	b := loadBoard(t, requestLines(drawing), 0)
	s := duel{board: b, judge: fitted(t, newVast(newSurveyor(len(b.cells), minHorizon))), budget: botkit.Effort{Work: 40}.Begin(1), table: make([]entry, tableSize)}
	if got := s.choose([]game.Direction{game.Left, game.Right}); got != game.Right {
		t.Errorf("got %v", got)
	}
	if surveyed := s.view.own.cells + s.view.other.cells; s.view.whole || surveyed > 2*minHorizon {
		t.Errorf("%d cells were surveyed", surveyed)
	}
}

func TestBestAvoidsACollisionThatItNeedNotRisk(t *testing.T) {
	// Going right wins if moves alternate, and may be a draw if they do not. Going left wins either way.
	lines := requestLines(`
		############
		#     1 2 ##
		#######   ##
		############`, "RULE simultaneous")
	for seed := range uint64(4) {
		if got := ask(t, best(seed, 20_000), lines); got != "LEFT" {
			t.Errorf("it went %s", got)
		}
	}
}

func TestBestWinsUnderTheVariants(t *testing.T) {
	for _, options := range []game.Options{{"moves": "simultaneous"}, {"speed": "delayed"}} {
		total := 0.0
		for seed := range uint64(18) {
			setup := game.Setup{Seed: seed, Map: game.Map{Name: "random"}, Options: options}
			total += arena.Play(t, tron.Game, setup, Voronoi(botkit.NewRand(seed)), best(seed, 2000)).Scores[1]
		}
		if total < 12 {
			t.Errorf("with %v it scored %v of 18", options, total)
		}
	}
}
