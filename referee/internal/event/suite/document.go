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
	if err := toml.Unmarshal([]byte(d.content), &d.root); err != nil {
		failure := &textfile.Error{File: name, Cause: "this is not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			failure.Line, failure.Column = located.Position()
		}
		return nil, failure
	}
	offset := 0
	for line := range strings.Lines(d.content) {
		d.lines, offset = append(d.lines, offset), offset+len(line)
	}
	d.index()
	return d, nil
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
