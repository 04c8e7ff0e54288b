package rules

import (
	"fmt"
	"strings"
)

// ReadPosition walks a request's lines. It gives the values of each
// "KEY values" line to that key's reader, skipping keys that have none, and
// returns the rows that follow a BOARD line.
func ReadPosition(lines []string, readers map[string]func(values string) error) (rows []string, err error) {
	for i, line := range lines {
		key, values, _ := strings.Cut(line, " ")
		if key == "BOARD" {
			return lines[i+1:], nil
		}
		if read := readers[key]; read != nil {
			if err := read(values); err != nil {
				return nil, fmt.Errorf("line %q: %w", line, err)
			}
		}
	}
	return nil, nil
}
