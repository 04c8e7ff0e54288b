package contest

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"

	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/server/store"
)

// backupMark starts the comment of a backup, which is a zip file of the folder.
const backupMark = "referee contest backup, format 1"

// Backup writes the whole contest, as it is at one moment, to a file. The database is copied
// first: sources never change and a final's records only grow, so the files have all that it names.
func (c *Contest) Backup(ctx context.Context, path string) error {
	if exists(path) && !IsBackup(path) {
		return fmt.Errorf("%s exists, and is not a backup; name another file", path)
	}
	temp, err := os.MkdirTemp(filepath.Dir(path), ".backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	if temp, err = filepath.Abs(temp); err != nil {
		return err
	}
	if err := c.Store.Snapshot(ctx, filepath.Join(temp, store.Name)); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(temp), renameio.WithPermissions(0o600))
	if err != nil {
		return err
	}
	defer file.Close()
	archive := zip.NewWriter(file)
	if err := errors.Join(archive.SetComment(backupMark), addFile(archive, temp, store.Name), c.addFolder(ctx, archive), archive.Close()); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// addFolder leaves out the live database, what can be made again, hidden folders and other backups.
func (c *Contest) addFolder(ctx context.Context, archive *zip.Writer) error {
	return fs.WalkDir(os.DirFS(c.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		switch {
		case entry.IsDir() && (name == workDir || name != "." && strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case entry.IsDir(), strings.HasPrefix(name, store.Name):
			return nil
		case filepath.Dir(name) != store.SourcesDir && IsBackup(filepath.Join(c.Dir, name)):
			return nil
		}
		return addFile(archive, c.Dir, name)
	})
}

// addFile stores what a link to a file leads to, and skips whatever is not a plain file.
func addFile(archive *zip.Writer, dir, name string) error {
	path := filepath.Join(dir, name)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil
	} else if err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
	header.SetMode(info.Mode())
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(w, file)
	}
	return err
}

// IsBackup reports whether a file is one that [Contest.Backup] wrote.
func IsBackup(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	return archive.Comment == backupMark
}

// Restore makes a contest from a backup, in a folder that is new or empty.
func Restore(ctx context.Context, path, dir string) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	if !IsBackup(path) {
		return fmt.Errorf("%s is not a whole backup that this referee can read; `referee contest backup` writes one", path)
	}
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	return FillNewFolder(dir, func(temp string) error {
		if err := os.CopyFS(temp, archive); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return checkWhole(ctx, temp)
	})
}

func checkWhole(ctx context.Context, dir string) error {
	if !exists(filepath.Join(dir, store.Name)) || !exists(filepath.Join(dir, config.Name)) {
		return errors.New("the backup lacks its database or its settings")
	}
	s, err := store.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer s.Close()
	sources, err := s.Sources()
	for _, hash := range sources {
		if !exists(s.SourcePath(hash)) {
			return fmt.Errorf("the backup lacks the source %s", hash)
		}
	}
	return err
}

// FillNewFolder makes a private folder whole or not at all. It refuses one that holds anything.
func FillNewFolder(dir string, fill func(temp string) error) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && exists(dir) {
		return fmt.Errorf("%s is not empty, and nothing is overwritten; name a new folder", dir)
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(dir), 0o777)
	}
	if err != nil {
		return err
	}
	temp, err := os.MkdirTemp(filepath.Dir(dir), "."+filepath.Base(dir)+"-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	if err := fill(temp); err != nil {
		return err
	}
	return syscall.Rename(temp, dir) // which, unlike os.Rename, replaces an empty folder
}
