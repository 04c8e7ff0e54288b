package suite

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/settings"
	"botmatch/referee/typo"
)

// asTyped gives a setting's value as it would be typed after its flag.
func asTyped(kind settings.Type, value any) ([]string, error) {
	var err error
	switch kind {
	case settings.List:
		return words(value)
	case settings.Pairs:
		return pairs(value)
	case settings.Amounts:
		return amounts(value)
	case settings.Amount:
		value, err = scalar(value)
	case settings.Word:
		_, err = word(value)
	case settings.Number:
		_, err = count(value)
	case settings.Switch:
		_, err = boolean(value)
	}
	return []string{fmt.Sprint(value)}, err
}

// amounts takes one, a list, or a table by label.
func amounts(value any) (list []string, _ error) {
	switch items := value.(type) {
	case map[string]any:
		return pairs(items)
	case []any:
		for _, item := range items {
			text, err := scalar(item)
			if err != nil {
				return nil, err
			}
			list = append(list, text)
		}
		return list, nil
	}
	text, err := scalar(value)
	return []string{text}, err
}

func pairs(value any) (list []string, _ error) {
	table, ok := value.(map[string]any)
	if !ok {
		return nil, wrong(`a table such as { size = "s" }`, value)
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		option, err := scalar(table[key])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		list = append(list, key+"="+option)
	}
	return list, nil
}

func into[T any](field *T, convert func(any) (T, error)) func(any) error {
	return func(value any) (err error) {
		*field, err = convert(value)
		return err
	}
}

func wrong(wanted string, value any) error {
	switch v := value.(type) {
	case string:
		value = fmt.Sprintf("%.60q", v)
	case []any:
		value = "a list"
	case map[string]any:
		value = "a table"
	}
	return fmt.Errorf("must be %s, not %v", wanted, value)
}

func word(value any) (string, error) {
	if s, ok := value.(string); ok && strings.TrimSpace(s) != "" {
		return s, nil
	}
	return "", wrong("some text in quotes", value)
}

// words takes a list, or one item alone.
func words(value any) ([]string, error) {
	items, ok := value.([]any)
	if !ok {
		items = []any{value}
	}
	list := make([]string, len(items))
	for i, item := range items {
		var err error
		if list[i], err = word(item); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// scalar gives a value as it would be typed after a flag.
func scalar(value any) (string, error) {
	switch v := value.(type) {
	case string, int64, bool:
		return fmt.Sprint(v), nil
	case float64:
		return number(v), nil
	}
	return "", wrong("a number, or some text in quotes", value)
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func boolean(value any) (bool, error) {
	if b, ok := value.(bool); ok {
		return b, nil
	}
	return false, wrong("true or false", value)
}

func count(value any) (*int, error) {
	if n, ok := value.(int64); ok && n >= 0 {
		return new(int(n)), nil
	}
	return nil, wrong("a whole number from 0 up", value)
}

func amount(value any) (*float64, error) {
	x, ok := value.(float64)
	if n, isWhole := value.(int64); isWhole {
		x, ok = float64(n), true
	}
	if ok && x >= 0 && !math.IsInf(x, 0) {
		return &x, nil
	}
	return nil, wrong("a number from 0 up", value)
}

func rate(value any) (*float64, error) {
	if x, err := amount(value); err == nil && *x <= 1 {
		return x, nil
	}
	return nil, wrong("a rate from 0 to 1, such as 0.9", value)
}

func faultKind(value any) (match.FaultKind, error) {
	name, err := word(value)
	if err != nil || slices.Contains(match.FaultKinds, match.FaultKind(name)) {
		return match.FaultKind(name), err
	}
	var names []string
	for _, kind := range match.FaultKinds {
		names = append(names, string(kind))
	}
	return "", typo.Unknown("kind", name, names)
}
