package protocol_test

import (
	"log"
	"os"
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
