package engine

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/proc"
)

// opened holds, by folder and name, a func that opens a user's game once.
var opened sync.Map

// Find returns the game that --game names, from a folder. If it is a user's, it is
// built and asked to describe itself, once in this process; otherwise own is nil.
func Find(name, dir string) (_ *game.Game, own *Own, err error) {
	g, err := all.Find(name)
	if _, missing := os.Stat(filepath.Join(dir, name)); err == nil || name == "" || missing != nil && !strings.ContainsAny(name, "/. ") {
		return g, nil, err
	}
	once, _ := opened.LoadOrStore([2]string{dir, name}, sync.OnceValues(func() (*Own, error) { return open(name, dir) }))
	if own, err = once.(func() (*Own, error))(); err != nil {
		return nil, nil, err
	}
	return own.rules, own, nil
}

// interruptible is for work that is done while settings are read, where there is no context.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
}

func open(name, dir string) (*Own, error) {
	ctx, stop := interruptible()
	defer stop()
	program, err := build.Game(ctx, name, build.Options{Dir: dir, Progress: os.Stderr})
	if err != nil {
		return nil, err
	}
	o := &Own{Arg: name, Hash: program.Hash, Program: program}
	if _, missing := os.Stat(filepath.Join(dir, name)); missing == nil && dir != "" && !filepath.IsAbs(name) {
		o.Arg = filepath.Join(dir, name)
	}
	if _, isBundled := all.Find(o.Arg); isBundled == nil {
		o.Arg = "./" + o.Arg
	}
	err = o.Alone(ctx, func(p *Process) error {
		reply, err := p.launch()
		if err == nil {
			err = decode(reply, &o.Description)
		}
		if err == nil {
			_, err = o.Rules()
		}
		return p.blame(err, describeRequest, reply)
	})
	o.Description.Rules = "" // which would be in every line of a record
	return o, err
}

// Alone lends a fresh process of the game, outside any match.
func (o *Own) Alone(ctx context.Context, use func(*Process) error) error {
	station := proc.NewStation(0)
	defer station.Close()
	return use(&Process{Own: o, Context: ctx, Station: station})
}

// Opening returns the first request of a match, or what the game finds wrong with its setup.
func (o *Own) Opening(setup game.Setup) (request string, err error) {
	key := fmt.Sprintf("%d %q %q", setup.Players, setup.Map, setup.Options)
	once, _ := o.openings.LoadOrStore(key, sync.OnceValues(func() (request string, err error) {
		ctx, stop := interruptible()
		defer stop()
		err = o.Alone(ctx, func(p *Process) error {
			_, state, err := o.Start(setup, Conversation{Source: p})
			if err != nil {
				return err
			}
			if _, more := state.Next(); more {
				request = string(state.View())
			}
			return nil
		})
		return request, err
	}))
	return once.(func() (string, error))()
}
