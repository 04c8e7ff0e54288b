package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"botmatch/referee/typo"
)

// listFlag takes every word up to the next flag, as in `--bot submissions/*`.
// Read it with StringSlice.
type listFlag struct{ *cli.StringSliceFlag }

// arrange checks the command and its flags, and moves the flags in front of the
// other arguments, where alone urfave/cli looks for them.
func arrange(commands []*cli.Command, args []string) ([]string, error) {
	if len(args) == 0 || slices.Contains([]string{"-h", "-help", "--help", "-v", "-version", "--version"}, args[0]) {
		return args[:min(len(args), 1)], nil
	}
	if args[0] == "help" || args[0] == "h" {
		return arrange(commands, append(args[1:min(len(args), 2):min(len(args), 2)], "--help"))
	}
	var names []string
	for _, command := range commands {
		if names = append(names, command.Name); command.Name == args[0] {
			return arrangeFlags(command, args[1:])
		}
	}
	if strings.HasPrefix(args[0], "-") {
		return nil, fmt.Errorf("the command comes before %s, as in `referee run %[1]s ...`; see `referee --help`", args[0])
	}
	return nil, typo.Unknown("command", args[0], names)
}

func arrangeFlags(command *cli.Command, args []string) ([]string, error) {
	arranged, others := []string{command.Name}, []string{"--"}
	for len(args) > 0 {
		arg := args[0]
		if args = args[1:]; arg == "--" {
			others, args = append(others, args...), nil
			continue
		} else if !isFlag(arg) {
			others = append(others, arg)
			continue
		}
		typed, value, hasValue := strings.Cut(arg, "=")
		if name := strings.TrimLeft(typed, "-"); name == "h" || name == "help" {
			return []string{command.Name, "--help"}, nil
		}
		flag, err := findFlag(command, typed)
		if err != nil {
			// A one-letter flag may touch its value, as in -l200.
			if flag, _ = findFlag(command, arg[:2]); flag == nil {
				return nil, withQuotingHint(err, command, others[1:], arg)
			}
			typed, value, hasValue = arg[:2], arg[2:], true
		}
		if _, isSwitch := flag.(*cli.BoolFlag); isSwitch && !hasValue {
			value = "true"
		} else if !hasValue {
			if len(args) == 0 || strings.HasPrefix(args[0], "--") {
				return nil, fmt.Errorf("%s needs a value; see `referee %s --help`", typed, command.Name)
			}
			value, args = args[0], args[1:]
		}
		if err := checkValue(flag, value); err != nil {
			return nil, fmt.Errorf("%s: %q is not %w", typed, value, err)
		}
		// Always the first name, since urfave/cli refuses two spellings of one flag.
		prefix := "--" + flag.Names()[0] + "="
		arranged = append(arranged, prefix+value)
		for _, isList := flag.(listFlag); isList && len(args) > 0 && !isFlag(args[0]); args = args[1:] {
			arranged = append(arranged, prefix+args[0])
		}
	}
	return append(arranged, others...), nil
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func findFlag(command *cli.Command, typed string) (cli.Flag, error) {
	known := []string{"--help"}
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), strings.TrimPrefix(typed[1:], "-")) {
			return flag, nil
		}
		known = append(known, "--"+flag.Names()[0])
	}
	return nil, typo.Unknown("flag", typed, known)
}

// withQuotingHint allows for an unknown flag being meant for the bot that it follows.
func withQuotingHint(unknown error, command *cli.Command, before []string, arg string) error {
	if _, playsNothing := findFlag(command, "--timeout"); playsNothing != nil || len(before) == 0 {
		return unknown
	}
	return fmt.Errorf("%w\nIf that flag is the bot's own, put the whole command in quotes, as in \"%s %s ...\"", unknown, before[len(before)-1], arg)
}

// checkValue returns what the value should have been, in place of the flag package's "parse error".
func checkValue(flag cli.Flag, value string) error {
	var err error
	var wanted string
	switch flag.(type) {
	case *cli.BoolFlag:
		_, err = strconv.ParseBool(value)
		wanted = "true or false"
	case *cli.IntFlag:
		_, err = strconv.ParseInt(value, 10, 32)
		wanted = "a whole number"
	case *cli.Uint64Flag:
		_, err = strconv.ParseUint(value, 10, 64)
		wanted = "a whole number from 0 up"
	case *cli.Float64Flag:
		_, err = strconv.ParseFloat(value, 64)
		wanted = "a number"
	}
	switch {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("a number of a usable size")
	case err != nil:
		return errors.New(wanted)
	}
	return nil
}
