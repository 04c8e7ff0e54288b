package web

import (
	"bytes"
	"cmp"
	"net/http"
	"os"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

// submitPage opens with a starter, so that a first submission is one tap away.
func (v *visit) submitPage() error {
	if v.Form == nil { // a refusal came before the form was read, and pasted code must not be lost
		_, _ = v.readParts()
	}
	latest, err := v.contest.Store.Submissions(v.Team.ID, store.Page{Size: 1})
	if err != nil {
		return err
	}
	code, chosen, isStarter := v.Form.Get("code"), cmp.Or(v.Form.Get("language"), "python"), false
	if files, err := starterFiles(v.Config.Plan, chosen); err == nil && code == "" && len(latest) == 0 {
		code, isStarter = string(files[0].Content), true
	} else if code == "" && len(latest) > 0 {
		if i := slices.IndexFunc(v.languages(), func(l language) bool { return l.filename == latest[0].Filename && l.standard == latest[0].Standard }); i >= 0 {
			chosen = v.languages()[i].Key
		}
	}
	return v.render("submit", "Submit", map[string]any{
		"Closed": v.contest.CheckOpen(v.Team, time.Now()), "Languages": v.languages(), "Chosen": chosen,
		"Code": code, "IsStarter": isStarter, "Limit": v.contest.UploadLimit(),
	})
}

func (v *visit) submit() error {
	s, err := v.contest.Submit(v.Team, v.readUpload)
	if err != nil {
		return err
	}
	return v.redirect(submissionPath(s.ID))
}

func submissionPath(id int64) string { return "/submissions/" + strconv.FormatInt(id, 10) }

// entry is a submission with what its version has done on the ladder.
type entry struct {
	store.Submission
	Results     store.Version
	ShowsRating bool
}

func (v *visit) entries(team int64, list []store.Submission) ([]entry, error) {
	versions, err := v.contest.Store.Versions(v.State.Round, team)
	byID := map[int64]store.Version{}
	for _, version := range versions {
		byID[version.ID] = version
	}
	entries := make([]entry, len(list))
	for i, s := range list {
		entries[i] = entry{s, byID[s.Version], v.viewer().Sees(v.State) && byID[s.Version].Rated > 0}
	}
	return entries, err
}

// listing is a page of a team's submissions.
type listing struct {
	Entries []entry
	Next    string
	Pending bool
}

func (v *visit) submissionsOf(team, usual int64) ([]store.Submission, string, error) {
	page, err := v.page(usual)
	if err != nil {
		return nil, "", err
	}
	list, err := v.contest.Store.Submissions(team, page)
	list, next := paged(v, list, page, func(s store.Submission) int64 { return s.ID })
	return list, next, err
}

func (v *visit) listing(team int64) (listing, error) {
	list, next, err := v.submissionsOf(team, 50)
	if err != nil {
		return listing{}, err
	}
	entries, err := v.entries(team, list)
	return listing{entries, next, slices.ContainsFunc(list, func(s store.Submission) bool { return s.Status.Pending() })}, err
}

func (v *visit) submissionsPage() error {
	l, err := v.listing(v.Team.ID)
	if err != nil {
		return err
	}
	return v.render("submissions", "Submissions", l)
}

// submission is the one that the path names, if it is the visitor's to see.
func (v *visit) submission() (store.Submission, error) {
	s, err := v.contest.Store.Submission(v.id())
	if err == nil && (s.ID == 0 || !v.viewer().Owns(s.Team)) {
		err = contest.ErrNoSubmission
	}
	return s, err
}

func (v *visit) submissionPage() error {
	s, err := v.submission()
	if err != nil {
		return err
	}
	entries, err := v.entries(s.Team, []store.Submission{s})
	if err != nil {
		return err
	}
	team, err := v.contest.Store.Team(s.Team)
	if err != nil {
		return err
	}
	queued, err := v.contest.Store.QueueLength()
	if err != nil {
		return err
	}
	return v.render("submission", "Version "+strconv.Itoa(s.Number), map[string]any{"Entry": entries[0], "Team": team, "Queued": queued, "Code": v.shortText(s)})
}

// shortText is a submission's source if that is fit to show on a page, and otherwise "".
func (v *visit) shortText(s store.Submission) string {
	const longest = 128 << 10
	if s.Size > longest || s.Source == "" {
		return ""
	}
	content, err := os.ReadFile(v.contest.Store.SourcePath(s.Source))
	if err != nil || !utf8.Valid(content) || bytes.ContainsRune(content, 0) {
		return ""
	}
	return string(content)
}

func (v *visit) source() error {
	s, err := v.submission()
	if err != nil {
		return err
	}
	if s.Source == "" {
		return refusal.Missing.Errorf("This is a bundled bot, whose source comes with the referee.")
	}
	file, err := os.Open(v.contest.Store.SourcePath(s.Source))
	if err != nil {
		return err
	}
	defer file.Close()
	v.saveAs(s.Filename)
	v.w.Header().Set("Content-Type", "application/octet-stream")
	http.ServeContent(v.w, v.r, "", time.Time{}, file)
	return nil
}

func (v *visit) activate() error {
	return v.done(v.contest.Activate(v.Team, v.id()), "/submissions")
}
