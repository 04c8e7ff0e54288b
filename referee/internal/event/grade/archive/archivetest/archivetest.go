// Package archivetest makes archives for tests.
package archivetest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Files is contents by name. A content that starts with "-> " makes a link.
type Files map[string]string

func check(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// Zip returns a zip of the files, in order of name.
func Zip(t testing.TB, files Files) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name}
		content, isLink := strings.CutPrefix(files[name], "-> ")
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		w, err := archive.CreateHeader(header)
		check(t, err)
		_, err = w.Write([]byte(content))
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

// TarGz is [Zip] for a .tar.gz.
func TarGz(t testing.TB, files Files) string {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if target, isLink := strings.CutPrefix(files[name], "-> "); isLink {
			check(t, archive.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target}))
			continue
		}
		check(t, archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))}))
		_, err := archive.Write([]byte(files[name]))
		check(t, err)
	}
	check(t, archive.Close(), packed.Close())
	return out.String()
}
