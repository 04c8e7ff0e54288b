// Referee runs game bots against each other. See `referee --help`.
package main

import (
	"os"

	"botmatch/referee/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
