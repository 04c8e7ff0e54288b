package tune

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/event/stats"
)

const (
	mostParams = 200
	largest    = 1e15 // beyond which whole numbers are not exact
)

var (
	paramName = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
)

// Param is a number to be tuned.
type Param struct {
	Name               string
	Start, Least, Most float64
	Whole              bool
}

// ParseParams reads each NAME=START:LEAST:MOST. A parameter is whole if all three are written so.
func ParseParams(texts []string) (params []Param, err error) {
	if len(texts) > mostParams {
		return nil, fmt.Errorf("--param: at most %d can be tuned at once, not %d", mostParams, len(texts))
	}
	for _, text := range texts {
		p, err := parseParam(text)
		if err != nil {
			return nil, fmt.Errorf("--param %s: %w", text, err)
		}
		if slices.ContainsFunc(params, func(other Param) bool { return other.Name == p.Name }) {
			return nil, fmt.Errorf("--param %s is given twice", p.Name)
		}
		params = append(params, p)
	}
	return params, nil
}

func parseParam(text string) (Param, error) {
	name, numbers, _ := strings.Cut(text, "=")
	p, parts := Param{Name: strings.TrimSpace(name), Whole: true}, strings.Split(numbers, ":")
	if !paramName.MatchString(p.Name) || len(parts) != 3 {
		return p, errors.New("write NAME=START:LEAST:MOST, as in greed=0.5:0:2")
	}
	for i, field := range []*float64{&p.Start, &p.Least, &p.Most} {
		part := strings.TrimSpace(parts[i])
		value, err := strconv.ParseFloat(part, 64)
		if err != nil || !(math.Abs(value) <= largest) {
			return p, fmt.Errorf("%q is not a number of a usable size, such as 3 or 0.5", part)
		}
		_, notWhole := strconv.ParseInt(part, 10, 64)
		*field, p.Whole = value, p.Whole && notWhole == nil
	}
	if p.Most-p.Least < 1/largest || p.Start < p.Least || p.Start > p.Most {
		return p, errors.New("the order is START:LEAST:MOST, with the least below the most, and the start between them")
	}
	return p, nil
}

// position is a value's place in the range, from 0 to 1.
func (p Param) position(value float64) float64 { return (value - p.Least) / (p.Most - p.Least) }

// at is the value that a bot is given for a position: whole, or exact to a thousandth of the range.
func (p Param) at(position float64) float64 {
	decimals := 0
	if !p.Whole {
		decimals = max(0, 3-int(math.Floor(math.Log10(p.Most-p.Least))))
	}
	return min(max(stats.Round(p.Least+position*(p.Most-p.Least), decimals), p.Least), p.Most)
}

// Spell writes a value as a bot gets it, with no exponent.
func Spell(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
