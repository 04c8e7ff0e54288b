package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// served is a real server, with Ann, Bob and Cy on its roster.
type served struct {
	t        *testing.T
	dir, url string // its contest is dir/spring
	*running
	links  string
	tokens map[string]string
}

func newContest(t *testing.T, settings string) *served {
	if testing.Short() {
		t.Skip("it plays confined matches")
	}
	needs(t, "bwrap")
	s := &served{t: t, dir: t.TempDir(), tokens: map[string]string{}}
	s.shell(0, "referee contest new spring")
	s.configure(settings)
	saveFile(t, s.dir, "roster.csv", "Student ID,Name\nann,Ann Realname\nbob,Bob\ncy,Cy\n")
	s.links = s.shell(0, "referee contest roster spring roster.csv")
	for _, id := range []string{"ann", "bob", "cy"} {
		s.tokens[id] = strings.TrimSpace(s.shell(0, "referee contest token spring "+id))
	}
	return s
}

func (s *served) shell(status int, line string) string {
	s.t.Helper()
	return shellIn(s.t, s.dir, status, line)
}

func (s *served) configure(settings string) {
	saveFile(s.t, s.dir, "next.toml", "timeout = '20s'\nstart_timeout = '20s'\n"+settings)
	s.shell(0, "mv next.toml spring/contest.toml")
}

func (s *served) start(command string) *served {
	s.t.Helper()
	s.running = launch(s.t, s.dir, command+" --listen 127.0.0.1:0")
	eventually(s.t, "the server is ready", func() bool { return strings.Contains(contentOf(s.stdout), "\n") })
	s.url = regexp.MustCompile(`https?://\S+`).FindString(contentOf(s.stdout))
	server := s.running
	s.t.Cleanup(func() {
		if server.ProcessState == nil {
			server.stop(syscall.SIGTERM, 0)
		}
	})
	return s
}

func (s *served) serve() *served { return s.start("referee serve spring") }

// submit returns what the command prints on both streams.
func (s *served) submit(status int, who, bot string) string {
	s.t.Helper()
	return s.shell(status, fmt.Sprintf("REFEREE_TOKEN=%s referee submit %s --to %s 2>&1", s.tokens[who], bot, s.url))
}

func (s *served) request(who, method, path, kind, body string) (int, string) {
	s.t.Helper()
	r, _ := http.NewRequest(method, s.url+path, strings.NewReader(body))
	r.Header = http.Header{"Authorization": {"Bearer " + s.tokens[who]}, "Content-Type": {kind}}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(answer)
}

func (s *served) upload(who, content string) (int, string) {
	return s.request(who, http.MethodPost, "/api/v1/submissions", "multipart/form-data; boundary=cut",
		"--cut\r\nContent-Disposition: form-data; name=file; filename=bot.sh\r\n\r\n"+content+"\r\n--cut--\r\n")
}

type standing struct {
	Label                       string
	Team, Rank                  int
	Elo                         float64
	Wins, Draws, Losses, Faults int
	Provisional                 bool
}

type lists struct {
	State       string
	Standings   []standing
	Submissions []struct {
		Status string
		Marks  []struct{ Points, Max float64 }
	}
	Matches []struct {
		ID        int
		Kind, Map string
	}
}

// api asks as Ann.
func (s *served) api(path string) (l lists) {
	s.t.Helper()
	status, answer := s.request("ann", http.MethodGet, "/api/v1/"+path, "", "")
	if err := json.Unmarshal([]byte(answer), &l); err != nil || status != http.StatusOK {
		s.t.Fatalf("%s: status %d: %s", path, status, answer)
	}
	return l
}

func (s *served) statuses() (statuses []string) {
	for _, submission := range s.api("submissions").Submissions {
		statuses = append(statuses, submission.Status)
	}
	return statuses
}

func (s *served) played(kind string) (n int) {
	for _, m := range s.api("matches?limit=1000").Matches {
		if m.Kind == kind {
			n++
		}
	}
	return n
}

// awaitRest waits for a ladder of two whose ratings are settled.
func (s *served) awaitRest() lists {
	var last lists
	var since time.Time
	eventually(s.t, "the ladder rests", func() bool {
		if now := s.api("standings"); !cmp.Equal(now, last) {
			last, since = now, time.Now()
		}
		return len(last.Standings) == 2 && !last.Standings[0].Provisional && time.Since(since) > 2*time.Second
	})
	return last
}

// steadyBot plays Tron by always making one move.
func steadyBot(first, move string) string {
	return first + `
while read -r line; do case $line in
	HELLO) say="I AM steady";; "YOU ARE"*) say=OK;; TRON) say="MOVE ` + move + `";; "") printf '%s\n\n' "$say";;
esac; done
`
}

// eventually is patient, and asks seldom, since each question costs the server or the browser time.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(150 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting until " + what)
		}
	}
}

func mustHave(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}
