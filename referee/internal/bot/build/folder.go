package build

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

// prepareFolder sets the program of a submission, which runs inside itself, or inside its built copy.
func (r *resolver) prepareFolder(ctx context.Context, c *candidate, tree source.Tree) error {
	tree, main, err := r.findEntry(tree)
	if err == nil && main == "" {
		tree, main, err = r.findProject(tree)
	}
	if err != nil {
		return err
	}
	conf, err := readConfig(tree.Root)
	if err != nil {
		return err
	}
	c.Dialect = cmp.Or(c.Dialect, conf.Dialect)
	if !r.KeepBroken { // among many, a submission could take another's name
		c.name = strings.TrimSpace(conf.Name)
	}
	var words []string
	if conf.Run != "" {
		if words, err = split(conf.Run); err != nil {
			return fmt.Errorf("the run line of %s: %w", configName, err)
		}
	}
	names := r.runnables(tree)
	if conf.Build != "" {
		dir, err := r.build(ctx, c.Arg, recipe{tree: tree, tools: []string{"sh"}, steps: [][]string{{"-c", conf.Build}}})
		if err != nil {
			return err
		}
		if tree, err = source.List(dir); err != nil {
			return err
		}
		names = afterBuild(names, r.runnables(tree))
	}
	if slices.ContainsFunc(tree.Entries, func(e source.Entry) bool { return needsRecoding(tree, e) }) {
		dir, err := r.build(ctx, c.Arg, recipe{tree: tree, recode: isScript})
		if err != nil {
			return err
		}
		if tree, err = source.List(dir); err != nil {
			return err
		}
	}
	c.Dir, c.Files = tree.Root, []string{tree.Root}
	if words == nil {
		if main == "" {
			if main, err = findMain(tree, names); err != nil {
				return err
			}
		}
		words = []string{"./" + main}
	}
	if err := r.runInFolder(ctx, c, tree, words[0]); err != nil {
		return err
	}
	c.Command = append(c.Command, words[1:]...)
	return nil
}

func (r *resolver) runInFolder(ctx context.Context, c *candidate, tree source.Tree, program string) error {
	path := join(tree.Root, program)
	if !isFile(path) {
		var err error
		program = installedAs(program)
		if path, err = findProgram(program, tree.Root); err != nil {
			return fmt.Errorf("the run line of %s: %w", configName, err)
		}
	}
	name, _ := filepath.Rel(tree.Root, path)
	if isOutside := !filepath.IsLocal(name) || source.Escapes(tree.Root, name); isOutside && r.Sandbox != nil {
		// Nothing is read from it, since what it holds could come out in a message.
		if strings.Contains(program, "/") && !(filepath.IsAbs(program) && source.IsTool(program)) {
			return fmt.Errorf("%s lies outside its folder", program)
		}
		c.Path, c.Command = path, []string{program}
		return nil
	}
	if filepath.IsLocal(name) && isSource(name) {
		return r.compile(ctx, c, project{tree: r.confined(tree), main: name, isFolder: true})
	}
	return c.runFile(Word{Text: program, Path: path})
}
