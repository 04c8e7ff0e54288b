package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/event/grade/export"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/show/report"
)

func testCommand() *cli.Command {
	return &cli.Command{
		Name:      "test",
		Usage:     "play scripted regression matches",
		UsageText: "referee test [flags] SUITE...",
		Description: `A suite is a TOML file, a folder of them, or the bundled tron-course or tank-course:

  [[case]]
  name = "beats wallbot"
  bots = ["./mybot", "wallbot"]
  maps = ["joust", "divider"]
  matches = 20
  expect = { min_win_rate = 0.9, max_move_ms = 250 }

Each flag for matches and limits can be a key, with _ for -; given here, it wins
over the key. The other expectations are
max_loss_rate, min_mean_score, max_late, max_illegal, fault and golden.
The exit status is 1 if a case fails.

Examples:
  referee test suite.toml --junit report.xml
  referee test tron-course --bot submissions/* --csv marks.csv`,
		Flags: append(
			slices.Concat(settingFlags(allBut(), map[string]string{"seed": "1, but fresh with --bot", "sandbox": "on with --bot"}), coordinatorFlags()), jsonFlag(),
			&cli.StringFlag{Name: "run", Usage: "play only the cases whose names match `REGEXP`"},
			&cli.BoolFlag{Name: "update", Usage: "write the golden files"},
			listFlag{&cli.StringSliceFlag{Name: "bot", KeepSpace: true, Usage: "put each `BOT` that follows in the first place in turn; an archive stands for its submissions"}},
			&cli.StringFlag{Name: "csv", Usage: "write a row for each bot to `FILE`"},
			&cli.StringFlag{Name: "junit", Usage: "write JUnit XML to `FILE`"},
			&cli.StringFlag{Name: "records", Usage: "store each case's matches in `DIR`, for referee replay"},
		),
		Action: test,
	}
}

func test(c *cli.Context) error {
	session, err := newSuiteSession(c)
	if err != nil {
		return err
	}
	v, err := openPool(c, slices.MinFunc(session.Cases, func(a, b *suite.Case) int { return a.Plan.Jobs - b.Plan.Jobs }).Plan.Jobs)
	if err != nil {
		return err
	}
	defer v.Close()
	session.Pool = v.Pool
	for _, flag := range []string{"csv", "junit"} {
		if !c.IsSet(flag) {
			continue
		}
		if err := checkReportFile(c.String(flag)); err != nil {
			return fmt.Errorf("--%s: %w", flag, err)
		}
	}
	if err := session.Prepare(c.Context); err != nil {
		return err
	}
	asJSON := c.Bool("json") || !c.IsSet("json") && slices.ContainsFunc(session.Cases, func(one *suite.Case) bool { return one.JSON })
	people := os.Stdout
	if asJSON {
		people = os.Stderr
	}
	results := report.NewSuite(session, os.Getenv("GITHUB_ACTIONS") == "true")
	err = session.Play(c.Context, func(o *suite.Outcome) error {
		_, err := io.WriteString(people, results.Add(o))
		return err
	})
	if err != nil {
		return err
	}
	err = errors.Join(writeReportFile(c.String("csv"), os.O_TRUNC, results.CSV), writeReportFile(c.String("junit"), os.O_TRUNC, results.JUnit))
	if warning := writeReportFile(os.Getenv("GITHUB_STEP_SUMMARY"), os.O_APPEND, results.StepSummary); warning != nil {
		fmt.Fprintln(os.Stderr, "referee: no step summary:", warning)
	}
	_, writeErr := io.WriteString(people, results.Summary())
	if asJSON {
		writeErr = results.JSON(os.Stdout)
	}
	if err = errors.Join(err, writeErr, session.LeftOut); err == nil && !results.Passed() {
		return errUnmet
	}
	return err
}

func newSuiteSession(c *cli.Context) (*suite.Session, error) {
	names := c.Args().Slice()
	session := &suite.Session{Update: c.Bool("update"), Records: c.String("records"), Progress: os.Stderr}
	session.Command = commandLine()
	// A suite that comes after --bot has been taken for one more bot.
	for _, word := range c.StringSlice("bot") {
		if c.NArg() == 0 && session.Graded != nil && suite.IsNamedBy(word) {
			names = append(names, word)
		} else {
			session.Graded = append(session.Graded, word)
		}
	}
	if len(names) == 0 {
		return nil, usageError(c, "name a suite, as in `referee test suite.toml`")
	}
	var err error
	session.Cases, err = suite.Load(names, suite.Options{Flags: readSettings(c), Grading: session.Graded != nil})
	if err == nil {
		session.Cases, err = suite.Select(session.Cases, c.String("run"))
	}
	if err == nil {
		session.Graded, err = export.Bots(c.Context, session.Graded, warn)
	}
	return session, err
}

// checkReportFile finds out before any play whether a file can be written, and leaves it as it was.
func checkReportFile(path string) error {
	if suite.IsNamedBy(path) { // as after --csv suites/*.toml
		return fmt.Errorf("%s is a suite's name, and would be overwritten: put the report's name after the flag", path)
	}
	info, missing := os.Stat(path)
	if missing == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return nil // opening it would end its reader
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	_, missing = os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if missing != nil {
		defer os.Remove(path)
	}
	return file.Close()
}

// writeReportFile does nothing without a path.
func writeReportFile(path string, mode int, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
