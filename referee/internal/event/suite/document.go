package suite

import (
	"errors"
	"fmt"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"botmatch/referee/textfile"
)

// maxKeys is far above any real suite. The decoder's time grows with the square of the keys.
const maxKeys = 10_000

// document is a TOML file that knows where its keys are, which the decoder
// does not tell. A key's path is like "/case/0/expect/max_late".
type document struct {
	name    string
	content string
	root    map[string]any
	offsets map[string]int // by path
	lines   []int          // the offset of each
}

func parseDocument(name, content string) (*document, error) {
	// A no-break space comes with text that was pasted from a web page.
	d := &document{name: name, content: strings.ReplaceAll(content, "\u00a0", " "), offsets: map[string]int{}}
	offset := 0
	for line := range strings.Lines(d.content) {
		d.lines, offset = append(d.lines, offset), offset+len(line)
	}
	var parser unstable.Parser
	parser.Reset([]byte(d.content))
	for keys := 0; parser.NextExpression(); {
		if keys += countKeys(parser.Expression()); keys > maxKeys {
			return nil, &textfile.Error{File: name, Cause: fmt.Sprintf("a suite is limited to %d keys; split it into several files", maxKeys)}
		}
	}
	if err := toml.Unmarshal([]byte(d.content), &d.root); err != nil {
		return nil, d.syntaxError(err)
	}
	d.index()
	return d, nil
}

func countKeys(node *unstable.Node) (keys int) {
	if node.Kind == unstable.Key {
		return 1
	}
	for children := node.Children(); children.Next(); {
		keys += countKeys(children.Node())
	}
	return keys
}

// syntaxError names a character beyond ASCII itself, since the decoder names only its first byte.
func (d *document) syntaxError(err error) error {
	cause, failure := strings.TrimPrefix(err.Error(), "toml: "), &textfile.Error{File: d.name}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		failure.Line, failure.Column = located.Position()
	}
	if failure.Line > 0 && failure.Line <= len(d.lines) {
		line, _, _ := strings.Cut(d.content[d.lines[failure.Line-1]:], "\n")
		at := min(failure.Column-1, len(line))
		failure.Column = 1 + utf8.RuneCountInString(line[:at])
		if i := strings.IndexAny(line, "“”„‘’«»"); i >= 0 {
			quote, _ := utf8.DecodeRuneInString(line[i:])
			cause, failure.Column = fmt.Sprintf(`%c is a curly quote; write " in its place`, quote), 1+utf8.RuneCountInString(line[:i])
		} else if r, size := utf8.DecodeRuneInString(line[at:]); size > 1 {
			cause = fmt.Sprintf("%#U does not belong here", r)
		}
	}
	failure.Cause = "this is not valid TOML: " + cause
	return failure
}

func (d *document) index() {
	var parser unstable.Parser
	parser.Reset([]byte(d.content))
	section, cases := "", 0
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			d.indexValue(d.indexKey("", section, node), node.Value())
			continue
		}
		if key := node.Key(); node.Kind == unstable.ArrayTable && key.Next() && key.IsLast() && string(key.Node().Data) == caseKey {
			cases++
		}
		current := ""
		if cases > 0 {
			current = casePath(cases - 1)
		}
		section = d.indexKey(current, "", node)
	}
}

// indexKey notes each part of a dotted key, and returns its path. In a
// heading, "case" stands for the current case.
func (d *document) indexKey(currentCase, path string, node *unstable.Node) string {
	for key := node.Key(); key.Next(); {
		if path += "/" + string(key.Node().Data); path == "/"+caseKey && currentCase != "" {
			path = currentCase
		}
		if _, seen := d.offsets[path]; !seen {
			d.offsets[path] = int(key.Node().Raw.Offset)
		}
	}
	return path
}

func (d *document) indexValue(path string, value *unstable.Node) {
	// No key of a suite lies deeper than this.
	if strings.Count(path, "/") > 4 {
		return
	}
	for i, children := 0, value.Children(); children.Next(); i++ {
		switch child := children.Node(); child.Kind {
		case unstable.KeyValue:
			d.indexValue(d.indexKey("", path, child), child.Value())
		case unstable.InlineTable:
			item := path + "/" + strconv.Itoa(i)
			d.offsets[item] = int(child.Raw.Offset)
			d.indexValue(item, child)
		}
	}
}

// take removes a key from the top of the document, and returns its value or nil.
func (d *document) take(key string) any {
	value := d.root[key]
	delete(d.root, key)
	return value
}

func casePath(index int) string { return "/" + caseKey + "/" + strconv.Itoa(index) }

// line is that of the key at a path, or 0.
func (d *document) line(path string) int {
	offset, ok := d.offsets[path]
	if !ok {
		return 0
	}
	return sort.SearchInts(d.lines, offset+1)
}

// errorf blames the key at a path.
func (d *document) errorf(path, format string, args ...any) error {
	failure := &textfile.Error{File: d.name, Line: d.line(path), Cause: fmt.Sprintf(format, args...)}
	if failure.Line > 0 {
		failure.Column = 1 + utf8.RuneCountInString(d.content[d.lines[failure.Line-1]:d.offsets[path]])
	}
	return failure
}
