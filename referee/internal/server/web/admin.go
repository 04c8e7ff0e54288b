package web

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
)

var errNoAction = refusal.Invalid.Errorf("That form asks for nothing that is known here. Use one of the page's buttons.")

func (v *visit) adminPage() error {
	db := v.contest.Store
	queue, err1 := db.Queue(50)
	queued, err2 := db.QueueLength()
	challenges, err3 := db.WaitingChallenges(50)
	announcements, err4 := db.Announcements()
	teams, err5 := db.Teams()
	replays, err6 := db.ReplayBytes()
	if err := cmp.Or(err1, err2, err3, err4, err5, err6); err != nil {
		return err
	}
	names := map[int64]string{}
	for _, team := range teams {
		names[team.ID] = team.Name
	}
	references := slices.DeleteFunc(teams, func(t store.Team) bool { return !t.Reference })
	return v.render("admin", "Organise", map[string]any{
		"Judge": v.options.Status(), "Queue": queue, "Queued": queued, "Challenges": challenges, "Announcements": announcements,
		"Names": names, "References": references, "IsEmpty": len(names) == len(references), "Replays": replays,
	})
}

func (v *visit) controlLadder() error {
	action := v.Form.Get("do")
	if action == "again" {
		return v.done(v.contest.PlayAgain(v.Person.Login), "/admin")
	}
	return v.done(v.audited(func(tx store.Tx) (string, error) {
		switch action {
		case "pause", "resume":
			return action + "d play", tx.ChangeState(func(s *store.State) { s.Paused = action == "pause" })
		case "freeze":
			return "froze the standings", contest.Show(tx, store.Frozen)
		case "hide":
			return "hid the standings", contest.Show(tx, store.Hidden)
		case "show":
			return "showed the standings", contest.Show(tx, store.Live)
		case "final":
			return "had the final played again", contest.CallOffFinal(tx)
		}
		return "", errNoAction
	}), "/admin")
}

func (v *visit) announce() error {
	text := strings.TrimSpace(strings.ReplaceAll(v.Form.Get("text"), "\r\n", "\n"))
	if text == "" {
		return refusal.Invalid.Errorf("The announcement is empty. Type it first.")
	}
	return v.done(v.audited(func(tx store.Tx) (string, error) { return "made an announcement", tx.Announce(text) }), "/admin")
}

func (v *visit) retract() error {
	return v.done(v.audited(func(tx store.Tx) (string, error) { return "removed an announcement", tx.Retract(v.id()) }), "/admin")
}

func (v *visit) addReference() error {
	upload, err := v.readParts()
	if err != nil {
		return err
	}
	command := strings.TrimSpace(v.Form.Get("command"))
	if (command == "") == (upload.Content == nil) {
		return refusal.Invalid.Errorf("A reference is either a bundled bot or a file. Give one of the two.")
	}
	_, err = v.contest.AddReference(v.Person.Login, v.Form.Get("name"), command, upload)
	return v.done(err, "/admin")
}

func (v *visit) auditPage() error {
	page, err := v.page(100)
	if err != nil {
		return err
	}
	log, err := v.contest.Store.AuditLog(page)
	if err != nil {
		return err
	}
	log, next := paged(v, log, page, func(n store.Note) int64 { return n.ID })
	return v.render("audit", "Audit log", map[string]any{"Log": log, "Next": next})
}

func (v *visit) noteDownload(name string) error {
	v.saveAs(name)
	err := v.audited(func(store.Tx) (string, error) { return "downloaded " + name, nil })
	if err != nil {
		v.w.Header().Del("Content-Disposition")
	}
	return err
}

func (v *visit) marksFile() error {
	var marks bytes.Buffer
	if err := v.contest.WriteMarks(&marks); err != nil {
		return err
	}
	if err := v.noteDownload("marks.csv"); err != nil {
		return err
	}
	return v.send("text/csv; charset=utf-8", marks.Bytes())
}

func (v *visit) botsFile() error   { return v.sendFolder("bots.zip", v.contest.ExportBots) }
func (v *visit) exportFile() error { return v.sendFolder("export.zip", v.contest.Export) }

// sendFolder sends as a zip what fill writes.
func (v *visit) sendFolder(name string, fill func(ctx context.Context, dir string) error) error {
	dir, err := os.MkdirTemp(v.contest.TempDir(), "export-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := fill(v.r.Context(), dir); err != nil {
		return err
	}
	if err := v.noteDownload(name); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "application/zip")
	return zipFolder(v.w, dir)
}

func zipFolder(w io.Writer, dir string) error {
	archive := zip.NewWriter(w)
	if err := archive.AddFS(os.DirFS(dir)); err != nil {
		return err // with no directory at its end, so that nobody takes it for whole
	}
	return archive.Close()
}
