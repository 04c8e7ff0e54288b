package harness

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed warm.py
var warmPython string

// JavaAgent is the C source of the library that [WarmJava] takes.
//
//go:embed jvm/warm.c
var JavaAgent string

// preloadable are the libraries whose import changes nothing outside them, and depends on nothing that differs from match to match.
const preloadable = "__future__ abc argparse array bisect collections collections.abc copy dataclasses datetime decimal enum fractions functools " +
	"heapq itertools json math numpy operator pathlib queue random re statistics string threading time traceback typing"

// WarmPython returns the arguments of a Python that starts a script many times, with those of its imports loaded that can be.
func WarmPython(confined bool, imports, script []string) []string {
	libraries := slices.DeleteFunc(strings.Fields(preloadable), func(name string) bool {
		top, _, _ := strings.Cut(name, ".")
		return !slices.Contains(imports, top)
	})
	return slices.Concat([]string{"-c", warmPython, confinement(confined), strings.Join(libraries, " ")}, script)
}

// WarmJava returns the arguments of a JVM that starts a program many times, from those that start it once.
func WarmJava(confined bool, agent, program string, args []string) []string {
	return append([]string{"-agentpath:" + agent + "=" + confinement(confined) + "," + program, "-XX:-UsePerfData"}, args...)
}

func confinement(confined bool) string {
	if confined {
		return "confined"
	}
	return "free"
}
