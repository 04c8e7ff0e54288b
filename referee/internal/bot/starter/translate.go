package starter

import (
	"regexp"
	"strings"
)

// A game's logic is written in a part of Python that goes into the languages with
// braces line by line: constants that are text or lists of Step; annotated
// functions with a one-line docstring; for, if and return, with no else; names
// that are assigned once; a list of moves that is appended to; and expressions
// of arithmetic, calls, and, or, not, int() and f-strings of numbers.

// syntax is how a language with braces spells that part of Python.
type syntax struct {
	margin, indent string
	terminator     string            // of a statement
	types          map[string]string // as results, and as parameters unless those say otherwise
	parameters     map[string]string
	parameter      string // from $name and $type
	function       string // from $name, $parameters and $type
	rename         func(name string) string
	format         func(numbers []string) string // an f-string
	rules          []rule
}

// rule replaces each match in a line.
type rule struct{ pattern, replacement string }

// The forms that each language has a rule for.
const (
	textConstant = `^([A-Z_]+) = (".*")$`
	stepsBegin   = `^([A-Z_]+) = \[$`
	stepsItem    = `^Step\((".*"), (.*), (.*)\),$`
	stepsEnd     = `^\]$`
	newList      = `^(\w+): list\[str\] = \[\]$`
	assignment   = `^([a-z_]+) = `
	appending    = `^(\w+)\.append\((.*)\)$`
	forRange     = `^for (\w+) in range\((.*), (.*)\):$`
	forEach      = `^for (\w+) in (.*):$`
	condition    = `^if (.*):$`
	toNumber     = `\bint\(`
	tail         = `(\w+)\[(\d+):\]`
)

func replace(text, pattern, replacement string) string {
	return regexp.MustCompile(pattern).ReplaceAllString(text, replacement)
}

func replaceWith(text, pattern string, replacement func(groups []string) string) string {
	matcher := regexp.MustCompile(pattern)
	return matcher.ReplaceAllStringFunc(text, func(found string) string { return replacement(matcher.FindStringSubmatch(found)) })
}

func (s *syntax) translate(python string) string {
	python = replace(python, `(?m)^(def .*)\n +"""(.*)"""$`, "# $2\n$1")
	var out []string
	depth := 0 // of the blocks that are open
	emit := func(level int, line string) { out = append(out, s.margin+strings.Repeat(s.indent, level)+line) }
	closeTo := func(level int) {
		for ; depth > level; depth-- {
			emit(depth-1, "}")
		}
	}
	gap := false
	for line := range strings.Lines(python) {
		code := strings.TrimSpace(line)
		if code == "" {
			gap = true
			continue
		}
		level := (len(line) - len(strings.TrimLeft(line, " "))) / 4
		if closeTo(level); gap {
			out, gap = append(out, ""), false
		}
		if comment, ok := strings.CutPrefix(code, "#"); ok {
			emit(level, "//"+comment)
			continue
		}
		if emit(level, s.statement(code)); strings.HasSuffix(code, ":") {
			depth++
		}
	}
	closeTo(0)
	return strings.Join(out, "\n")
}

func (s *syntax) statement(python string) string {
	code := replaceWith(python, `^def (\w+)\((.*)\) -> (.*):$`, func(groups []string) string {
		parameters := replaceWith(groups[2], `(\w+): ([^,]+)`, func(p []string) string {
			kind, ok := s.parameters[p[2]]
			if !ok {
				kind = s.types[p[2]]
			}
			return strings.NewReplacer("$name", p[1], "$type", kind).Replace(s.parameter)
		})
		return strings.NewReplacer("$name", groups[1], "$parameters", parameters, "$type", s.types[groups[3]]).Replace(s.function)
	})
	code = strings.NewReplacer(" and ", " && ", " or ", " || ", "not ", "!", "True", "true", "False", "false").Replace(code)
	for _, r := range s.rules {
		code = replace(code, r.pattern, r.replacement)
	}
	code = replaceWith(code, `\bf"(.*?)"`, func(groups []string) string {
		return s.format(strings.Fields(strings.NewReplacer("{", "", "}", "").Replace(groups[1])))
	})
	// Text in quotes is matched only so that it is left alone.
	code = replaceWith(code, `".*?"|\w+`, func(groups []string) string {
		if s.rename == nil || strings.HasPrefix(groups[0], `"`) {
			return groups[0]
		}
		return s.rename(groups[0])
	})
	if !strings.ContainsAny(python[len(python)-1:], ":[,") {
		code += s.terminator
	}
	return code
}

// camelCase leaves constants as they are.
func camelCase(name string) string {
	return replaceWith(name, `_([a-z])`, func(groups []string) string { return strings.ToUpper(groups[1]) })
}
