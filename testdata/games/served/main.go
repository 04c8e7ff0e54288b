// Served makes a program of the bundled game that its argument names.
package main

import (
	"log"
	"os"

	"botmatch/referee/game"
	"botmatch/referee/game/all"
)

func main() {
	g, err := all.Find(os.Args[1])
	if err == nil {
		err = game.Serve(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
