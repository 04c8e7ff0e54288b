package build

import (
	"archive/tar"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/escape"
)

// An archive is a tar file: a manifest, and then the own files under filesPrefix.
const (
	archiveFormat = 1
	manifestName  = "manifest.json"
	filesPrefix   = "files/"
	maxManifest   = 1 << 20
)

type manifest struct {
	Format  int      `json:"format"`
	Command []string `json:"command"` // as if typed in the folder that holds the files
	Dialect string   `json:"dialect,omitempty"`
}

// Pack writes the own files and the command of a bot from [Resolve], as they were before any
// build. The archive holds no label, time, owner or path of this machine.
func Pack(w io.Writer, bot Bot) error {
	if err := pack(w, bot.Source); err != nil {
		return &botError{bot.Arg, err}
	}
	return nil
}

func pack(w io.Writer, s *Source) error {
	if s == nil {
		return errors.New("it has no files to send")
	}
	trees, err := s.list()
	if err != nil {
		return err
	}
	command, places := s.portable()
	if s.Env != nil {
		command = slices.Concat([]string{"env"}, s.Env, command)
	}
	data, err := json.Marshal(manifest{archiveFormat, command, s.Dialect})
	if err != nil {
		return err
	}
	archive := tar.NewWriter(w)
	if err := archive.WriteHeader(&tar.Header{Name: manifestName, Mode: 0o644, Size: int64(len(data))}); err != nil {
		return err
	}
	if _, err := archive.Write(data); err != nil {
		return err
	}
	for i, place := range places {
		if place != "" && !slices.Contains(places[:i], place) {
			if err := packTree(archive, trees[i], filesPrefix+place); err != nil {
				return err
			}
		}
	}
	return archive.Close()
}

// portable returns the command for another machine, and for each word the place of its own files.
// An argument keeps its place below the working folder. Other files that lay together stay together.
func (s *Source) portable() (command, places []string) {
	var parents []string
	for i, word := range s.all() {
		text, place := word.Text, ""
		switch typed := word.Text[len(word.Flag):]; {
		case i == 0 && s.isFolder():
			text, place = "./bot", "bot"
		case word.Own && filepath.IsLocal(typed):
			place = filepath.Clean(typed)
			if i == 0 {
				text = "./" + place
			}
		case word.Own:
			parent := filepath.Dir(word.Path)
			if !slices.Contains(parents, parent) {
				parents = append(parents, parent)
			}
			place = fmt.Sprintf("referee-own-%d/%s", slices.Index(parents, parent), filepath.Base(word.Path))
			text = word.Flag + place
		case i == 0:
			text = filepath.Base(word.Path)
		}
		command, places = append(command, text), append(places, place)
	}
	return command[:len(s.Words)], places
}

