package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/google/renameio/v2"
	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/event/grade"
	"botmatch/referee/internal/event/grade/gradescope"
	"botmatch/referee/internal/show/feedback"
	"botmatch/referee/internal/show/report"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

func gradeCommand() *cli.Command {
	const onGradescope = "Gradescope:"
	shown := map[string]string{"seed": "fresh, and kept in --out", "sandbox": "on"}
	return &cli.Command{
		Name:      "grade",
		Usage:     "mark a class, from a course's export to its gradebook",
		UsageText: "referee grade [flags] SUITE EXPORT",
		Description: `EXPORT is what Canvas, Moodle, Blackboard, Gradescope or GitHub Classroom exported,
zipped or unpacked, or a folder with one entry a student. SUITE is a file, or the bundled
tron-course or tank-course. Run it again to play only what is left, new or changed.
The exit status is 1 if some work is left for you to settle in the overrides file.

Examples:
  referee grade tron-course submissions.zip --gradebook grades.csv --column "Project 3"
  referee grade suite.toml --autograder autograder.zip`,
		Flags: append(slices.Concat(settingFlags(allBut(), shown), coordinatorFlags()),
			&cli.StringFlag{Name: "out", Value: "marks", Usage: "write the marks, the feedback and the site in `DIR`"},
			&cli.StringFlag{Name: "gradebook", Usage: "the course's gradebook or grading worksheet, as a CSV `FILE`"},
			&cli.StringFlag{Name: "column", Usage: "the `TITLE` of the gradebook's column to fill in", DefaultText: "Grade, Mark or Score"},
			&cli.Float64Flag{Name: "out-of", Usage: "scale the marks so that the highest possible is `N`", DefaultText: "the suite's points"},
			&cli.BoolFlag{Name: "zero-missing", Usage: "give 0 to those with no submission, and do not leave their cells"},
			&cli.StringFlag{Name: "overrides", Usage: "the `FILE` of what you have settled", DefaultText: "overrides.toml in --out"},
			&cli.StringSliceFlag{Name: "starter", KeepSpace: true, Usage: "the `PATH` of code that students were given; may be repeated"},
			&cli.BoolFlag{Name: "dry-run", Usage: "stop once each bot is built and greeted"},
			&cli.StringFlag{Name: "autograder", Category: onGradescope, Usage: "write the zip to upload to Gradescope as `FILE`"},
			&cli.StringFlag{Name: "binaries", Category: onGradescope, Usage: "the `DIR` of a release for Linux on amd64, to go into that zip", DefaultText: "this referee's"},
			&cli.BoolFlag{Name: "gradescope", Category: onGradescope, Usage: "mark the one submission of a Gradescope container"},
			&cli.StringFlag{Name: "root", Category: onGradescope, Value: gradescope.UsualRoot, Usage: "the container's root `DIR`"},
		),
		Action: gradeClass,
	}
}

func gradeClass(c *cli.Context) error {
	if err := checkGradeFlags(c); err != nil {
		return err
	}
	options := grade.Options{
		Suite: c.Args().Get(0), Export: c.Args().Get(1), Out: c.String("out"), Flags: readSettings(c),
		Gradebook: c.String("gradebook"), Column: c.String("column"), Overrides: c.String("overrides"),
		Starters: c.StringSlice("starter"), OutOf: c.Float64("out-of"), ZeroMissing: c.Bool("zero-missing"),
	}
	if c.IsSet("autograder") {
		return writeAutograder(c, options)
	} else if c.Bool("gradescope") {
		return gradeInContainer(c, options)
	}
	class, err := grade.Open(c.Context, options)
	if err != nil {
		return err
	}
	fmt.Print(report.Found(class))
	return errors.Join(markClass(c, class), class.Close())
}

