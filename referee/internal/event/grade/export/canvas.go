package export

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/event/grade/archive"
)

var (
	// canvasName captures who, and then either an attachment's id and name, or the kind of a typed entry.
	canvasName = regexp.MustCompile(`^((?:LATE_)?anon_(?:LATE_)?[[:alnum:]]+(?:_LATE)?|\D*?_\d+|.*?_\d+)_(?:(\d+)_(.+)|(text|link)\.html)$`)
	canvasLate = regexp.MustCompile(`^LATE_|_LATE|[_-]late(_\d+)$`)

	// canvasCopy is the number that Canvas gives to a name that the student has used before.
	canvasCopy = regexp.MustCompile(`^(.+?)(?:-\d\d?)+((?:\.tar)?\.[^.]+)?$`)
)

// attachment is a student's file in Canvas.
type attachment struct {
	entry
	id, given, original string
}

func (x *Export) readCanvas(entries []entry) error {
	attached := map[*Submission][]attachment{}
	var order []*Submission
	for _, e := range entries {
		found := canvasName.FindStringSubmatch(e.name)
		if found == nil {
			x.ignoreStray(e)
			continue
		}
		who := canvasLate.ReplaceAllString(found[1], "$1")
		author := Author{ID: who}
		if cut := strings.LastIndex(who, "_"); !strings.HasPrefix(who, "anon_") {
			author = Author{ID: who[cut+1:], Name: who[:max(0, cut)]}
		}
		s := x.submission(author)
		s.Late = s.Late || who != found[1]
		if found[4] != "" {
			s.Typed = true
			x.ignore(e.name, "it is a "+found[4]+" entry")
			continue
		}
		if attached[s] == nil {
			order = append(order, s)
		}
		attached[s] = append(attached[s], attachment{e, found[2], found[3], canvasCopy.ReplaceAllString(found[3], "$1$2")})
	}
	for _, s := range order {
		x.attach(s, attached[s])
	}
	return nil
}

// attach gives files their own names back. Where several would share one, the newest program
// or archive replaces the others, and data such as map-1.txt and map-2.txt was named so by its author.
func (x *Export) attach(s *Submission, attachments []attachment) {
	slices.SortFunc(attachments, func(a, b attachment) int { return cmp.Or(len(b.id)-len(a.id), strings.Compare(b.id, a.id)) })
	sharing, taken := map[string]int{}, map[string]bool{}
	for _, a := range attachments {
		sharing[a.original]++
	}
	for _, a := range attachments {
		name := a.original
		if _, isArchive := archive.Stem(name); sharing[name] > 1 && !isArchive && !build.IsProgramName(name) {
			name = a.given
		}
		if taken[name] {
			x.ignore(a.name, "a later upload replaces it")
			continue
		}
		taken[name], s.Files = true, append(s.Files, a.under(name)...)
	}
}
