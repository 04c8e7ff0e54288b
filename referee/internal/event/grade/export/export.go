// Package export says whose each file is, in what a course's system exported.
//
// [Read] recognises the [System] by the names at the top of a folder or an archive, and
// gives a [Submission] for each student or group, with its files under the names that
// their author gave them. It reads none of those files: package archive unpacks them.
package export

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"botmatch/referee/internal/event/grade/archive"
)

// System is what made an export, as people call it.
type System string

// Plain is a folder with an entry for each student.
const (
	Canvas     System = "Canvas"
	Moodle     System = "Moodle"
	Blackboard System = "Blackboard"
	Gradescope System = "Gradescope"
	GitHub     System = "GitHub Classroom"
	Plain      System = "plain"
)

// Export is the submissions of one assignment. The caller must Close it.
type Export struct {
	System      System
	Submissions []*Submission // in order of key
	Ignored     []Ignored

	listing *archive.Listing
	byKey   map[string]*Submission
}

// Submission is the work of a student, or of a group.
type Submission struct {
	Key     string   // is unique, and the same in a later export
	Authors []Author // at least one
	Files   []archive.File
	Late    bool      // the system says so
	Time    time.Time // zero if the system does not say
	Typed   bool      // it has a text or a link entry, which is no file
	Folder  string    // where Moodle takes feedback back
}

// Label names a submission for people: by its key, after its author's name if it has just one.
func (s *Submission) Label() string {
	if len(s.Authors) != 1 || s.Authors[0].Name == "" {
		return s.Key
	}
	return s.Authors[0].Name + "_" + s.Key
}

// Author is a person as the export knows them. Only the ID is never empty.
type Author struct{ ID, Name, Email string }

// Ignored is a file that is no part of any submission.
type Ignored struct{ Name, Why string }

// Read lists the export at a path. Scratch is a folder for [archive.Open].
func Read(ctx context.Context, source, scratch string) (*Export, error) {
	listing, err := archive.Open(ctx, source, scratch)
	if err != nil {
		return nil, err
	}
	x := &Export{listing: listing, byKey: map[string]*Submission{}}
	absolute, _ := filepath.Abs(source) // it was opened
	name, isArchive := archive.Stem(filepath.Base(absolute))
	if err = x.sort(name, isArchive); err == nil && len(x.byKey) == 0 {
		err = errors.New("it holds no submission: a folder, an archive or a program for each student")
	}
	if err != nil {
		x.Close()
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	for _, key := range slices.Sorted(maps.Keys(x.byKey)) {
		x.Submissions = append(x.Submissions, x.byKey[key])
	}
	return x, nil
}

// ReadOne is [Read] for the files of one submission.
func ReadOne(ctx context.Context, source, scratch string) (*Export, error) {
	listing, err := archive.Open(ctx, source, scratch)
	if err != nil {
		return nil, err
	}
	const key = "submission"
	return &Export{System: Plain, Submissions: []*Submission{{Key: key, Authors: []Author{{ID: key}}, Files: listing.Files}}, listing: listing}, nil
}

// Close ends the reading of the submissions' files.
func (x *Export) Close() { x.listing.Close() }

func (x *Export) ignore(name, why string) { x.Ignored = append(x.Ignored, Ignored{name, why}) }

func (x *Export) ignoreStray(e entry) { x.ignore(e.name, "it is no student's") }

// submission returns that of an author, which it makes if need be.
func (x *Export) submission(author Author) *Submission {
	if x.byKey[author.ID] == nil {
		x.byKey[author.ID] = &Submission{Key: author.ID, Authors: []Author{author}}
	}
	return x.byKey[author.ID]
}
