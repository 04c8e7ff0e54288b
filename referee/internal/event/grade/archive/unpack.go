package archive

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/text/phrase"
)

// The limits on a submission, once what tools made is left out.
const (
	maxFiles    = 10_000
	maxArchives = 20
	maxPath     = 512
	maxName     = 255
)

// Unpacked is what became of a submission's files.
type Unpacked struct {
	Names   []string // that were written
	LeftOut []string // environments, builds and old versions
}

// unpacker counts one submission against the limits.
type unpacker struct {
	Listing
	Unpacked
	archives int
}

// Unpack writes one submission into dir, which must not exist. After a [*Refusal] dir is empty.
// It writes only plain files, and none outside dir but for nameless ones beside it.
func Unpack(ctx context.Context, files []File, dir string) (Unpacked, error) {
	if err := (source.Entry{Mode: fs.ModeDir}).Create(dir, nil); err != nil {
		return Unpacked{}, err
	}
	u := &unpacker{Listing: Listing{scratch: filepath.Dir(dir), most: submissionLimits, left: submissionLimits}}
	defer u.Close()
	files, err := u.expand(ctx, files)
	if err != nil {
		return Unpacked{}, err
	}
	files, old := dropOldSources(files)
	u.LeftOut = append(u.LeftOut, old...)
	dropTextExtension(files)
	if files, err = check(files); err != nil {
		return Unpacked{}, err
	}
	if err := u.write(ctx, files, dir); err != nil {
		if failure := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); failure != nil {
			return Unpacked{}, failure
		}
		return Unpacked{}, err
	}
	return u.Unpacked, nil
}

// expand tidies files, and opens the archives among them. Beside a bot, an archive is
// its data or an old version, and stays shut.
func (u *unpacker) expand(ctx context.Context, files []File) ([]File, error) {
	for _, f := range files {
		if Climbs(f.Name) {
			return nil, refuse("the path %.200q leads out of its folder", f.Name)
		}
		if len(f.Name) > 2*maxPath {
			return nil, refuse("the path %.60q... is too long", f.Name)
		}
	}
	files, leftOut := leaveOut(files)
	u.LeftOut = append(u.LeftOut, leftOut...)
	if i := slices.IndexFunc(files, func(f File) bool { return !f.Mode.IsRegular() }); i >= 0 {
		return nil, refuse("%.200s is a link or a device, and only plain files are unpacked", files[i].Name)
	}
	var plain, archives []File
	staysShut := sync.OnceValue(func() bool { return hasBot(files) })
	for _, f := range files {
		if _, isArchive := Stem(f.Name); isArchive && !staysShut() {
			archives = append(archives, f)
		} else {
			plain = append(plain, f)
		}
	}
	for _, f := range archives {
		inner, err := u.open(ctx, f)
		if err != nil {
			return nil, err
		}
		place, _ := Stem(f.Name)
		if len(archives) == 1 || Climbs(place) {
			place = path.Dir(f.Name)
		}
		for _, in := range inner {
			in.Name = path.Join(place, in.Name)
			plain = append(plain, in)
		}
	}
	unwrap(plain)
	return plain, nil
}

func (u *unpacker) open(ctx context.Context, f File) ([]File, error) {
	u.archives++
	u.left.inflated -= f.Size
	if u.archives > maxArchives || u.left.inflated < 0 {
		return nil, refuse("%.200s is past the limit of %d archives, of %s in all", f.Name, maxArchives, phrase.Size(u.most.inflated))
	}
	spool, err := u.spool()
	if err != nil {
		return nil, err
	}
	if err := copyFile(spool, f); err != nil {
		return nil, err
	}
	files, err := u.list(ctx, f.Name, spool, f.Size)
	if err != nil {
		return nil, err
	}
	return u.expand(ctx, files)
}

// check holds files to the limits. Of two with one name it keeps the later, as archivers do.
func check(files []File) (kept []File, err error) {
	var size int64
	names := map[string]bool{}
	for _, f := range slices.Backward(files) {
		if names[f.Name] {
			continue
		}
		names[f.Name], kept, size = true, append(kept, f), size+f.Size
		isLong := func(part string) bool { return len(part) > maxName }
		switch {
		case len(kept) > maxFiles:
			return nil, refuse("it has more than the limit of %d files", maxFiles)
		case size > source.MaxSize:
			return nil, refuse("it unpacks to more than the limit of %s", phrase.Size(source.MaxSize))
		case f.Name == "" || len(f.Name) > maxPath || strings.Contains(f.Name, "\x00") || slices.ContainsFunc(strings.Split(f.Name, "/"), isLong):
			return nil, refuse("no file can have the name %.60q", f.Name)
		}
	}
	folders := map[string]bool{}
	for _, f := range kept {
		for dir := path.Dir(f.Name); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
			if names[dir] {
				return nil, refuse("%.200s is both a file and a folder", dir)
			}
		}
		if len(folders) > maxFiles {
			return nil, refuse("it has more than the limit of %d folders", maxFiles)
		}
	}
	slices.SortFunc(kept, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return kept, nil
}

func (u *unpacker) write(ctx context.Context, files []File, dir string) error {
	for _, f := range files {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		target := filepath.Join(dir, f.Name)
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		err := source.Entry{}.Create(target, func(w io.Writer) error { return copyFile(w, f) })
		if errors.Is(err, fs.ErrExist) {
			return refuse("%.200s differs from another name only in a way that this disk ignores", f.Name)
		} else if err != nil {
			return err
		}
		// Most systems lose the run bit, or set it on everything.
		head, _ := source.Head(target, 4)
		if strings.HasPrefix(string(head), "#!") || slices.Contains([]string{"\x7fELF", "\xcf\xfa\xed\xfe"}, string(head)) {
			if err := os.Chmod(target, 0o755); err != nil {
				return err
			}
		}
		u.Names = append(u.Names, f.Name)
	}
	return nil
}
