package proc

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// launchOrder is what a keeper needs to start a bot.
type launchOrder struct {
	Command
	Cores []int
	Stack uint64 // bytes
}

var errNUL = errors.New("its command holds a NUL byte")

// encode joins the order's strings with NULs, the one byte that exec allows in none of them.
func (o launchOrder) encode() ([]byte, error) {
	var cores []byte
	for _, core := range o.Cores {
		cores = append(strconv.AppendInt(cores, int64(core), 10), ' ')
	}
	fields := slices.Concat([]string{o.Path, o.Dir, string(cores), strconv.FormatUint(o.Stack, 10), strconv.Itoa(len(o.Args))}, o.Args, o.Env)
	body := strings.Join(fields, "\x00")
	if strings.Count(body, "\x00") >= len(fields) {
		return nil, errNUL
	}
	return []byte(body), nil
}

func decodeOrder(body []byte) (o launchOrder) {
	fields := strings.Split(string(body), "\x00")
	o.Path, o.Dir = fields[0], fields[1]
	for word := range strings.FieldsSeq(fields[2]) {
		core, _ := strconv.Atoi(word)
		o.Cores = append(o.Cores, core)
	}
	o.Stack, _ = strconv.ParseUint(fields[3], 10, 64)
	args, _ := strconv.Atoi(fields[4])
	o.Args, o.Env = fields[5:5+args], fields[5+args:]
	return o
}
