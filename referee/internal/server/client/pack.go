package client

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"botmatch/referee/internal/bot/source"
)

// Packed is a bot as one file.
type Packed struct {
	Name    string
	Content io.Reader
}

// Pack takes a file as it is. It zips the own files of a folder, and a script with the modules beside it that it imports.
func Pack(path string) (Packed, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return Packed{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return Packed{}, fmt.Errorf("there is no file or folder %s", path)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	switch name := filepath.Base(abs); {
	case info.IsDir():
		err = addTree(archive, abs, "")
	case !info.Mode().IsRegular() || info.Size() > source.MaxSize:
		return Packed{}, fmt.Errorf("%s is not a plain file of a bot's size", path)
	case len(source.Helpers(abs)) == 0:
		content, err := os.ReadFile(path)
		return Packed{name, bytes.NewReader(content)}, err
	default:
		for _, own := range append(source.Helpers(abs), abs) {
			if err == nil {
				err = addTree(archive, own, filepath.Base(own))
			}
		}
	}
	if err == nil {
		err = archive.Close()
	}
	return Packed{filepath.Base(abs) + ".zip", &packed}, err
}

// addTree stores no times, so that the same files make the same archive. It leaves out hidden files, which may hold a token.
func addTree(archive *zip.Writer, root, as string) error {
	tree, err := source.List(root)
	if err != nil {
		return err
	}
	for _, e := range tree.Entries {
		name := filepath.Join(as, e.Name)
		if e.Mode.IsDir() || strings.HasPrefix(filepath.Base(name), ".") {
			continue
		}
		if e.Link != "" {
			return fmt.Errorf("%s is a link, which a contest does not take: put a copy there", name)
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(e.Perm())
		w, err := archive.CreateHeader(header)
		if err == nil {
			err = tree.WriteContent(w, e)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
