package export

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"botmatch/referee/internal/event/grade/archive/archivetest"
)

type files = archivetest.Files

func describe(t *testing.T, path string) string {
	x, err := Read(t.Context(), path, t.TempDir())
	if err != nil {
		return err.Error()
	}
	defer x.Close()
	text := string(x.System)
	for _, s := range x.Submissions {
		text += fmt.Sprint("\n", s.Authors)
		for _, f := range s.Files {
			if !f.Mode.IsDir() && !strings.HasPrefix(f.Name, ".") {
				text += " " + f.Name
			}
		}
		if s.Late {
			text += " (late)"
		}
		if !s.Time.IsZero() {
			text += s.Time.Format(" (Jan 2 15:04)")
		}
	}
	for _, ignored := range x.Ignored {
		text += "\n- " + ignored.Name
	}
	return text
}

func listed(names ...string) files {
	all := files{}
	for _, name := range names {
		name, content, _ := strings.Cut(name, "=")
		all[name] = content
	}
	return all
}

const metadataSample = `---
submission_71:
  :submitters:
  - :name: Rick Roe
    :sid: '007'
    :email: rick@example.edu
  - :name: Jane Doe
    :sid: 5
  :created_at: 2026-10-05 14:30:00.123456000 Z
  :results: {score: 1}
submission_72:
  :submitters:
  - :name: Al Poe
    :sid:
    :email: al@example.edu
`

func TestEachSystemZippedAndUnpacked(t *testing.T) {
	for want, exported := range map[string]files{
		`Canvas
[{1 doejane }] README.md aid_2_3.py bot.py (late)
[{2 roe--rick }] map-2.txt map-1.txt Bot.java (late)
[{3 poeal }]
[{4 slate }] work.tar.gz
[{anon_x7Y  }] bot.py
- poeal_3_link.html
- slate_4_9_work.tar.gz`: listed(
			"doejane_LATE_1_10_bot-1.py", "doejane_LATE_1_11_aid_2_3.py", "doejane_LATE_1_12_README.md", "poeal_3_link.html", "anon_x7Y_30_bot.py",
			"roe--rick-late_2_20_Bot-2.java", "roe--rick-late_2_21_map-1.txt", "roe--rick-late_2_22_map-2.txt", "slate_4_9_work.tar.gz", "slate_4_10_work.tar-1.gz",
		),
		`Moodle
[{1 Jane Doe }] bot.py
[{2 Rick Roe }] src/bot.py
[{3 Participant }] my_bot.py
- Jane Doe_1_assignsubmission_onlinetext`: listed(
			"course/Jane Doe_1_assignsubmission_file/bot.py", "course/Jane Doe_1_assignsubmission_onlinetext/onlinetext.html",
			"course/Rick Roe_2_assignsubmission_file_/src/bot.py", "course/Participant_3_assignsubmission_file_my_bot.py", "__MACOSX/course/._x",
		),
		`Blackboard
[{j_doe Jane Doe }] new.py (Oct 6 09:00)
[{j_roe  }] a_b.py (Oct 5 14:30)
- Lab_3_j_doe_attempt_2026-10-05-14-30-00_old.py`: listed(
			"Lab_3_j_doe_attempt_2026-10-05-14-30-00_old.py", "Lab_3_j_doe_attempt_2026-10-06-09-00-00_new.py",
			"Lab_3_j_doe_attempt_2026-10-06-09-00-00.txt=Name: Jane Doe (j_doe)\r\n", "Lab_3_j_roe_attempt_2026-10-05-14-30-00_a_b.py",
		),
		`Gradescope
[{007 Rick Roe rick@example.edu} {5 Jane Doe }] bot.py (Oct 5 14:30)
[{al@example.edu Al Poe al@example.edu}] x.zip`: listed(
			"assignment_1_export/submission_metadata.yml="+metadataSample, "assignment_1_export/submission_71/bot.py", "assignment_1_export/submission_72/x.zip",
		),
		`GitHub Classroom
[{j-doe  }] bot.py
[{j-roe  }] bot.py`: listed("tron-1-submissions/tron-1-j-doe/bot.py", "tron-1-submissions/tron-1-j-doe/.git/HEAD", "tron-1-submissions/tron-1-j-roe/bot.py"),
		`plain
[{al.poe  }] al.poe.py
[{jane  }] bot.py
[{rick  }] rick.tar.gz
- grades.csv`: listed("class/jane/bot.py", "class/rick.tar.gz", "class/al.poe.py", "class/grades.csv", "class/.DS_Store"),
		"plain\n[{jane  }] aid.py bot.py": listed("jane/bot.py", "jane/aid.py"),
	} {
		zipped, folder := filepath.Join(t.TempDir(), "export.zip"), t.TempDir()
		save(t, zipped, archivetest.Zip(t, exported))
		for name, content := range exported {
			save(t, filepath.Join(folder, name), content)
		}
		for _, path := range []string{zipped, folder} {
			if diff := cmp.Diff(want, describe(t, path)); diff != "" {
				t.Errorf("%s: %s", path, diff)
			}
		}
	}
}

func TestAnArchiveOfOneBotIsOneSubmission(t *testing.T) {
	path := filepath.Join(t.TempDir(), "jane.zip")
	save(t, path, archivetest.Zip(t, listed("bot.py", "aid.py")))
	if got := describe(t, path); got != "plain\n[{jane  }] aid.py bot.py" {
		t.Error(got)
	}
}

func save(t *testing.T, path, content string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}
