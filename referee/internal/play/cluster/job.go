package cluster

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/nats-io/nats.go/jetstream"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/play/engine"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/play/record"
)

// play sends the result of a match. Any error is this machine's.
func (s *service) play(message jetstream.Msg) (err error) {
	defer bug.Catch(&err)
	data, err := s.body(s.ctx, message)
	if err != nil {
		return err
	}
	var j job
	if json.Unmarshal(data, &j) != nil || len(j.Bots) != len(j.Spec.Seats) {
		return errors.New("a match cannot be read")
	}
	local, err := s.equip(j)
	if err != nil {
		return err
	}
	m, err := s.worker.Pool.Play(s.ctx, local)
	// A game that cannot even describe itself lacks something here. Any later failure is for the coordinator to judge.
	if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Seed != nil {
		m, err = &record.Match{Version: record.Version, Spec: j.Spec, Unfinished: record.Interrupted, RawSteps: []byte("[]")}, nil
		m.Result = match.Result{Format: match.ResultFormat, Index: j.Spec.Index, Seed: j.Spec.Seed, Reason: failure.Error(), Players: make([]match.Player, len(j.Bots))}
	}
	if err = errors.Join(err, s.ctx.Err()); err != nil { // the signal that ended ctx may also have ended a bot
		return err
	}
	for i, p := range m.Players {
		if p.Fault != nil && p.Fault.Kind == match.FaultBuild && j.Bots[i].Archive != "" {
			return fmt.Errorf("%s %s", p.Label, p.Fault.Detail())
		}
	}
	if data, err = m.Encode(); err != nil {
		return err
	}
	return s.send(s.ctx, results, j.ID, data)
}

// equip gives a job this machine's programs and confinement.
func (s *service) equip(j job) (pool.Job, error) {
	local := pool.Job{Spec: j.Spec, Allow: s.worker.Allow, Keep: j.Keep}
	g, err := j.Spec.Rules()
	if err != nil {
		return local, err
	} else if g.RulesVersion != j.Rules {
		return local, fmt.Errorf("the coordinator has version %d of the rules of %s, and the worker version %d: give both the same referee", j.Rules, g.Name, g.RulesVersion)
	}
	limits := &local.Spec.Limits
	limits.Sandbox = limits.Sandbox || s.worker.Sandbox
	options := build.Options{Memory: limits.Memory}
	if options.Sandbox, err = s.worker.Pool.Sandbox(pool.Conditions{Limits: *limits, Allow: local.Allow}); err != nil {
		return local, err
	}
	fetch := func(archive string) (build.Bot, error) {
		key := fmt.Sprint(archive, limits.Sandbox, limits.Memory)
		unpack, _ := s.bots.LoadOrStore(key, sync.OnceValues(func() (build.Bot, error) { return s.unpack(archive, options) }))
		return unpack.(func() (build.Bot, error))()
	}
	if j.Spec.Own != nil {
		program, err := fetch(j.Game)
		if err != nil {
			return local, fmt.Errorf("it cannot run the game: %w", err)
		}
		local.Spec.Own = j.Spec.Own.RunAs(program)
	}
	for i, sent := range j.Bots {
		bot := build.Bot{Broken: cmp.Or(sent.Broken, "it has no files")}
		if sent.Archive != "" {
			if bot, err = fetch(sent.Archive); err != nil {
				return local, fmt.Errorf("it cannot run %s: %w", j.Spec.Seats[i].Label, err)
			}
		}
		bot.Label = j.Spec.Seats[i].Label
		local.Bots = append(local.Bots, bot)
	}
	return local, nil
}

// unpack fetches a bot and builds it. The coordinator could run it, so any failure is this machine's.
func (s *service) unpack(name string, options build.Options) (build.Bot, error) {
	file, err := os.CreateTemp("", "archive-")
	if err != nil {
		return build.Bot{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := s.get(s.ctx, name, func() io.Writer { return io.NewOffsetWriter(file, 0) }); err != nil {
		return build.Bot{}, err
	}
	return build.Unpack(s.ctx, file, fmt.Sprint(s.worker.Cache.own, "-", s.run, "-", s.unpacked.Add(1)), options)
}
