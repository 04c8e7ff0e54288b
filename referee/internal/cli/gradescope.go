package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/event/grade"
	"botmatch/referee/internal/event/grade/gradescope"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/show/feedback"
	"botmatch/referee/internal/text/escape"
)

func writeAutograder(c *cli.Context, options grade.Options) error {
	path := c.String("autograder")
	if !strings.EqualFold(filepath.Ext(path), ".zip") {
		return usageError(c, "--autograder names the zip to write, and %s does not end in .zip", path)
	}
	course, err := suite.LoadCourse(options.Suite, suite.Options{Flags: options.Flags, Grading: true})
	if err != nil {
		return err
	}
	autograder := gradescope.Autograder{Course: course, Binaries: c.String("binaries")}
	for _, name := range slices.Sorted(maps.Keys(options.Flags)) {
		for _, value := range options.Flags[name] {
			autograder.Flags = append(autograder.Flags, "--"+name+"="+value.Text)
		}
	}
	if options.OutOf > 0 {
		autograder.Flags = append(autograder.Flags, fmt.Sprint("--out-of=", options.OutOf))
	}
	if err := autograder.Write(c.Context, path); err != nil {
		return err
	}
	if course.Tournament != nil {
		fmt.Fprintln(os.Stderr, "The tournament is left out, since it needs the whole class: mark Gradescope's export for that.")
	}
	if course.Tournament = nil; options.OutOf == 0 {
		options.OutOf = course.Points()
	}
	_, err = fmt.Printf("wrote %s: upload it, and set the autograder's points to %v\n", escape.Line(path), options.OutOf)
	return err
}

// gradeInContainer writes no results after an error, which Gradescope shows as the autograder's failure and not as a 0.
func gradeInContainer(c *cli.Context, options grade.Options) (err error) {
	container := gradescope.Container(c.String("root"))
	if options.DaysLate, err = container.DaysLate(); err != nil {
		return err
	}
	work, err := os.MkdirTemp("/tmp", "referee-") // which any user can reach, wherever TMPDIR is
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	options.Export, options.Out, options.Alone = container.Submission(), work, true
	local := new(pool.Local)
	defer local.Close()
	noSandbox := errors.New("--no-sandbox is given")
	if given := options.Flags["sandbox"]; given == nil || given[0].Text == "true" {
		_, noSandbox = local.Sandbox(pool.Conditions{Limits: match.Limits{Sandbox: true}})
	}
	options.Flags.Set("sandbox", fmt.Sprint(noSandbox == nil))
	class, err := grade.Open(c.Context, options)
	if err != nil {
		return err
	}
	defer class.Close()
	local.Jobs = class.Course.Jobs()
	local.Hide(string(container))
	var p pool.Pool = local
	if noSandbox != nil && (os.Geteuid() == 0 || !c.Bool("no-sandbox")) {
		var reopen func()
		if p, reopen, err = container.Confine(local, work, class.Course); err != nil {
			return errors.Join(noSandbox, err)
		}
		defer reopen()
	}
	if err := class.Greet(c.Context, p, local); err != nil {
		return err
	}
	if held := class.Works[0].Held; held != nil && held.Key == "" {
		return errors.New(held.Cause + "; add it to the autograder's setup.sh")
	}
	if err := class.Play(c.Context, p, func(grade.Progress) {}); err != nil {
		return err
	}
	results, err := feedback.Gradescope(class)
	if err != nil {
		return err
	}
	return container.WriteResults(results)
}
