// Package gradescope marks inside a container of Gradescope's.
//
// [Autograder.Write] makes the zip that a teacher uploads: the suite with its files, the referee,
// and two scripts. In the container those call `referee grade --gradescope`, which finds its
// folders through a [Container].
//
// The referee is root there, and bubblewrap seldom works. Then [Container.Confine] shuts the
// suite and the results away from all but root, and builds and runs the student's bot as another user.
package gradescope

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
)

// UsualRoot is where Gradescope puts everything.
const UsualRoot = "/autograder"

// Container is the root folder of an autograder.
type Container string

func (c Container) path(name string) string { return filepath.Join(string(c), name) }

// Submission is the folder of the student's files.
func (c Container) Submission() string { return c.path("submission") }

// Results is the file that Gradescope reads.
func (c Container) Results() string { return c.path("results/results.json") }

// DaysLate is 0 if the container does not say when the work was due. The student's own
// due date comes first, since that holds any extension.
func (c Container) DaysLate() (float64, error) {
	type assignment struct {
		Due time.Time `json:"due_date"`
	}
	var metadata struct {
		Created    time.Time `json:"created_at"`
		Assignment assignment
		Users      []struct{ Assignment assignment }
	}
	path := c.path("submission_metadata.json")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err == nil {
		err = json.Unmarshal(data, &metadata)
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	due := metadata.Assignment.Due
	for _, user := range metadata.Users {
		if user.Assignment.Due.After(due) {
			due = user.Assignment.Due
		}
	}
	if due.IsZero() {
		return 0, nil
	}
	return max(0, metadata.Created.Sub(due).Hours()/24), nil
}

// WriteResults replaces the results file.
func (c Container) WriteResults(content []byte) error {
	if err := os.MkdirAll(filepath.Dir(c.Results()), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(c.Results(), append(content, '\n'), 0o644)
}
