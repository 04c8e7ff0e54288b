package proc

import (
	"reflect"
	"testing"
)

func TestOrderKeepsEveryByte(t *testing.T) {
	sent := launchOrder{Command{Path: "/bots/Jos\xe9", Args: []string{"bot", "", "two\nlines"}, Env: []string{"NAME=\xff"}}, []int{3, 130}, 1 << 28}
	body, err := sent.encode()
	if err != nil {
		t.Fatal(err)
	}
	if got := decodeOrder(body); !reflect.DeepEqual(got, sent) {
		t.Errorf("got %#v, want %#v", got, sent)
	}
	sent.Args[1] = "a\x00b"
	if _, err := sent.encode(); err == nil {
		t.Error("an argument with a NUL was accepted")
	}
}