func checkGradeFlags(c *cli.Context) error {
	alone := c.IsSet("autograder") || c.Bool("gradescope")
	for _, flag := range []string{"out", "gradebook", "column", "zero-missing", "overrides", "starter", "dry-run", "cluster"} {
		if alone && c.IsSet(flag) {
			return usageError(c, "--%s is for a whole class, and Gradescope marks one submission", flag)
		}
	}
	for _, pair := range [][2]string{{"column", "gradebook"}, {"zero-missing", "gradebook"}, {"binaries", "autograder"}, {"root", "gradescope"}} {
		if c.IsSet(pair[0]) && !c.IsSet(pair[1]) {
			return usageError(c, "--%s needs --%s", pair[0], pair[1])
		}
	}
	for _, flag := range []string{"out", "gradebook", "overrides", "autograder"} {
		if c.IsSet(flag) && c.String(flag) == "" {
			return usageError(c, "--%s needs a name", flag)
		}
	}
	switch outOf := c.Float64("out-of"); {
	case c.IsSet("autograder") && c.Bool("gradescope"):
		return usageError(c, "--autograder writes the zip, and --gradescope is what that runs: give one")
	case alone && c.NArg() != 1:
		return usageError(c, "name just a suite, as in `referee grade tron-course --autograder autograder.zip`")
	case !alone && c.NArg() != 2:
		return usageError(c, "name a suite and one export, as in `referee grade tron-course submissions.zip`")
	case c.IsSet("out-of") && (!(outOf >= 0.01) || outOf > 1e6):
		return usageError(c, "--out-of must be a number above 0, and at most a million")
	}
	return nil
}

func markClass(c *cli.Context, class *grade.Class) error {
	v, err := openPool(c, class.Course.Jobs())
	if err != nil {
		return err
	}
	defer v.Close()
	fmt.Fprintln(os.Stderr, "\nbuilding and greeting", phrase.Count(len(class.Works), "bot"))
	if err := class.Greet(c.Context, v.Pool, v.local); err != nil {
		return err
	}
	fmt.Print(report.Greeted(class))
	if err := class.SuggestOverrides(); err != nil {
		return err
	}
	if c.Bool("dry-run") {
		fmt.Print(report.Likeness(class))
		return unsettled(class)
	}
	if err := playClass(c, class, v); err != nil {
		return err
	}
	if err := writeMarks(c, class); err != nil {
		return err
	}
	fmt.Print(report.Marked(class))
	fmt.Fprintln(os.Stderr, "wrote", escape.Line(class.Out))
	return unsettled(class)
}

func playClass(c *cli.Context, class *grade.Class, v *chosenPool) error {
	var last *grade.Progress
	err := class.Play(c.Context, v.Pool, func(now grade.Progress) {
		if last == nil {
			v.meter.Start(0, now.Left)
		}
		last = &now
		v.meter.SetTotal(now.Played + now.Left)
		v.meter.Set(now.Played, "")
	})
	if last != nil {
		v.meter.Stop()
		fmt.Fprintf(os.Stderr, "played %s, and %d more were stored\n", phrase.Count(last.Played, "match"), last.Stored)
	}
	if last != nil && err != nil {
		fmt.Fprintln(os.Stderr, "They are kept. To resume, run the same command again.")
	}
	return err
}

// writeMarks writes the marks first, since the rest takes longer. It leaves no gradebook of an earlier run.
func writeMarks(c *cli.Context, class *grade.Class) error {
	var marks bytes.Buffer
	if err := report.Marks(&marks, class); err != nil {
		return err
	}
	write := func(name string, content []byte) error { return renameio.WriteFile(class.Path(name), content, 0o666) }
	err := errors.Join(write(grade.MarksName, marks.Bytes()), write(grade.LikenessName, bytes.TrimLeft([]byte(report.Likeness(class)), "\n")))
	if class.Book != nil {
		err = errors.Join(err, write(grade.GradebookName, class.FilledGradebook()))
	} else if failed := os.Remove(class.Path(grade.GradebookName)); !errors.Is(failed, fs.ErrNotExist) {
		err = errors.Join(err, failed)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "writing the feedback and the site")
	if err := feedback.Write(c.Context, class); err != nil {
		return err
	}
	return feedback.Site(c.Context, class, warn)
}

// unsettled gives status 1 for what the teacher has to settle, and 2 for what this machine lacks.
func unsettled(class *grade.Class) error {
	students := class.Unsettled()
	err := fmt.Errorf("%s cannot be marked yet, as listed above", phrase.Count(len(students), "student"))
	switch {
	case students == nil:
		return nil
	case slices.ContainsFunc(students, func(s *grade.Student) bool { return s.Work.Held.Key == "" }):
		return err
	}
	return unmet(err)
}
