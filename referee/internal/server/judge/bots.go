package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
)

// bots unpacks and builds submissions as they are needed, and keeps them. It is safe for concurrent use.
type bots struct {
	contest *contest.Contest
	pool    pool.Pool
	under   pool.Conditions
	dir     string
	random  entered

	mu      sync.Mutex
	entered map[int64]*entered // by submission
}

type entered struct {
	mu  sync.Mutex
	bot *build.Bot
}

func newBots(c *contest.Contest, p pool.Pool, under pool.Conditions) *bots {
	b := &bots{contest: c, pool: p, under: under, dir: c.WorkDir("bots"), entered: map[int64]*entered{}}
	_ = os.RemoveAll(b.dir) // each folder is also cleared before it is used
	return b
}

func (b *bots) folder(submission int64) string {
	return filepath.Join(b.dir, strconv.FormatInt(submission, 10))
}

// enter returns a submission's bot, which is Broken if that is its own fault.
func (b *bots) enter(ctx context.Context, team, submission int64) (build.Bot, error) {
	b.mu.Lock()
	if b.entered[submission] == nil {
		b.entered[submission] = new(entered)
	}
	e := b.entered[submission]
	b.mu.Unlock()

	e.mu.Lock()
	defer e.mu.Unlock()
	if e.bot != nil {
		return *e.bot, nil
	}
	bot, err := b.build(ctx, submission)
	bot.Label = contest.Label(team)
	if err == nil && bot.Broken == "" {
		e.bot = &bot
	}
	return bot, err
}

func (b *bots) build(ctx context.Context, submission int64) (build.Bot, error) {
	folder := b.folder(submission)
	if err := os.RemoveAll(folder); err != nil {
		return build.Bot{}, err
	}
	arg, err := b.contest.Unpack(ctx, submission, folder)
	if err == nil {
		err = b.contest.CheckUnpacked(folder)
	}
	if refused, ok := errors.AsType[*refusal.Error](err); ok && refused.Kind == refusal.Invalid {
		return build.Bot{Broken: refused.Text}, nil
	} else if err != nil {
		return build.Bot{}, err
	}
	if arg == folder {
		arg = "." // so that no record has the path
	}
	built, err := b.pool.Enter(ctx, []string{arg}, b.under, build.Options{Dir: folder, KeepBroken: true, Hash: true})
	if err != nil {
		return build.Bot{}, err
	}
	bot := built[0]
	if bot.Broken == "" {
		return bot, nil
	}
	bot.Broken = strings.NewReplacer(folder+"/", "", folder, "the upload").Replace(bot.Broken)
	return bot, b.contest.Store.CheckRoom(0) // a full disk breaks any build
}

// ready is enter for a submission that has built before, so that any failure is the machine's.
func (b *bots) ready(ctx context.Context, team, submission int64) (build.Bot, error) {
	bot, err := b.enter(ctx, team, submission)
	if err == nil && bot.Broken != "" {
		err = fmt.Errorf("submission %d no longer builds: %s", submission, bot.Broken)
	}
	return bot, err
}

// keepOnly removes all others. None of those may be in use.
func (b *bots) keepOnly(submissions []int64) (err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	kept := map[int64]*entered{}
	for _, id := range submissions {
		if e := b.entered[id]; e != nil {
			kept[id] = e
		}
	}
	for id := range b.entered {
		if kept[id] == nil {
			err = errors.Join(err, os.RemoveAll(b.folder(id)))
		}
	}
	b.entered = kept
	return err
}

// sparring returns randbot, which is Broken if it is not installed.
func (b *bots) sparring(ctx context.Context) (build.Bot, error) {
	b.random.mu.Lock()
	defer b.random.mu.Unlock()
	if b.random.bot == nil {
		found, err := b.pool.Enter(ctx, []string{"randbot"}, b.under, build.Options{KeepBroken: true})
		if err != nil {
			return build.Bot{}, err
		}
		b.random.bot = &found[0]
	}
	return *b.random.bot, nil
}
