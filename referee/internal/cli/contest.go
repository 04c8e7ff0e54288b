package cli

import "github.com/urfave/cli/v2"

func contestCommand() *cli.Command {
	return &cli.Command{Name: "contest"}
}
