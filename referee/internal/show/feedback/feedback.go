// Package feedback writes what a marked class gets back.
//
// [Write] makes a folder for each student, and a zip of them all: the mark, how it arose,
// what to try, and a few replays, each with its command. [Site] writes the standings to publish,
// and [Gradescope] one student's account in that system's form.
//
// Every match comes through [grade.Class.Replay], which shows other bots by alias alone,
// and a withheld part has no matches to show. So nothing here decides what is private.
package feedback

import (
	"archive/zip"
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/google/renameio/v2"
	"golang.org/x/sync/errgroup"

	"botmatch/referee/internal/bug"
	"botmatch/referee/internal/event/grade"
	"botmatch/referee/internal/event/grade/archive"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/frames"
	"botmatch/referee/internal/show/page"
)

// The names in a student's folder. It is flat and each page stands alone, since a course's system hands files over one by one.
const (
	pageName   = "feedback.html"
	textName   = "feedback.txt"
	recordName = "matches.jsonl"
)

//go:embed pages.html
var pages string

func parsePages() (*template.Template, error) {
	style := template.CSS(page.SharedFiles()["style.css"])
	return template.New("").Funcs(template.FuncMap{"style": func() template.CSS { return style }}).Parse(pages)
}

// Write replaces the folder and the zip of feedback.
func Write(ctx context.Context, c *grade.Class) error {
	templates, err := parsePages()
	if err != nil {
		return err
	}
	top := c.Path(grade.FeedbackName)
	if err := errors.Join(os.RemoveAll(top), os.Mkdir(top, 0o777)); err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	names := archive.FolderNames{}
	var zipped [][2]string // a folder, and its name in the zip
	for _, s := range c.Students {
		if s.Work == nil {
			continue
		}
		name := names.Claim(s.Name + " " + s.ID)
		dir := filepath.Join(top, name)
		if s.Work.Folder == "" {
			zipped = append(zipped, [2]string{dir, name})
		} else if s == s.Work.Students[0] {
			zipped = append(zipped, [2]string{dir, s.Work.Folder})
		}
		group.Go(func() (err error) {
			defer bug.Catch(&err)
			return writeStudent(groupCtx, c, s, templates, dir)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return writeZip(c.Path(grade.FeedbackZipName), zipped)
}

func writeStudent(ctx context.Context, c *grade.Class, s *grade.Student, templates *template.Template, dir string) error {
	a, err := newAccount(c, s)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, p := range a.Parts {
		for _, e := range p.Examples {
			e.Page = fmt.Sprintf("replay-%d.html", e.match.Index)
			if files[e.Page], err = replayPage(ctx, e.match, page.Options{Links: []page.Link{{Text: "Your feedback", URL: pageName}}}); err != nil {
				return err
			}
			line, err := e.match.Encode()
			if err != nil {
				return err
			}
			files[recordName] = append(files[recordName], line...)
			if name := p.of.MapFile(e.of); name != "" {
				files[name] = []byte(e.of.Spec.Map.Text)
			}
		}
	}
	var html bytes.Buffer
	if err := templates.ExecuteTemplate(&html, "feedback", a); err != nil {
		return err
	}
	files[pageName], files[textName] = html.Bytes(), []byte(a.text())
	return writeFiles(dir, files)
}

func replayPage(ctx context.Context, m *record.Match, options page.Options) ([]byte, error) {
	sequence, err := frames.Of(ctx, m)
	if err != nil {
		return nil, err
	}
	return page.Page(sequence, options)
}

func writeFiles(dir string, files map[string][]byte) error {
	err := os.MkdirAll(dir, 0o777)
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	return err
}

func writeZip(path string, folders [][2]string) error {
	file, err := renameio.NewPendingFile(path, renameio.WithPermissions(0o666))
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // which only matters after another error
	zipped := zip.NewWriter(file)
	for _, folder := range folders {
		entries, err := os.ReadDir(folder[0])
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if err := addToZip(zipped, os.DirFS(folder[0]), entry.Name(), folder[1]); err != nil {
				return err
			}
		}
	}
	if err := zipped.Close(); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

func addToZip(zipped *zip.Writer, from fs.FS, name, folder string) error {
	content, err := fs.ReadFile(from, name)
	if err != nil {
		return err
	}
	w, err := zipped.CreateHeader(&zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}
