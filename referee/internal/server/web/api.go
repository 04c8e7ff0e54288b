package web

import (
	"net/http"

	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/store"
)

func (v *visit) apiDescription() error { return v.sendAsset("openapi.json") }

// more ends every list.
type more struct {
	Next string `json:"next,omitempty"` // the path of the next page
}

func (v *visit) apiStandings() error {
	standings, err := v.contest.Standings(v.viewer())
	if err != nil {
		return err
	}
	var next string
	if standings.Rows, next, err = window(v, standings.Rows, largestPage); err != nil {
		return err
	}
	return v.json(struct {
		contest.Standings
		more
	}{standings, more{next}})
}

func (v *visit) apiSubmissions() error {
	list, next, err := v.submissionsOf(v.Team.ID, largestPage)
	if err != nil {
		return err
	}
	return v.json(struct {
		Submissions []store.Submission `json:"submissions"`
		more
	}{list, more{next}})
}

func (v *visit) apiSubmit() error {
	s, err := v.contest.Submit(v.Team, v.readUpload)
	if err != nil {
		return err
	}
	v.status = http.StatusAccepted
	v.w.Header().Set("Location", "/api/v1"+submissionPath(s.ID))
	return v.json(s)
}

func (v *visit) apiSubmission() error {
	s, err := v.submission()
	if err != nil {
		return err
	}
	return v.json(s)
}

func (v *visit) apiMatches() error {
	f, err := v.filter()
	if err != nil {
		return err
	}
	list, next, err := v.matches(f, 100)
	if err != nil {
		return err
	}
	return v.json(struct {
		Matches []store.Match `json:"matches"`
		more
	}{list, more{next}})
}

func (v *visit) apiMatch() error {
	kept, m, err := v.contest.Record(v.viewer(), v.id())
	if err != nil {
		return err
	}
	return v.json(struct {
		ID int64 `json:"id"`
		*record.Match
	}{kept.ID, m})
}
