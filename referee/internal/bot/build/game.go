package build

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
)

// Game finds and builds a game's program, which is named as a bot is. It has its hash.
func Game(ctx context.Context, arg string, opts Options) (Bot, error) {
	opts.Hash = true
	r, err := newResolver(opts)
	if err != nil {
		return Bot{}, err
	}
	c := candidate{Bot: Bot{Arg: arg}}
	if c.Source, err = r.locateFiles(arg); err == nil {
		c.Source.Dialect = harness.Native
		err = r.prepare(ctx, &c)
	}
	if err != nil {
		return Bot{}, errors.New(escape.Text(fmt.Sprintf("game %q: %v", arg, err)))
	}
	return r.finish(&c), nil
}

// OwnPaths lists the files and folders that the program was made from.
func (b Bot) OwnPaths() []string { return b.Source.ownPaths() }

// keepFromGame takes the game's files out of a confined bot's helpers, and refuses a bot that holds them.
func (r *resolver) keepFromGame(s *Source) error {
	touchesGame := func(word Word) bool {
		return word.Own && slices.ContainsFunc(r.Private, func(path string) bool { return source.Within(path, word.Path) })
	}
	s.Helpers = slices.DeleteFunc(s.Helpers, touchesGame)
	if slices.ContainsFunc(s.Words, touchesGame) {
		return errors.New("the game's files are among its own, and a confined bot must not read them: move the game out")
	}
	return nil
}
