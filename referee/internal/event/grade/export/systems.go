package export

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/grade/archive"
)

var (
	// moodleName captures the name, the participant's number, the kind of entry, and in a flat export the file.
	moodleName = regexp.MustCompile(`^(.*?)_(\d+)_assignsubmission_([a-z]+)_?(.*)$`)

	// blackboardName captures the assignment with the user name, the time, and the file unless it is the receipt.
	blackboardName = regexp.MustCompile(`^(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$`)
	receiptName    = regexp.MustCompile(`(?m)^Name: (.*) \((.+)\)\s*$`)
)

func (x *Export) readMoodle(entries []entry) error {
	for _, e := range entries {
		found := moodleName.FindStringSubmatch(e.name)
		if found == nil {
			x.ignoreStray(e)
			continue
		}
		s := x.submission(Author{ID: found[2], Name: found[1]})
		if found[3] != "file" {
			s.Typed = true
			x.ignore(e.name, "it is a text entry")
			continue
		}
		s.Folder, s.Files = e.name, append(s.Files, e.under(found[4])...)
		if found[4] != "" {
			s.Folder = strings.TrimSuffix(e.name, "_"+found[4])
		}
	}
	return nil
}

func (x *Export) readBlackboard(entries []entry) error {
	var attempts [][]string
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		found := blackboardName.FindStringSubmatch(e.name)
		if found == nil {
			x.ignoreStray(e)
		} else {
			attempts = append(attempts, found)
		}
		return found == nil
	})
	last, receipts := map[string]string{}, map[string]Author{}
	var owners []string
	for i, found := range attempts {
		owner := found[1]
		last[owner], owners = max(last[owner], found[2]), append(owners, owner)
		if found[3] != "" {
			continue
		}
		// Both an assignment and a user name may have underscores, and the receipt says where one ends.
		text, _ := readText(entries[i], 1) // it only helps
		if said := receiptName.FindStringSubmatch(text); said != nil && strings.HasSuffix(owner, "_"+said[2]) {
			receipts[owner] = Author{ID: said[2], Name: said[1]}
		}
	}
	assignment := sharedStart(owners, "_")
	for owner, author := range receipts {
		if start := strings.TrimSuffix(owner, author.ID); len(start) < len(assignment) {
			assignment = start
		}
	}
	for i, found := range attempts {
		author, known := receipts[found[1]]
		if !known {
			author.ID = strings.TrimPrefix(found[1], assignment)
		}
		s := x.submission(author)
		s.Time, _ = time.ParseInLocation("2006-01-02-15-04-05", last[found[1]], time.Local) // an impossible time is unknown
		switch {
		case found[3] == "":
			s.Typed = true
		case found[2] != last[found[1]]:
			x.ignore(entries[i].name, "a later attempt replaces it")
		default:
			s.Files = append(s.Files, entries[i].under(found[3])...)
		}
	}
	return nil
}

// sharedStart is the longest start of all the names that ends in the separator.
func sharedStart(names []string, separator string) string {
	start := names[0]
	for _, name := range names {
		for !strings.HasPrefix(name, start) || !strings.HasSuffix(start, separator) && start != "" {
			start = start[:len(start)-1]
		}
	}
	return start
}

// classroomSlug returns what GitHub Classroom put before each login, or "" if the entries are not its clones.
func classroomSlug(folder string, entries []entry) string {
	var names []string
	areClones := len(entries) > 1
	for _, e := range entries {
		names = append(names, e.name)
		areClones = areClones && slices.ContainsFunc(e.files, func(f archive.File) bool { return strings.HasPrefix(f.Name+"/", ".git/") })
	}
	slug, isNamed := strings.CutSuffix(folder, "submissions")
	switch {
	case isNamed && strings.HasSuffix(slug, "-") && slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, slug) }):
		return slug
	case areClones:
		return sharedStart(names, "-")
	}
	return ""
}

func (x *Export) readClassroom(slug string, entries []entry) error {
	for _, e := range entries {
		if login, ok := strings.CutPrefix(e.name, slug); ok && e.isFolder && login != "" {
			x.submission(Author{ID: login}).Files = e.files
		} else {
			x.ignoreStray(e)
		}
	}
	return nil
}

// readPlain names a student after a folder, or after a file without its extension.
func (x *Export) readPlain(entries []entry) {
	owned := map[string][]entry{}
	for _, e := range entries {
		id, isArchive := archive.Stem(e.name)
		switch {
		case e.isFolder:
			id = e.name
		case archive.IsDocument(e.name):
			x.ignoreStray(e)
			continue
		case !isArchive && build.IsProgramName(e.name):
			id = strings.TrimSuffix(e.name, path.Ext(e.name))
		}
		owned[id] = append(owned[id], e)
	}
	for id, entries := range owned {
		s := x.submission(Author{ID: id})
		for _, e := range entries {
			if e.isFolder && len(entries) == 1 {
				e.name = ""
			}
			s.Files = append(s.Files, e.under(e.name)...)
		}
	}
}
