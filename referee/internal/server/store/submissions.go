package store

// Status is how far a submission has come.
type Status string

// The statuses. One that has passed is stored as inactive, and is active while its team names it.
const (
	Queued   Status = "queued"
	Building Status = "building"
	Trying   Status = "trying"
	Active   Status = "active"
	Inactive Status = "inactive"
	Failed   Status = "failed"
)

// Pending reports whether the outcome is still to come.
func (s Status) Pending() bool { return s == Queued || s == Building || s == Trying }

// Submission is a bot that a team sent. An ID of 0 is none.
type Submission struct {
	ID       int64  `json:"id"`
	Team     int64  `json:"team"`
	Number   int    `json:"number"` // within the team, from 1
	Created  Time   `json:"created"`
	Filename string `json:"filename"`
	Source   string `json:"sha256"`
	Size     int64  `json:"size"`
	Command  string `json:"-"` // a bundled bot, in place of a source
	Standard string `json:"-"` // of C++, if one was chosen
	Status   Status `json:"status"`
	Disabled bool   `json:"disabled"`
	Message  string `json:"message,omitempty"` // why it failed, or is held up
	Trial    int64  `json:"trial,omitempty"`   // a match
	Marks    Marks  `json:"marks,omitempty"`

	// Version is the team's first submission with the same files, to which matches and a rating belong.
	// It is 0 until it has built.
	Version int64 `json:"version,omitempty"`
}

const (
	selectSubmissions = `SELECT s.id, s.team, s.number, s.created, s.filename, s.source, s.size, s.command, s.standard, s.disabled, s.version, s.trial, s.marks,
		iif(t.active = s.id, 'active', s.stage) AS status, coalesce((SELECT message FROM failures WHERE submission = s.id), '') AS message
		FROM submissions s JOIN teams t ON t.id = s.team `
	isPending = "s.stage IN ('queued', 'building', 'trying')"
)

// Submission finds one by id.
func (q Queries) Submission(id int64) (Submission, error) {
	return one[Submission](q, selectSubmissions+"WHERE s.id = ?", id)
}

// Submissions lists a team's.
func (q Queries) Submissions(team int64, page Page) ([]Submission, error) {
	return all[Submission](q, selectSubmissions+"WHERE s.team = ? AND s.id < ? ORDER BY s.number DESC LIMIT ?", team, page.bound(), page.Size)
}

// Queue lists the first so many that are pending, oldest first, or with -1 all.
func (q Queries) Queue(most int) ([]Submission, error) {
	return all[Submission](q, selectSubmissions+"WHERE "+isPending+" ORDER BY s.id LIMIT ?", most)
}

// QueueLength counts those that are pending.
func (q Queries) QueueLength() (int, error) {
	return one[int](q, "SELECT count(*) FROM submissions s WHERE "+isPending)
}

// Unmarked lists those that lack marks, among each team's active submission and its newest that has built.
func (q Queries) Unmarked() ([]Submission, error) {
	return all[Submission](q, selectSubmissions+`WHERE s.id IN (SELECT active FROM teams UNION
		SELECT (SELECT id FROM submissions WHERE team = teams.id AND version != 0 ORDER BY number DESC LIMIT 1) FROM teams)
		AND s.marks = '' AND NOT (s.disabled OR t.disabled OR `+isPending+") ORDER BY s.id")
}

// ActiveSubmissions lists their ids.
func (q Queries) ActiveSubmissions() ([]int64, error) {
	return all[int64](q, "SELECT active FROM teams WHERE active != 0")
}

// Usage is how much a team has sent.
type Usage struct {
	Recent int
	Oldest Time // of the recent ones
	Bytes  int64
}

// Usage counts a team's submissions since a time, and the size of all of them.
func (q Queries) Usage(team int64, since Time) (Usage, error) {
	return one[Usage](q, `SELECT count(*) AS recent, coalesce(min(created), 0) AS oldest,
		(SELECT coalesce(sum(size), 0) FROM (SELECT DISTINCT source, size FROM submissions WHERE team = ?1)) AS bytes
		FROM submissions WHERE team = ?1 AND created > ?2`, team, since)
}

// AddSubmission queues one, and returns it as it is stored.
func (tx Tx) AddSubmission(s Submission) (Submission, error) {
	id, err := tx.insert(`INSERT INTO submissions (team, number, created, filename, source, size, command, standard, stage)
		SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, 'queued' FROM submissions WHERE team = ?1`,
		s.Team, s.Created, s.Filename, s.Source, s.Size, s.Command, s.Standard)
	if err != nil {
		return s, err
	}
	return tx.Submission(id)
}

// SetStatus moves a submission on. The message is that of a failure or a delay.
func (tx Tx) SetStatus(id int64, status Status, message string) error {
	if err := tx.exec("INSERT OR REPLACE INTO failures VALUES (?, ?)", id, message); err != nil {
		return err
	}
	return tx.exec("UPDATE submissions SET stage = ? WHERE id = ?", status, id)
}

// SetBuilt notes the hash of a submission's files. A copy of an earlier one takes over its
// version and its marks, and is disabled if that is.
func (tx Tx) SetBuilt(s Submission, content string) error {
	err := tx.exec("UPDATE submissions SET stage = 'trying', content = ?, version = id WHERE id = ?", content, s.ID)
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE submissions SET (version, marks, disabled) =
		(SELECT id, marks, first.disabled OR submissions.disabled FROM submissions first WHERE team = ? AND content = ? ORDER BY number LIMIT 1) WHERE id = ?`, s.Team, content, s.ID)
}

// SetTrial notes a submission's trial match.
func (tx Tx) SetTrial(id, match int64) error {
	return tx.exec("UPDATE submissions SET trial = ? WHERE id = ?", match, id)
}

// SetMarks gives marks to every submission of a version, so that sending it again draws no new ones.
func (tx Tx) SetMarks(s Submission, marks Marks) error {
	return tx.exec("UPDATE submissions SET marks = ? WHERE team = ? AND version = ?", marks, s.Team, s.Version)
}

// ClearMarks has every bot marked again.
func (tx Tx) ClearMarks() error { return tx.exec("UPDATE submissions SET marks = ''") }

// SetActive chooses the submission that plays for a team.
func (tx Tx) SetActive(team, submission int64) error {
	return tx.exec("UPDATE teams SET active = ? WHERE id = ?", submission, team)
}

// Promote makes a submission that has passed its team's active one, unless it is disabled or a newer one passed first.
func (tx Tx) Promote(s Submission) error {
	return tx.exec(`UPDATE teams SET active = ?1 WHERE id = ?2 AND ?1 =
		(SELECT max(id) FROM submissions WHERE team = ?2 AND stage = 'inactive' AND NOT disabled)`, s.ID, s.Team)
}

// SetDisabled bars a submission and its copies from play, or lifts that. A team that is left
// with none falls back on its newest that may play.
func (tx Tx) SetDisabled(s Submission, disabled bool) error {
	err := tx.exec("UPDATE submissions SET disabled = ? WHERE team = ? AND (id = ? OR version = nullif(?, 0))", disabled, s.Team, s.ID, s.Version)
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE teams SET active = (SELECT coalesce(max(id), 0) FROM submissions WHERE team = ?1 AND stage = 'inactive' AND NOT disabled)
		WHERE id = ?1 AND (active = 0 OR (SELECT disabled FROM submissions WHERE id = active))`, s.Team)
}
