package web

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"botmatch/referee/internal/server/accounts"
	"botmatch/referee/internal/server/contest"
	"botmatch/referee/internal/server/store"
)

func TestUploadsAndChallengesHaveLimits(t *testing.T) {
	f := newFixture(t, "[limits]\nupload_mib = 1\nteam_mib = 2\nuploads_per_hour = 4\nchallenges_per_day = 1")
	ann, bob := f.person("ann"), f.person("bob")
	ann.upload("").is(400, "empty")
	ann.upload(strings.Repeat("x", 1<<20+1)).is(413, "1 MiB")
	ann.upload(strings.Repeat("x", 3<<20)).is(413, "1 MiB")
	ann.upload(strings.Repeat("x", 1<<20)).is(202)
	ann.enter()
	ann.upload(strings.Repeat("y", 1<<20)).is(413, "together")
	ann.upload("3").is(202)
	ann.upload("4").is(202)
	ann.upload("5").is(429, "4 times an hour")
	ann.send(fileForm("/submit", "", "", "language", "python", "code", "my precious code")).is(429, "my precious code")

	cut := fileForm("/api/v1/submissions", "bot.py", strings.Repeat("x", 1000))
	cut.Body = io.NopCloser(io.LimitReader(cut.Body, 500))
	bob.send(cut).is(400, "cut short")
	bob.send(fileForm("/api/v1/submissions", `..\..\my "bot".py`, "x")).is(202, `"filename":"my__bot_.py"`)
	bob.enter()
	ann.post("/challenges", "opponent", fmt.Sprint(ann.Team)).is(400)
	ann.post("/challenges", "opponent", fmt.Sprint(bob.Team)).is(303)
	ann.post("/challenges", "opponent", fmt.Sprint(bob.Team)).is(429)
}

// lateBody lets the deadline pass while it is being read.
type lateBody struct {
	io.ReadCloser
	first func()
}

func (b *lateBody) Read(p []byte) (int, error) {
	if b.first != nil {
		b.first()
		b.first = nil
	}
	return b.ReadCloser.Read(p)
}

func TestWhatIsSentInTimeCounts(t *testing.T) {
	f := newFixture(t, "")
	ann, bob, organiser := f.person("ann"), f.person("bob"), f.person(accounts.OrganiserLogin)
	older := fmt.Sprintf("/submissions/%d/activate", ann.enter())
	phase := func(want contest.Phase) {
		t.Helper()
		if got := must(f.contest.Phase()); got != want {
			t.Errorf("the phase is %d, want %d", got, want)
		}
	}
	slow := fileForm("/api/v1/submissions", "bot.py", "x")
	slow.Body = &lateBody{slow.Body, func() {
		f.configure("deadline = " + time.Now().Format(time.RFC3339Nano))
		phase(contest.Closing)
	}}
	ann.send(slow).is(202)
	phase(contest.Closed)
	ann.upload("y").is(403, "closed")
	ann.post(older).is(403, "closed")

	inAnHour := time.Now().Add(time.Hour).In(time.FixedZone("", -5*3600)).Format("2006-01-02T15:04")
	organiser.post(fmt.Sprint("/admin/teams/", ann.Team), "do", "extend", "until", inAnHour, "offset", "300").is(303)
	phase(contest.Running)
	ann.upload("y").is(202)
	bob.upload("y").is(403)
}

func TestADisabledVersionStaysOut(t *testing.T) {
	f := newFixture(t, "")
	ann, organiser := f.person("ann"), f.person(accounts.OrganiserLogin)
	first := ann.enter()
	ann.Login = "changed"
	second := ann.enter()
	active := func(want int64) {
		t.Helper()
		if got := must(f.contest.Store.Team(ann.Team)).Active; got != want {
			t.Errorf("submission %d is active, want %d", got, want)
		}
	}
	active(second)
	ann.post(fmt.Sprintf("/submissions/%d/activate", first)).is(303)
	active(first)
	copied := ann.enter()
	active(copied)
	ann.get(fmt.Sprint("/api/v1/submissions/", copied)).is(200, fmt.Sprint(`"version":`, second))

	organiser.post(fmt.Sprint("/admin/submissions/", second), "do", "disable").is(303)
	active(first)
	ann.post(fmt.Sprintf("/submissions/%d/activate", copied)).is(403)
	ann.enter()
	active(first)
}

