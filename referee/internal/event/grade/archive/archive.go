// Package archive unpacks what strangers hand in.
//
// [Open] lists the files of a folder, a zip or a tar, and trusts none of their names.
// [Unpack] takes those of one submission: it leaves out what tools made, opens the
// archives among them, takes off wrapping folders, and writes the rest into a folder.
//
// Everything is checked against the limits before it is inflated, so time and memory are
// bounded whatever an archive holds. What is wrong with the files is a [*Refusal]; any
// other error is the machine's.
package archive

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// limits bound archives as they come, before anything is left out.
type limits struct {
	entries   int
	directory int64 // bytes of a zip's list of entries, which is read whole
	inflated  int64 // bytes of a tar, which is read whole
}

var (
	exportLimits     = limits{entries: 2_000_000, directory: 256 << 20, inflated: 16 << 30}
	submissionLimits = limits{entries: 100_000, directory: 16 << 20, inflated: 512 << 20}

	extension = regexp.MustCompile(`(?i)(\.tar)?\.(zip|tar|tgz|gz|tbz2|bz2|txz|xz|zst|rar|7z)$`)
)

// Refusal says why some files cannot be unpacked. It may hold a stranger's text.
type Refusal struct{ Cause string }

func (r *Refusal) Error() string { return r.Cause }

func refuse(format string, args ...any) error { return &Refusal{fmt.Sprintf(format, args...)} }

// File is an entry of a folder or an archive.
type File struct {
	Name string // in UTF-8, with slashes; it may lead anywhere
	Size int64
	Mode fs.FileMode
	Open func() (io.ReadCloser, error) // for a plain file
}

// Listing is the files of a folder or an archive, which can be read until it is closed.
type Listing struct {
	Files []File

	scratch    string
	opened     []*os.File
	most, left limits // of all its archives together
}

// Stem returns a file's name without the extension of an archive, and whether it had one.
func Stem(name string) (string, bool) {
	stem := extension.ReplaceAllString(name, "")
	return stem, stem != name
}

// Open lists a folder, an archive, or any other file by itself. A tar is inflated into a
// file in the folder scratch, which has no name and so is never left behind.
func Open(ctx context.Context, path, scratch string) (*Listing, error) {
	l := &Listing{scratch: scratch, most: exportLimits, left: exportLimits}
	info, err := os.Stat(path)
	switch _, isArchive := Stem(path); {
	case err != nil:
	case info.IsDir():
		err = l.walk(path)
	case !isArchive:
		l.Files = []File{OnDisk(path, info.Name(), info)}
	default:
		var file *os.File
		if file, err = os.Open(path); err == nil {
			l.opened = append(l.opened, file)
			l.Files, err = l.list(ctx, path, file, info.Size())
		}
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close frees what the files are read from.
func (l *Listing) Close() {
	for _, file := range l.opened {
		file.Close()
	}
}

// walk follows no link but the folder itself. What it cannot read is listed as a file that does not open.
func (l *Listing) walk(dir string) error {
	root := dir + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, found fs.DirEntry, err error) error {
		if path == root {
			return err
		}
		name, _ := filepath.Rel(root, path)
		var info fs.FileInfo
		if err == nil {
			info, err = found.Info()
		}
		if err != nil {
			l.Files = append(l.Files, File{Name: spell(name), Open: func() (io.ReadCloser, error) { return nil, err }})
			return nil
		}
		if len(l.Files) == exportLimits.entries {
			return refuse("%s has more than %d files", dir, exportLimits.entries)
		}
		l.Files = append(l.Files, OnDisk(path, name, info))
		if found.IsDir() && isToolsFolder(found.Name()) {
			return fs.SkipDir
		}
		return nil
	})
}

// OnDisk is the file at a path, under a name.
func OnDisk(path, name string, info fs.FileInfo) File {
	return File{spell(name), info.Size(), info.Mode(), func() (io.ReadCloser, error) { return os.Open(path) }}
}

// spell reads a name that is not UTF-8 as the zip format says, which keeps different names apart.
// It drops the parts that say nothing, but for the slash that starts an absolute path.
func spell(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // it has every byte
	}
	var parts []string
	for i, part := range strings.Split(strings.ReplaceAll(name, `\`, "/"), "/") {
		if part != "." && (part != "" || i == 0) {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "/")
}

// spool returns an empty file that lasts as long as the listing.
func (l *Listing) spool() (*os.File, error) {
	file, err := os.CreateTemp(l.scratch, ".unpacking-")
	if err != nil {
		return nil, err
	}
	l.opened = append(l.opened, file)
	return file, os.Remove(file.Name())
}

// copyFile writes a plain file's content, and refuses one that cannot be read.
func copyFile(to io.Writer, f File) error {
	content, err := f.Open()
	if err != nil {
		return unreadable(f.Name, err)
	}
	defer content.Close()
	return copyContent(to, content, f.Name, f.Size)
}

// copyContent tells a damaged archive from a full disk.
func copyContent(to io.Writer, content io.Reader, name string, size int64) error {
	_, err := io.Copy(to, io.LimitReader(content, size+1)) // a zip's checksum is tested at its end
	if failed, ok := errors.AsType[*fs.PathError](err); err == nil || ok && failed.Op == "write" {
		return err
	}
	return unreadable(name, err)
}

func unreadable(name string, err error) error {
	return refuse("%.200s cannot be read: %v", name, err)
}
