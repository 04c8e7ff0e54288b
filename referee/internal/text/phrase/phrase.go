// Package phrase writes counts, times and sizes as a sentence needs them, so that
// every message spells them alike.
package phrase

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Count gives a number with a noun whose plural is regular: "1 match", "2 matches".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Span writes a time limit for people: "300 ms", "2 s".
func Span(d time.Duration) string {
	if d < time.Second {
		return strconv.FormatFloat(float64(d.Microseconds())/1000, 'f', -1, 64) + " ms"
	}
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " s"
}

// Size writes a number of bytes for people: "256 MiB", "1.5 GiB".
func Size(bytes int64) string {
	value, unit := float64(bytes)/(1<<10), "KiB"
	for _, larger := range []string{"MiB", "GiB"} {
		if value >= 1<<10 {
			value, unit = value/(1<<10), larger
		}
	}
	return strings.TrimSuffix(strconv.FormatFloat(value, 'f', 1, 64), ".0") + " " + unit
}

// Indent puts a prefix before each line of s.
func Indent(prefix, s string) string {
	return prefix + strings.ReplaceAll(s, "\n", "\n"+prefix)
}

// Roughly writes an estimated number of seconds as roughly as it deserves.
func Roughly(seconds float64) string {
	switch {
	case seconds < 90:
		return fmt.Sprintf("%.0f s", max(1, seconds))
	case seconds < 90*60:
		return fmt.Sprintf("%.0f min", seconds/60)
	case seconds < 48*3600:
		return fmt.Sprintf("%.1f hours", seconds/3600)
	}
	return fmt.Sprintf("%.1f days", seconds/(24*3600))
}

// Score writes a score with at most three decimals.
func Score(score float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(score, 'f', 3, 64), "0"), ".")
}
