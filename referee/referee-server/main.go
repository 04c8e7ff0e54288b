// Referee-server is the referee with the contest server linked in. `referee serve` and `referee contest` start it.
package main

import (
	"os"

	"botmatch/referee/internal/cli"
	"botmatch/referee/internal/server"
)

func main() { os.Exit(cli.MainWith(server.Commands{}, os.Args[1:])) }