func packTree(archive *tar.Writer, tree source.Tree, place string) error {
	for _, e := range tree.Entries {
		header := &tar.Header{Typeflag: tar.TypeReg, Name: filepath.Join(place, e.Name), Mode: int64(e.Perm()), Size: e.Size, Linkname: e.Link}
		switch {
		case e.Escapes:
			return fmt.Errorf("%s is a link that leads out of the folder, so it cannot be sent: put a copy there", e.Name)
		case e.Link != "":
			header.Typeflag = tar.TypeSymlink
		case e.Mode.IsDir():
			header.Typeflag = tar.TypeDir
		}
		err := archive.WriteHeader(header)
		if err == nil && e.Mode.IsRegular() {
			err = tree.WriteContent(archive, e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Unpack makes a runnable bot from what [Pack] wrote, in dir, which must be missing or empty.
// Builds go into a folder beside dir, and nothing else is written. opts.Dir is ignored, and the
// caller sets the bot's Label.
//
// Whatever opts.KeepBroken says, the error is a [*MissingToolError] or a [*WrongMachineError]
// if another machine might run the bot but this one cannot. After an error dir is removed.
func Unpack(ctx context.Context, archive io.Reader, dir string, opts Options) (bot Bot, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return Bot{}, err
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		return Bot{}, fmt.Errorf("cannot unpack a bot into %s, which is not an empty folder", dir)
	}
	defer func() {
		if err != nil {
			os.RemoveAll(dir)
		}
	}()
	opts.Dir = dir
	r, err := newResolver(opts)
	if err != nil {
		return Bot{}, err
	}
	r.unpacking = true
	r.cache = sync.OnceValues(func() (cache, error) { return openCache(filepath.Join(filepath.Dir(r.Dir), "builds"), true) })
	if r.Sandbox != nil {
		r.Sandbox.Hide(filepath.Dir(r.Dir))
	}
	m, err := extract(ctx, tar.NewReader(archive), r.Dir)
	if err != nil {
		return Bot{}, fmt.Errorf("unpacking a bot: %w", err)
	}
	c := candidate{Bot: Bot{Arg: strings.Join(m.Command, " ")}}
	if c.Source, c.err = r.locateUnpacked(m.Command); c.err == nil {
		c.Source.Dialect = m.Dialect
		c.err = r.prepare(ctx, &c)
	}
	_, lacksTool := errors.AsType[*MissingToolError](c.err)
	_, wrongMachine := errors.AsType[*WrongMachineError](c.err)
	r.KeepBroken = r.KeepBroken && !lacksTool && !wrongMachine
	if err := errors.Join(ctx.Err(), r.fatal(&c)); err != nil {
		return Bot{}, err
	}
	c.Label = namingOf(c).String()
	return r.finish(&c), nil
}

// locateUnpacked lets the archive claim no file of this machine as its own.
func (r *resolver) locateUnpacked(command []string) (*Source, error) {
	program := command[0]
	if strings.Contains(program, "/") && !filepath.IsLocal(program) {
		return nil, fmt.Errorf("its program %q is not in the archive", program)
	}
	s, err := r.locateCommand(command)
	if err != nil && !strings.Contains(program, "/") {
		err = &MissingToolError{program, "to run it"}
	}
	if err != nil {
		return nil, err
	}
	for i, word := range s.Words {
		s.Words[i].Own = word.Path != "" && source.Within(word.Path, r.Dir)
	}
	if (s.isFolder() || s.Env != nil) && !s.Words[0].Own {
		return nil, fmt.Errorf("%q is not in the archive", s.Words[0].Text)
	}
	return s, nil
}

func extract(ctx context.Context, archive *tar.Reader, dir string) (*manifest, error) {
	header, err := archive.Next()
	var m manifest
	switch {
	case err != nil || header.Name != manifestName || json.NewDecoder(io.LimitReader(archive, maxManifest)).Decode(&m) != nil:
		return nil, errors.New("this is not a bot's archive")
	case m.Format != archiveFormat:
		return nil, fmt.Errorf("the archive has format %d, and this referee reads format %d", m.Format, archiveFormat)
	case len(m.Command) == 0 || m.Command[0] == "":
		return nil, errors.New("the archive has no command")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	var links []string
	for count, room := 0, int64(source.MaxSize); ctx.Err() == nil; count++ {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if room -= header.Size; room < 0 || count == source.MaxEntries {
			return nil, source.ErrTooLarge
		}
		name, ok := strings.CutPrefix(header.Name, filesPrefix)
		if !ok || !filepath.IsLocal(name) {
			return nil, fmt.Errorf("the path %q leads out of the bot's folder", header.Name)
		}
		if err := extractEntry(root, name, header, archive); err != nil {
			return nil, errors.New(escape.Line(name + ": " + err.Error()))
		}
		if header.Typeflag == tar.TypeSymlink {
			links = append(links, name)
		}
	}
	// Only now is it known where each link leads, since one may go through another.
	for _, name := range links {
		if source.Escapes(dir, name) {
			return nil, fmt.Errorf("the link %q leads out of the bot's folder", name)
		}
	}
	return &m, ctx.Err()
}

func extractEntry(root *os.Root, name string, header *tar.Header, content io.Reader) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	perm := source.Entry{Mode: header.FileInfo().Mode()}.Perm()
	switch header.Typeflag {
	case tar.TypeDir:
		return errors.Join(root.MkdirAll(name, perm), root.Chmod(name, perm))
	case tar.TypeSymlink:
		return root.Symlink(header.Linkname, name)
	case tar.TypeReg:
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return errors.Join(err, file.Chmod(perm), file.Close())
	}
	return errors.New("it is not a plain file, a folder or a link")
}