func TestMatchesAreFilteredAndPaged(t *testing.T) {
	f := newFixture(t, "")
	ann := f.person("ann")
	for _, m := range []store.Match{
		{Map: "a", Seats: []store.Seat{{Team: 1, Version: 10, Result: store.Won}, {Team: 2, Version: 20, Result: store.Lost, Place: 1, Fault: "exit"}}},
		{Map: "b", Seats: []store.Seat{{Team: 2, Version: 20, Result: store.Drew, Late: 1}, {Team: 1, Version: 11, Result: store.Drew}}},
		{Map: "a", Seats: []store.Seat{{Team: 3, Version: 30, Result: store.Won}, {Team: 1, Version: 11, Result: store.Lost, Place: 1}}},
	} {
		f.write(func(tx store.Tx) error {
			_, err := tx.AddStart(store.Start{Kind: store.LadderMatch, Round: 1, Matches: []store.Match{m}})
			return err
		})
	}
	for query, want := range map[string][]int64{
		"": {3, 2, 1}, "team=2": {2, 1}, "opponent=3": {3}, "team=1&opponent=2": {2, 1}, "version=11": {3, 2}, "map=a": {3, 1},
		"team=1&result=lost": {3}, "result=drew": {2}, "fault=any": {2, 1}, "fault=exit": {1}, "fault=late": {2}, "team=1&fault=any": nil,
		"limit=2": {3, 2}, "limit=2&before=2": {1},
	} {
		if got := ann.matchIDs("?" + query); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", query, got, want)
		}
	}
	ann.get("/api/v1/matches?limit=2").is(200, `"next":"/api/v1/matches?before=2`)
	ann.get("/api/v1/matches?limit=3").is(200).lacks("next")
	ann.get("/api/v1/matches?team=x").is(400, "whole number")
	if got := must(f.contest.Store.Meetings(1, 2)); len(got) != 1 || got[0].Draws != 1 || got[0].Losses != 1 || got[0].Wins != 0 {
		t.Errorf("team 2 has met %+v", got)
	}
}

func TestOldReplaysMakeRoom(t *testing.T) {
	f := newFixture(t, "[limits]\nreplays_mib = 1")
	for _, kind := range append([]store.Kind{store.FinalMatch}, slices.Repeat([]store.Kind{store.LadderMatch}, 5)...) {
		m := store.Match{Seats: []store.Seat{{Team: 1}, {Team: 2}}, Replay: bytes.Repeat([]byte(rand.Text()), 400<<10/26)}
		f.write(func(tx store.Tx) error {
			_, err := f.contest.AddStart(tx, store.Start{Kind: kind, Matches: []store.Match{m}})
			return err
		})
	}
	for i, kept := range []bool{true, false, false, false, true, true} {
		if got := must(f.contest.Store.Replay(int64(i+1))) != nil; got != kept {
			t.Errorf("the replay of match %d is kept: %t", i+1, got)
		}
	}
	f.stranger().get("/matches/2").is(410, "still counts")
}

func TestMatchesUnderOtherSettingsDoNotCountTogether(t *testing.T) {
	f := newFixture(t, "")
	ann, bob := f.person("ann"), f.person("bob")
	ann.enter()
	bob.enter()
	f.play(store.LadderMatch, ann, bob)
	const played = `"losses":1`
	f.configure(`title = "Only a name"`)
	ann.get("/api/v1/standings").is(200, played)
	f.configure(`timeout = "1s"`)
	ann.get("/api/v1/standings").is(200).lacks(played)
	f.configure("")
	ann.get("/api/v1/standings").is(200, played)
	f.person(accounts.OrganiserLogin).post("/admin/ladder", "do", "again").is(303)
	ann.get("/api/v1/standings").is(200).lacks(played)
	ann.get("/matches/1").is(200)
}

func TestTheOrganisersDownloads(t *testing.T) {
	f := newFixture(t, "")
	ann, organiser := f.person("ann"), f.person(accounts.OrganiserLogin)
	ann.enter()
	ann.post("/team/name", "name", "=1+1").is(303)
	organiser.send(fileForm("/admin/roster", "r.csv", "Class list\r\nName;Student ID\r\n\"Roe, Bo\";../7\r\n")).is(200, "id,name,link\n../7,\"Roe, Bo\",http://example.com/welcome/")
	organiser.get("/admin/marks.csv").is(200, "ann,Real ann,'=1+1,provisional,1,", ",no bot,")
	packed := organiser.get("/admin/bots.zip").is(200).Body.Bytes()
	if got := must(fs.ReadFile(must(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))), "ann/ann.sh")); string(got) != telltale("ann") {
		t.Errorf("her bot is %q", got)
	}
	organiser.get("/admin/audit").is(200, "imported a roster of 1", "downloaded bots.zip")
}
