package grade

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"botmatch/referee/internal/text/escape"
)

const overridesHelp = `# What the teacher has settled: a table for each student, under the id that marks.csv gives.
# Every run reads this file, and only ever adds comments to it.
#
#   ["12345"]
#   main = "v2/bot.py"     # the program, as it lies in the student's folder under bots/
#   files = "emailed.zip"  # a file, folder or archive to mark instead, from this file's folder
#   row = "jdoe"           # an id of the gradebook's row that the submission belongs to
#   partners = ["67890"]   # the ids of others who get its mark
#   ignore = true          # leave the submission out
#   extension = 2          # days; true forgives any lateness
#   late = 3               # days, where the export does not say
#   excused = true         # no mark is due
#   mark = 85              # the mark, whatever the bot does
format = 1
`

// SuggestOverrides makes the overrides file if there is none, and adds as comments what would settle each held work.
func (c *Class) SuggestOverrides() error {
	content, err := os.ReadFile(c.Overrides)
	added := ""
	if errors.Is(err, fs.ErrNotExist) {
		added = overridesHelp
	} else if err != nil || slices.Contains(content, 0) { // UTF-8 cannot be added to UTF-16
		return err
	}
	for _, w := range c.Works {
		heading := fmt.Sprintf("[%q]", w.Students[0].ID)
		if w.Held != nil && w.Held.Key != "" && !strings.Contains(string(content), "\n"+heading) && !strings.Contains(string(content), "\n# "+heading) {
			added += fmt.Sprintf("\n# # %s\n# %s\n# %s = %q\n", escape.Line(w.Students[0].Title()+": "+w.Held.Cause), heading, w.Held.Key, w.Held.Example)
		}
	}
	if added == "" {
		return nil
	}
	file, err := os.OpenFile(c.Overrides, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(added)
	return errors.Join(err, file.Close())
}
