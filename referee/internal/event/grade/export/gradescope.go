package export

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"botmatch/referee/textfile"
)

const (
	gradescopeMetadata = "submission_metadata.yml"
	maxMetadataMiB     = 128 // it holds the autograder's output for every attempt
)

// metadata is what is known of a submission, under the names of Ruby's symbols.
type metadata struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		SID   string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
	Created string `yaml:":created_at"`
}

func (x *Export) readGradescope(entries []entry) error {
	text, err := readText(entries[slices.IndexFunc(entries, func(e entry) bool { return e.name == gradescopeMetadata })], maxMetadataMiB)
	var all map[string]metadata
	if err == nil {
		all, err = parseMetadata(text)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", gradescopeMetadata, err)
	}
	folders := map[string]entry{}
	for _, e := range entries {
		if len(all[e.name].Submitters) > 0 {
			folders[e.name] = e
		} else if e.name != gradescopeMetadata {
			x.ignore(e.name, gradescopeMetadata+" names no submitter for it")
		}
	}
	newestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(b, a)) }
	for _, name := range slices.SortedFunc(maps.Keys(all), newestFirst) {
		var authors []Author
		for _, who := range all[name].Submitters {
			authors = append(authors, Author{ID: cmp.Or(who.SID, who.Email, who.Name, name), Name: who.Name, Email: who.Email})
		}
		if authors == nil {
			continue
		}
		// A folder's number changes with each attempt, so its key is an author's.
		slices.SortFunc(authors, func(a, b Author) int { return strings.Compare(a.ID, b.ID) })
		if earlier := x.byKey[authors[0].ID]; earlier != nil && earlier.Authors[0] == authors[0] {
			x.ignore(name, "a later attempt replaces it")
			continue
		} else if earlier != nil {
			return fmt.Errorf("%s: %s and %s have one id, %s", gradescopeMetadata, earlier.Authors[0].Name, authors[0].Name, authors[0].ID)
		}
		s := x.submission(authors[0])
		s.Authors, s.Files, s.Time = authors, folders[name].files, parseRubyTime(all[name].Created)
	}
	return nil
}

// parseMetadata decodes a submission at a time, since the library compares each key of a map with every other.
func parseMetadata(text string) (map[string]metadata, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return nil, err
	}
	all := map[string]metadata{}
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		var m metadata
		if err := pair[len(pair)-1].Decode(&m); err != nil {
			return nil, err
		}
		all[pair[0].Value] = m
	}
	return all, nil
}

// parseRubyTime returns the zero time for what it cannot read.
func parseRubyTime(text string) time.Time {
	for _, layout := range []string{"2006-01-02 15:04:05 Z07:00", time.RFC3339} {
		if t, err := time.Parse(layout, text); err == nil {
			return t
		}
	}
	return time.Time{}
}

// readText reads an entry that is a plain file.
func readText(e entry, limitMiB int64) (string, error) {
	if e.isFolder || !e.files[0].Mode.IsRegular() || e.files[0].Size > limitMiB<<20 {
		return "", fmt.Errorf("it is not a plain file of at most %d MiB", limitMiB)
	}
	content, err := e.files[0].Open()
	if err != nil {
		return "", err
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	return string(data), err
}
