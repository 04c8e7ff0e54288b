package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"botmatch/referee/internal/text/phrase"
)

var errOverBudget = errors.New("it holds too much")

// list goes by an archive's first bytes, since people rename them.
func (l *Listing) list(ctx context.Context, name string, content io.ReaderAt, size int64) (files []File, err error) {
	head := make([]byte, 4)
	_, _ = content.ReadAt(head, 0) // what is too short is refused below
	var stream io.Reader = io.NewSectionReader(content, 0, size)
	switch kind := strings.ToLower(path.Ext(name)); {
	case bytes.HasPrefix(head, []byte("PK")):
		return l.listZip(name, content, size)
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		if stream, err = gzip.NewReader(stream); err != nil {
			return nil, unreadable(name, err)
		}
	case bytes.HasPrefix(head, []byte("BZh")):
		stream = bzip2.NewReader(stream)
	case slices.Contains([]string{".rar", ".7z", ".xz", ".txz", ".zst"}, kind):
		return nil, refuse("%s is a %s archive, and only .zip, .tar, .tar.gz and .tar.bz2 are read", name, kind)
	case kind == ".zip":
		return nil, refuse("%s is damaged, or is not a zip", name)
	}
	return l.listTar(ctx, name, stream)
}

// budget stops a reader once it has given so many bytes.
type budget struct {
	io.ReaderAt
	left atomic.Int64 // a zip's files are read side by side
}

func (b *budget) ReadAt(p []byte, offset int64) (int, error) {
	if b.left.Add(-int64(len(p))) < 0 {
		return 0, errOverBudget
	}
	return b.ReaderAt.ReadAt(p, offset)
}

func (l *Listing) tooManyEntries(name string) error {
	return refuse("%s has too many entries: the limit is %d, with %s of names", name, l.most.entries, phrase.Size(l.most.directory))
}

func (l *Listing) listZip(name string, content io.ReaderAt, size int64) ([]File, error) {
	bounded := &budget{ReaderAt: content}
	bounded.left.Store(l.left.directory)
	archive, err := zip.NewReader(bounded, size)
	switch {
	case errors.Is(err, errOverBudget), err == nil && len(archive.File) > l.left.entries:
		return nil, l.tooManyEntries(name)
	case err != nil && !errors.Is(err, zip.ErrInsecurePath):
		return nil, refuse("%s is damaged, or is not a zip", name)
	}
	l.left.entries -= len(archive.File)
	l.left.directory = bounded.left.Swap(math.MaxInt64)
	files := make([]File, len(archive.File))
	for i, entry := range archive.File {
		files[i] = File{spell(entry.Name), int64(min(entry.UncompressedSize64, 1<<40)), entry.Mode(), entry.Open}
		if strings.HasSuffix(entry.Name, `\`) {
			files[i].Mode = fs.ModeDir
		}
		const encrypted = 1
		if entry.Flags&encrypted != 0 {
			files[i].Open = func() (io.ReadCloser, error) { return nil, errors.New("it needs a password") }
		}
	}
	return files, nil
}

// listTar keeps the contents in a spool, since a tar can only be read in order.
func (l *Listing) listTar(ctx context.Context, name string, stream io.Reader) (files []File, err error) {
	spool, err := l.spool()
	if err != nil {
		return nil, err
	}
	bounded := &io.LimitedReader{R: stream, N: l.left.inflated} // headers can be a bomb too
	archive := tar.NewReader(bounded)
	var spooled int64
	for ctx.Err() == nil {
		header, err := archive.Next()
		switch {
		case bounded.N <= 0, header != nil && header.Size > l.left.inflated:
			return nil, refuse("%s unpacks to more than the limit of %s", name, phrase.Size(l.most.inflated))
		case errors.Is(err, io.EOF):
			return files, nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, unreadable(name, err)
		case l.left.entries == 0 || l.left.directory < 0:
			return nil, l.tooManyEntries(name)
		}
		f := File{Name: spell(header.Name), Mode: header.FileInfo().Mode()}
		l.left.entries--
		l.left.directory -= int64(len(f.Name))
		l.left.inflated = min(l.left.inflated, bounded.N) - header.Size
		switch header.Typeflag {
		case tar.TypeXGlobalHeader: // as git archive writes
			f.Mode = fs.ModeDir
		case tar.TypeLink:
			f.Mode = fs.ModeSymlink
		}
		if f.Mode.IsRegular() {
			if err := copyContent(spool, archive, name, header.Size); err != nil {
				return nil, err
			}
			offset, size := spooled, header.Size
			f.Size, f.Open = size, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(spool, offset, size)), nil }
			spooled += size
		}
		files = append(files, f)
	}
	return nil, context.Cause(ctx)
}
