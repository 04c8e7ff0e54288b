package cluster

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
)

// maxTools keeps the terms within the 4 KiB that a stream's description may have.
const maxTools = 200

// installedTools names the well-known interpreters and compilers on PATH.
func installedTools() (tools []string) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // PATH may name folders that are not there
		for _, e := range entries {
			if name := e.Name(); source.IsTool(name) && !slices.Contains(tools, name) && source.Executable(filepath.Join(dir, name)) {
				tools = append(tools, name)
			}
		}
	}
	return tools[:min(len(tools), maxTools)]
}

// missingTools returns those that are not on PATH.
func missingTools(tools []string) []string {
	return slices.DeleteFunc(tools, func(tool string) bool {
		_, err := exec.LookPath(tool)
		return err == nil
	})
}

var programName = regexp.MustCompile(`[\w.+-]+`)

// lostForWantOf reports a bot whose launcher, such as env or a shell script, could not find one of these tools.
// Only the coordinator's tools may be given, or a bot that runs nowhere would make every worker decline.
func lostForWantOf(tools []string, m *record.Match) error {
	const notFound = "exited with status 127"
	for _, line := range m.Stderr {
		p := m.Players[line.Seat]
		if p.Fault == nil || p.Fault.Kind != match.FaultExit || !strings.Contains(p.Fault.Detail, notFound) {
			continue
		}
		for _, name := range programName.FindAllString(line.Text, -1) {
			if slices.Contains(tools, name) {
				return fmt.Errorf("it cannot run %s: %s is needed, but is not installed or not on PATH", p.Label, name)
			}
		}
	}
	return nil
}
