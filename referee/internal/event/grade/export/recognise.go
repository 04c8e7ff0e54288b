package export

import (
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/grade/archive"
)

// entry is a file or a folder at the top of an export.
type entry struct {
	name     string
	isFolder bool
	files    []archive.File // named from the folder; or the file itself, with no name
}

// under returns the entry's files as those of a file or folder with another name, which may be "".
func (e entry) under(name string) []archive.File {
	files := slices.Clone(e.files)
	for i, f := range files {
		if name != "" {
			files[i].Name = strings.TrimSuffix(name+"/"+f.Name, "/")
		}
	}
	return files
}

// sort goes down through wrapping folders until a system's names appear.
func (x *Export) sort(name string, isArchive bool) error {
	entries := x.entries(x.listing.Files)
	plain := entries
	for depth := 0; ; depth++ {
		if read := x.recognise(name, entries); read != nil {
			return read(entries)
		}
		if len(entries) != 1 || !entries[0].isFolder || depth == 8 {
			break
		}
		name, entries = entries[0].name, x.entries(entries[0].files)
		if len(entries) > 1 && !isOneBot(entries) {
			plain = entries
		}
	}
	x.System = Plain
	if isArchive && isOneBot(plain) {
		plain = []entry{{name, true, x.listing.Files}}
	}
	x.readPlain(plain)
	return nil
}

// recognise returns the reader of the system that named most of the entries, or nil.
func (x *Export) recognise(name string, entries []entry) func([]entry) error {
	if slices.ContainsFunc(entries, func(e entry) bool { return e.name == gradescopeMetadata }) {
		x.System = Gradescope
		return x.readGradescope
	}
	counted := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !e.isFolder && archive.IsDocument(e.name) })
	for _, s := range []struct {
		system  System
		pattern *regexp.Regexp
		read    func([]entry) error
	}{
		{Moodle, moodleName, x.readMoodle},
		{Blackboard, blackboardName, x.readBlackboard},
		{Canvas, canvasName, x.readCanvas},
	} {
		matching := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !s.pattern.MatchString(e.name) })
		if 2*len(matching) > len(counted) {
			x.System = s.system
			return s.read
		}
	}
	if slug := classroomSlug(name, counted); slug != "" {
		x.System = GitHub
		return func(entries []entry) error { return x.readClassroom(slug, entries) }
	}
	return nil
}

// entries groups files by the first part of their names.
func (x *Export) entries(files []archive.File) (entries []entry) {
	places := map[string]int{}
	for _, f := range files {
		top, rest, isInside := strings.Cut(f.Name, "/")
		switch {
		case f.Name == "" || archive.IsLitter(top):
			continue
		case top == "" || top == "..":
			x.ignore(f.Name, "it leads out of the export")
			continue
		}
		place, seen := places[top]
		if !seen {
			place, places[top], entries = len(entries), len(entries), append(entries, entry{name: top})
		}
		e := &entries[place]
		e.isFolder = e.isFolder || isInside || f.Mode.IsDir()
		if isInside || !f.Mode.IsDir() {
			f.Name = rest
			e.files = append(e.files, f)
		}
	}
	return entries
}

// isOneBot reports whether entries are the parts of a program, and not students.
func isOneBot(entries []entry) bool {
	return slices.ContainsFunc(entries, func(e entry) bool {
		return e.name == "src" || !e.isFolder && build.IsProgramName(e.name) && build.HasUsualName(e.name)
	})
}
