package cli

import "github.com/urfave/cli/v2"

func gradeCommand() *cli.Command {
	return &cli.Command{Name: "grade"}
}
