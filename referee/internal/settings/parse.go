package settings

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	longestTime = 1000 * time.Hour

	// longestBareTime is the most seconds that need no unit. More were probably meant as milliseconds.
	longestBareTime = 30
)

// ParseDuration reads "300ms", "2s", or a bare number of seconds up to 30.
func ParseDuration(value string) (time.Duration, error) {
	spelled := strings.ReplaceAll(value, " ", "")
	bare, notBare := strconv.ParseFloat(spelled, 64)
	if notBare == nil {
		spelled += "s"
	}
	d, err := time.ParseDuration(spelled)
	switch {
	case err != nil || d < 0 || d > longestTime:
		return 0, fmt.Errorf("%q is not a time such as 300ms, 2s or 0.5", value)
	case notBare == nil && bare > longestBareTime:
		return 0, fmt.Errorf("a number above %d needs its unit: write %vms for milliseconds, or %[2]vs for seconds", longestBareTime, strings.TrimSuffix(spelled, "s"))
	}
	return d, nil
}

func parseWhole(value string, least uint64, bits int) (uint64, error) {
	n, err := strconv.ParseUint(strings.TrimPrefix(value, "+"), 10, bits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%q is not a number of a usable size", value)
	case err != nil:
		return 0, fmt.Errorf("%q is not a whole number from %d up", value, least)
	case n < least:
		return 0, fmt.Errorf("must be at least %d, not %d", least, n)
	}
	return n, nil
}

func spellSize(size int64) string {
	if size > 0 && size%(1<<20) == 0 {
		return strconv.FormatInt(size>>20, 10) + "M"
	}
	return strconv.FormatInt(size, 10)
}

// parseSize reads "256M", "1.5GiB" or a number of bytes. Units are powers of 1024.
func parseSize(value string) (int64, error) {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(value), "B"), "I")
	unit := 1.0
	if i := strings.IndexAny(number, "KMGT"); i >= 0 && i == len(number)-1 {
		number, unit = number[:i], math.Pow(1024, float64(1+strings.IndexByte("KMGT", number[i])))
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	switch size := n * unit; {
	case err != nil || !(size >= 0 && size < 1<<60):
		return 0, fmt.Errorf("%q is not a size such as 256M or 2G", value)
	case size > 0 && size < 1<<20:
		return 0, fmt.Errorf("no bot fits in %s bytes; give a size such as 256M, or 0 for no limit", strconv.FormatFloat(size, 'f', 0, 64))
	default:
		return int64(size), nil
	}
}
