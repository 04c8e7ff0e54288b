package cli

import "github.com/urfave/cli/v2"

func submitCommand() *cli.Command {
	return &cli.Command{Name: "submit"}
}
