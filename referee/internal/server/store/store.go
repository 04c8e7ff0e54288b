// Package store keeps a contest: an SQLite database, and beside it what teams sent, by content hash.
//
// [Open] brings the database up to date. Every query is a method of [Queries]. Those
// that read may be called on the [Store] itself. Those that write are methods of [Tx],
// which [Store.Write] provides, so a change is on the disk whole or not at all.
// Several processes may have one store open.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/jmoiron/sqlx"
	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"botmatch/referee/internal/server/refusal"
)

// Name is the database's name in a contest's folder.
const Name = "contest.db"

const readers = 6

//go:embed migrations
var migrations embed.FS

// Time is a moment, in milliseconds since 1970. 0 is never.
type Time int64

// At converts a time.
func At(t time.Time) Time { return Time(t.UnixMilli()) }

// Now is the present.
func Now() Time { return At(time.Now()) }

// Time converts it back, in UTC.
func (t Time) Time() time.Time { return time.UnixMilli(int64(t)).UTC() }

// MarshalText spells it as in RFC 3339.
func (t Time) MarshalText() ([]byte, error) { return t.Time().MarshalText() }

// Store is an open contest. It is safe for concurrent use.
type Store struct {
	Queries
	dir            string
	reader, writer *sqlx.DB
}

// Queries reads the database.
type Queries struct{ db sqlx.Ext }

// Tx is a change in the making. It also reads, and sees its own writes.
type Tx struct{ Queries }

// Open opens or makes the store in a folder, whose path is absolute.
func Open(ctx context.Context, dir string) (*Store, error) {
	path := filepath.Join(dir, Name)
	connect := func(most int, options string) *sqlx.DB {
		address := url.URL{Scheme: "file", Path: path, RawQuery: "_pragma=busy_timeout(30000)&" + options}
		db := sqlx.MustOpen("sqlite", address.String()) // it fails only for an unknown driver
		db.SetMaxOpenConns(most)
		db.SetMaxIdleConns(most)
		return db
	}
	s := &Store{
		dir: dir, reader: connect(readers, "_pragma=query_only(1)"),
		writer: connect(1, "_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=journal_size_limit(16777216)"),
	}
	s.db = s.reader
	if err := migrate(ctx, s.writer.DB, path); err != nil {
		s.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// migrate takes a lock, since a command may start together with the server.
func migrate(ctx context.Context, db *sql.DB, path string) error {
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil { // SQLite would let anyone read a new one
		file.Close()
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return fmt.Errorf("this contest is in format %d, and this referee reads up to format %d: use a newer referee", found, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close ends its use.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// Write makes a change, unless it returns an error. Changes are made one at a time.
func (s *Store) Write(change func(Tx) error) error {
	tx, err := s.writer.Beginx()
	if err != nil {
		return explain(err)
	}
	defer func() { _ = tx.Rollback() }() // which does nothing after a commit
	if err := change(Tx{Queries{tx}}); err != nil {
		return explain(err)
	}
	return explain(tx.Commit())
}

// Snapshot writes a copy of the database, as it is at one moment, to a new file.
func (s *Store) Snapshot(ctx context.Context, path string) error {
	_, err := s.writer.ExecContext(ctx, "VACUUM INTO ?", path) // which takes no lock that a writer in another process needs
	return err
}

// ErrFull refuses what the disk has no room for.
var ErrFull = refusal.NoRoom.Errorf("The server's disk is full, so nothing was stored. Tell the organiser, and then try again.")

func explain(err error) error {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == sqlite3.SQLITE_FULL || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return ErrFull
	}
	return err
}

// one reads a row. With none, it gives the zero value.
func one[T any](q Queries, query string, args ...any) (row T, err error) {
	err = sqlx.Get(q.db, &row, query, args...)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return row, err
}

func all[T any](q Queries, query string, args ...any) (rows []T, err error) {
	err = sqlx.Select(q.db, &rows, query, args...)
	return rows, err
}

func (tx Tx) exec(query string, args ...any) error {
	_, err := tx.db.Exec(query, args...)
	return err
}

// insert returns the id of the new row.
func (tx Tx) insert(query string, args ...any) (int64, error) {
	result, err := tx.db.Exec(query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// Page picks from a list that is newest first.
type Page struct {
	Before int64 // an id; 0 starts at the newest
	Size   int
}

func (p Page) bound() int64 {
	if p.Before == 0 {
		return 1 << 62
	}
	return p.Before
}
