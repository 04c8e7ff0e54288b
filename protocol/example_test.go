package protocol_test

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"botmatch/protocol"
)

// A real bot calls protocol.Serve, which reads stdin.
func ExampleServeOn() {
	referee := strings.NewReader("HELLO\n\nYOU ARE A\n\nTANK\nTURN 1\n\n")
	err := protocol.ServeOn(referee, os.Stdout, "charger", func(protocol.Request) (string, error) {
		return "FORWARD", nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// I AM charger
	//
	// OK
	//
	// MOVE FORWARD
}

// A bot's output comes in pieces of any size. Here the empty line is late.
func ExampleScanner() {
	var scanner protocol.Scanner
	for _, piece := range []string{"MOVE ", "UP\r\n", "\r\n"} {
		scanner.Feed([]byte(piece))
		answer, framing := scanner.Next()
		if framing == protocol.Unfinished {
			fmt.Println("waiting")
		} else if move, ok := protocol.CutWords(answer, "MOVE"); ok && framing == protocol.Complete {
			fmt.Printf("the move is %s\n", move)
		}
	}
	// Output:
	// waiting
	// waiting
	// the move is UP
}

// The lines of a request are the game's own. This bot plays the first open column of Connect Four.
func ExampleRequest() {
	decide := func(request protocol.Request) (string, error) {
		top := request.Lines[slices.Index(request.Lines, "BOARD")+1]
		return strconv.Itoa(strings.Index(top, "O") + 1), nil
	}
	referee := strings.NewReader(`CONNECT4
TURN 7
BOARD
YOOOOOO
ROOOOOO
YOOOOOO
ROOOOOO
YOOOOOO
ROOOOOO

`)
	if err := protocol.ServeOn(referee, os.Stdout, "leftmost", decide); err != nil {
		log.Fatal(err)
	}
	// Output: MOVE 2
}
