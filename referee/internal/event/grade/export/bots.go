package export

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"botmatch/referee/internal/event/grade/archive"
)

// keepUnused is how long an unpacked archive outlives its last use.
const keepUnused = 30 * 24 * time.Hour

// Bots replaces each archive among a command's bots by a folder for each submission in it. Where
// there are several archives, one that is no system's export is one bot. The folders are in the
// user's cache, so that the commands in a report still work later. A submission that cannot
// be unpacked is an empty folder, which loses its matches, and warn is told why.
func Bots(ctx context.Context, args []string, warn func(string)) (bots []string, err error) {
	archives := 0
	for _, arg := range args {
		if isArchive(arg) {
			archives++
		}
	}
	for _, arg := range args {
		folders := []string{arg}
		if isArchive(arg) {
			if folders, err = unpackAll(ctx, arg, archives > 1, warn); err != nil {
				return nil, err
			}
		}
		bots = append(bots, folders...)
	}
	return bots, nil
}

func isArchive(path string) bool {
	_, named := archive.Stem(path)
	info, err := os.Stat(path)
	return named && err == nil && info.Mode().IsRegular()
}

func unpackAll(ctx context.Context, path string, amongOthers bool, warn func(string)) (folders []string, err error) {
	home, err := cacheFolder(path, amongOthers)
	if err != nil {
		return nil, err
	}
	draft, err := os.MkdirTemp(filepath.Dir(home), "draft-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)
	submissions, done, err := submissionsIn(ctx, path, draft, amongOthers)
	if err != nil {
		return nil, err
	}
	defer done()
	names := archive.FolderNames{}
	for _, s := range submissions {
		name := names.Claim(s.Label())
		_, err := archive.Unpack(ctx, s.Files, filepath.Join(draft, name))
		if refusal, ok := errors.AsType[*archive.Refusal](err); ok {
			warn(name + " cannot be unpacked: " + refusal.Cause)
		} else if err != nil {
			return nil, err
		}
		folders = append(folders, filepath.Join(home, name))
	}
	// If it is there already, another run may be using it, and it has the same files.
	if now := time.Now(); os.Chtimes(home, now, now) != nil && os.Rename(draft, home) != nil {
		_, err = os.Stat(home)
	}
	return folders, err
}

// submissionsIn gives one submission for an archive that is one student's.
func submissionsIn(ctx context.Context, path, scratch string, amongOthers bool) (_ []*Submission, done func(), err error) {
	x, err := Read(ctx, path, scratch)
	switch {
	case err == nil && (!amongOthers || x.System != Plain):
		return x.Submissions, x.Close, nil
	case err == nil:
		x.Close()
	case !amongOthers:
		return nil, nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	stem, _ := archive.Stem(info.Name())
	return []*Submission{{Key: stem, Files: []archive.File{archive.OnDisk(path, info.Name(), info)}}}, func() {}, nil
}

// cacheFolder names a folder after all that decides its content, and removes those that are long unused.
func cacheFolder(path string, amongOthers bool) (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder to unpack %s in; set XDG_CACHE_HOME: %w", path, err)
	}
	base = filepath.Join(base, "referee", "exports")
	if err := os.MkdirAll(base, 0o700); err != nil {
		return "", err
	}
	entries, _ := os.ReadDir(base) // they only take room
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepUnused {
			_ = os.RemoveAll(filepath.Join(base, entry.Name()))
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	fmt.Fprintln(hash, "export 1", filepath.Base(path), amongOthers)
	_, err = io.Copy(hash, file)
	return filepath.Join(base, fmt.Sprintf("%.8x", hash.Sum(nil))), err
}
