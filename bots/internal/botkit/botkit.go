// Package botkit is the command line that the bundled bots share.
//
// A binary lists its strategies in a [Bot] and calls [Bot.Main]. A strategy that
// searches calls [Effort.Begin] for each move and spends the [Budget] as it
// goes, so the same code runs by the clock or by a fixed amount of work.
package botkit

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"

	"botmatch/protocol"
	"botmatch/referee/game"
	"botmatch/referee/typo"
)

// Player answers the requests of one match with the words after MOVE.
type Player = func(protocol.Request) (string, error)

// Config is what a strategy is made from.
type Config struct {
	Rand   *rand.Rand // from REFEREE_SEED; a bot draws from nothing else
	N      int        // the number in NAME:N, or the strategy's default
	Effort Effort
}

// Strategy is one way to play.
type Strategy struct {
	Name     string
	Help     string
	DefaultN int // 0 if it takes no number
	New      func(Config) Player
}

// Bot is a binary that plays one game.
type Bot struct {
	Name       string
	Game       *game.Game
	Strategies []Strategy // the first is the default
	Usage      string     // further lines for --help
}

// NewRand returns the generator for a REFEREE_SEED.
func NewRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)) }

// Exit ends the process: with status 0 if err is nil, or else with the message and status 2.
func Exit(name string, err error) {
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(2)
	}
	os.Exit(0)
}

// Main reads the flags, plays a match over stdin and stdout, and exits.
func (b Bot) Main() {
	name, player, err := b.configure(os.Args[1:], protocol.ReadEnv())
	if errors.Is(err, flag.ErrHelp) {
		_, err = io.WriteString(os.Stdout, b.help())
	} else if err == nil {
		err = protocol.Serve(name, func(request protocol.Request) (string, error) {
			if request.Game != b.Game.Name {
				return "", fmt.Errorf("this bot plays %s, not %s: run it with --game %[1]s", b.Game.Name, request.Game)
			}
			return player(request)
		})
	}
	Exit(b.Name, err)
}

func (b Bot) configure(args []string, env protocol.Env) (name string, player Player, err error) {
	flags := flag.NewFlagSet(b.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	chosen := flags.String("strategy", b.Strategies[0].Name, "")
	wanted := flags.Duration("time", 0, "")
	work := flags.Int("work", 0, "")
	if err := flags.Parse(args); err != nil {
		return "", nil, fmt.Errorf("%w; see --help", err)
	}
	if flags.NArg() > 0 {
		return "", nil, fmt.Errorf("unexpected argument %q; see --help", flags.Arg(0))
	}
	if *wanted < 0 || *work < 0 {
		return "", nil, errors.New("--time and --work cannot be negative")
	}
	strategy, n, err := b.find(*chosen)
	if err != nil {
		return "", nil, err
	}
	effort := Effort{Time: thinkingTime(*wanted, env.Timeout, b.Game.Timeout), Work: *work}
	if env.Bank > 0 {
		effort.share, effort.Time = new(time.Duration), b.shareOfBank(env.Bank, env, *wanted, 0)
	}
	player = strategy.New(Config{Rand: NewRand(env.Seed), N: n, Effort: effort})
	if decide, made := player, 0; env.Bank > 0 {
		player = func(request protocol.Request) (string, error) {
			*effort.share, made = b.shareOfBank(request.Remaining, env, *wanted, made), made+1
			return decide(request)
		}
	}
	return b.Name + " " + *chosen, player, nil
}

// usualMoves is about how many moves a bot has to think about in a match, by game.
var usualMoves = map[string]int{"tron": 50, "maze": 1000, "tank": 160, "connect4": 12, "bet": 65, "scotty": 15, "spaceships": 500}

// shareOfBank spreads what is left over the moves that are likely to come, and always keeps some back.
func (b Bot) shareOfBank(remaining time.Duration, env protocol.Env, wanted time.Duration, made int) time.Duration {
	const overhead = 200 * time.Microsecond // of reading and answering
	usual := cmp.Or(usualMoves[b.Game.Name], 50)
	share := min(remaining*8/10/time.Duration(max(usual-made, usual/3))+env.Increment*8/10, remaining/2) - overhead
	if env.Timeout > 0 || wanted > 0 {
		share = min(share, thinkingTime(wanted, env.Timeout, 0))
	}
	return max(share, time.Microsecond)
}

// find resolves NAME or NAME:N.
func (b Bot) find(chosen string) (Strategy, int, error) {
	name, number, numbered := strings.Cut(chosen, ":")
	var names []string
	for _, strategy := range b.Strategies {
		names = append(names, strategy.Name)
		if strategy.Name != name {
			continue
		}
		n, err := strconv.Atoi(number)
		switch {
		case !numbered || strategy.DefaultN == 0 && number == "0":
			return strategy, strategy.DefaultN, nil
		case strategy.DefaultN == 0:
			return Strategy{}, 0, fmt.Errorf("strategy %s takes no number", name)
		case err != nil || n < 1:
			return Strategy{}, 0, fmt.Errorf("strategy %s needs a whole number above 0, not %q", name, number)
		}
		return strategy, n, nil
	}
	return Strategy{}, 0, typo.Unknown("strategy", name, names)
}

func (b Bot) help() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s plays %s: referee run --game %s %[1]s ...\n\n", b.Name, b.Game.Title, b.Game.Name)
	fmt.Fprintf(&out, "  --strategy NAME  how to play (default %s)\n", b.Strategies[0].Name)
	out.WriteString("  --time D         think for at most this long a move, such as 15ms\n")
	out.WriteString("  --work N         think with a fixed effort, which repeats exactly under one seed\n\nStrategies:\n")
	for _, strategy := range b.Strategies {
		name := strategy.Name
		if strategy.DefaultN != 0 {
			name += "[:" + strconv.Itoa(strategy.DefaultN) + "]"
		}
		fmt.Fprintf(&out, "  %-16s %s\n", name, strategy.Help)
	}
	if b.Usage != "" {
		out.WriteString("\n" + b.Usage + "\n")
	}
	return out.String()
}

// thinkingTime leaves part of the limit for reading, answering and a noisy machine.
func thinkingTime(wanted, limit, usual time.Duration) time.Duration {
	if limit == 0 && wanted > 0 {
		return wanted
	}
	if limit == 0 {
		limit = usual
	}
	safe := max(limit*7/10-6*time.Millisecond, limit/4)
	if wanted > 0 {
		return min(wanted, safe)
	}
	return safe
}
