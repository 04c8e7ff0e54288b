package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// SourcesDir holds what teams sent, in a contest's folder. Its files never change.
const SourcesDir = "sources"

// reserve is the room that is left to the database when the disk fills, unless that is over a twentieth of it.
const reserve = 64 << 20

// CheckRoom returns [ErrFull] unless so many bytes more would leave the reserve.
func (s *Store) CheckRoom(size int64) error {
	var disk unix.Statfs_t
	if err := unix.Statfs(s.dir, &disk); err != nil {
		return err
	}
	block := uint64(disk.Bsize)
	if disk.Bavail*block < uint64(size)+min(reserve, disk.Blocks*block/20) {
		return ErrFull
	}
	return nil
}

// SourcePath is where the source with a hash lies.
func (s *Store) SourcePath(hash string) string { return filepath.Join(s.dir, SourcesDir, hash) }

// Incoming is a source on its way in. The caller must Close it.
type Incoming struct {
	Hash string
	Size int64

	store *Store
	path  string
}

// Receive writes a source to a temporary file in the folder temp, which is on the store's disk.
func (s *Store) Receive(temp string, content io.Reader) (*Incoming, error) {
	file, err := os.CreateTemp(temp, "upload-")
	if err != nil {
		return nil, explain(err)
	}
	in, hash := &Incoming{store: s, path: file.Name()}, sha256.New()
	in.Size, err = io.Copy(io.MultiWriter(hash, file), content)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		in.Close()
		return nil, explain(err)
	}
	in.Hash = fmt.Sprintf("%x", hash.Sum(nil))
	return in, nil
}

// Keep puts the source in its place, where it outlives a loss of power.
func (in *Incoming) Keep() error {
	path := in.store.SourcePath(in.Hash)
	if err := os.Rename(in.path, path); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

// Close removes a source that was not kept.
func (in *Incoming) Close() { _ = os.Remove(in.path) }

// Sources lists the hashes that submissions name.
func (q Queries) Sources() ([]string, error) {
	return all[string](q, "SELECT DISTINCT source FROM submissions WHERE source != ''")
}
