package build

import (
	"debug/dwarf"
	"debug/elf"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"botmatch/referee/internal/bug"
)

const (
	runtimeName = "referee-runtime.c"
	maxPlaces   = 4
)

//go:embed runtime/referee-runtime.c
var runtimeSource string

// places holds, by program and offsets, what [Bot.Crash] has looked up.
var places sync.Map

// Crash reads the end of the stderr of a C or C++ bot that was built here. It returns the lines of
// the bot's own source at which it crashed, innermost first, and what a sanitizer found. Either may be empty.
func (b Bot) Crash(stderr []byte) (where, finding string) {
	if found := regexp.MustCompile(`SUMMARY: \w+Sanitizer: ([\w-]+)|runtime error: (.{1,200})`).FindSubmatch(stderr); found != nil {
		finding = string(found[1]) + string(found[2])
	}
	found := regexp.MustCompile(`\ncrash at offsets((?: [0-9a-f]{8}){1,12})\n?$`).FindSubmatch(stderr)
	if found == nil {
		return "", finding
	}
	offsets := string(found[1])
	lookUp, _ := places.LoadOrStore(b.Path+offsets, sync.OnceValue(func() string {
		lines, _ := sourceLines(b.Path, strings.Fields(offsets)) // the crash is reported without them
		lines = slices.Compact(lines)
		return strings.Join(lines[:min(len(lines), maxPlaces)], ", called from ")
	}))
	return lookUp.(func() string)(), finding
}

func sourceLines(program string, offsets []string) (lines []string, err error) {
	defer bug.Catch(&err) // the program is a stranger's
	file, err := elf.Open(program)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := file.DWARF()
	if err != nil {
		return nil, err
	}
	start := file.Progs[slices.IndexFunc(file.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_LOAD })].Vaddr
	for _, word := range offsets {
		offset, _ := strconv.ParseUint(word, 16, 64)
		lines = append(lines, linesAt(data, start+offset)...)
	}
	return lines, nil
}

// linesAt gives the line of an address, and those of the calls that were inlined round it, as far as they are the bot's own.
func linesAt(data *dwarf.Data, address uint64) (lines []string) {
	entries := data.Reader()
	unit, err := entries.SeekPC(address)
	if err != nil {
		return nil
	}
	table, err := data.LineReader(unit)
	if err != nil || table == nil {
		return nil
	}
	folder, _ := unit.Val(dwarf.AttrCompDir).(string)
	add := func(file *dwarf.LineFile, line int64) {
		if name, _ := filepath.Rel(folder, join(folder, file.Name)); filepath.IsLocal(name) && !strings.HasPrefix(name, "referee-") {
			lines = slices.Insert(lines, 0, fmt.Sprintf("%s:%d", name, line))
		}
	}
	// The sequences of a table are in no order, so it is read through.
	var at, next dwarf.LineEntry
	for table.Next(&next) == nil && (at.File == nil || at.EndSequence || address < at.Address || address >= next.Address) {
		at = next
	}
	for e, err := entries.Next(); e != nil && err == nil && e.Tag != dwarf.TagCompileUnit; e, err = entries.Next() {
		if e.Tag != dwarf.TagInlinedSubroutine {
			continue
		}
		ranges, _ := data.Ranges(e)
		if slices.ContainsFunc(ranges, func(r [2]uint64) bool { return r[0] <= address && address < r[1] }) {
			add(table.Files()[e.Val(dwarf.AttrCallFile).(int64)], e.Val(dwarf.AttrCallLine).(int64))
		}
	}
	if at.File != nil && !at.EndSequence {
		add(at.File, int64(at.Line))
	}
	return lines
}
