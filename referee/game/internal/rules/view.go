package rules

import "strconv"

// AppendInts adds the values of a "KEY values" line, with a space before each.
func AppendInts(buf []byte, values ...int) []byte {
	for _, value := range values {
		buf = strconv.AppendInt(append(buf, ' '), int64(value), 10)
	}
	return buf
}
