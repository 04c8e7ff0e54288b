package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/server/client"
	"botmatch/referee/internal/server/config"
	"botmatch/referee/internal/text/escape"
	"botmatch/referee/internal/text/phrase"
)

func submitCommand() *cli.Command {
	return &cli.Command{
		Name:      "submit",
		Usage:     "send a bot to a contest, and wait until it plays",
		UsageText: "referee submit [flags] BOT",
		Description: `BOT is a file, a folder or an archive. REFEREE_TOKEN holds a token from your Account page.
The exit status is 0 once the bot is active, and 1 if it fails to build or has a fault in its trial.

Example:
  referee submit mybot --to https://contest.example.edu`,
		Flags:  []cli.Flag{&cli.StringFlag{Name: "to", Usage: "the `URL` of the contest, or $REFEREE_URL"}, jsonFlag()},
		Action: submit,
	}
}

func submit(c *cli.Context) error {
	site, err := config.SiteURL(cmp.Or(c.String("to"), os.Getenv("REFEREE_URL")))
	contest := client.Client{Site: site, Token: strings.TrimSpace(os.Getenv("REFEREE_TOKEN"))}
	switch {
	case err != nil:
		return fmt.Errorf("--to: %w", err)
	case c.NArg() != 1:
		return usageError(c, "name one bot: a file, a folder or an archive")
	case site == "":
		return usageError(c, "give the contest's address, as --to URL")
	case contest.Token == "":
		return fmt.Errorf("set REFEREE_TOKEN to a token; make one at %s/account", site)
	}
	bot, err := client.Pack(c.Args().First())
	if err != nil {
		return err
	}
	s, err := contest.Submit(c.Context, bot)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "sent version %d: %s/submissions/%d\n", s.Number, site, s.ID)
	if s, err = contest.Await(c.Context, s, func(news string) { fmt.Fprintln(os.Stderr, escape.Line(news)) }); err != nil {
		return err
	}
	if c.Bool("json") {
		err = escape.JSON(os.Stdout, s.Raw)
	} else {
		_, err = fmt.Print(escape.Text(outcome(s, site)))
	}
	if err == nil && (s.Status == "failed" || s.Disabled) {
		return errUnmet
	}
	return err
}

func outcome(s *client.Submission, site string) string {
	text := fmt.Sprintf("version %d is %s\n", s.Number, s.Status)
	switch {
	case s.Status == "failed":
		text = fmt.Sprintf("version %d failed, and changes nothing on the ladder:\n%s\n", s.Number, phrase.Indent("  ", s.Message))
	case s.Disabled:
		text = fmt.Sprintf("version %d is a copy of one that the organiser has disabled\n", s.Number)
	case s.Status == "inactive":
		text = fmt.Sprintf("version %d passed, but your team has made another one active since\n", s.Number)
	}
	if s.Trial != 0 {
		text += fmt.Sprintf("its trial match: %s/matches/%d\n", site, s.Trial)
	}
	return text
}
