package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/text/escape"
)

type junitCounts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Seconds  float64 `xml:"time,attr"`
}

type junitFile struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

func (c *junitCounts) add(test junitCase) {
	c.Tests, c.Seconds = c.Tests+1, math.Round((c.Seconds+test.Seconds)*1000)/1000
	if test.Failure != nil {
		c.Failures++
	}
}

// JUnit writes the report as JUnit XML: a testsuite for each suite and graded bot.
func (r *Suite) JUnit(w io.Writer) error {
	var file junitFile
	for _, o := range r.outcomes {
		name, class := o.Suite, strings.TrimSuffix(o.Suite, suite.Extension)
		if r.graded {
			name, class = o.Bot+": "+name, class+"."+o.Bot
		}
		if n := len(file.Suites); n == 0 || file.Suites[n-1].Name != escape.Line(name) {
			file.Suites = append(file.Suites, junitSuite{Name: escape.Line(name)})
		}
		test := junitCase{
			Name: escape.Line(o.Name), Class: escape.Line(class), File: escape.Line(o.Suite), Line: o.Line, Seconds: math.Round(o.WallMS) / 1000,
			Output: escape.Line(fmt.Sprintf("%s (I AM %s): %s, seed %d", o.Bot, o.Said, o.inBrief(), o.Seed)),
		}
		if !o.Passed {
			test.Failure = &junitFailure{Message: o.Failures[0].headline(), Type: o.Failures[0].Check, Text: o.explain()}
		}
		suite := &file.Suites[len(file.Suites)-1]
		suite.Cases = append(suite.Cases, test)
		suite.add(test)
		file.add(test)
	}
	data, err := xml.MarshalIndent(file, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}
