package build

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

// systemOf returns the GOOS that a compiled program is for, or "" if it is not one.
func systemOf(head []byte) string {
	switch starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }; {
	case starts(elf.ELFMAG):
		return "linux"
	case starts("\xcf\xfa\xed\xfe"), starts("\xca\xfe\xba\xbe\x00\x00\x00") && len(head) > 7 && head[7] < 45: // a Java class has its version here
		return "darwin"
	case starts("MZ") && bytes.IndexByte(head, 0) >= 0:
		return "windows"
	}
	return ""
}

func isBinary(head []byte) bool { return systemOf(head) != "" }

// WrongMachineError reports a program that was compiled for another system or processor.
type WrongMachineError struct {
	File, BuiltFor string
}

func (e *WrongMachineError) Error() string {
	return fmt.Sprintf("%s was compiled for %s, and this machine is %s/%s: build it here, or name its source", e.File, e.BuiltFor, runtime.GOOS, runtime.GOARCH)
}

// checkBinary says why a compiled program cannot be executed here, if it cannot.
func checkBinary(path string, head []byte) error {
	name := filepath.Base(path)
	if system := systemOf(head); system != runtime.GOOS {
		return &WrongMachineError{name, map[string]string{"linux": "Linux", "darwin": "macOS", "windows": "Windows"}[system]}
	}
	if runtime.GOOS == "linux" {
		if err := checkELF(name, head); err != nil {
			return err
		}
	}
	if !source.Executable(path) {
		return fmt.Errorf("%s is not executable: give it permission with chmod +x", name)
	}
	return nil
}

// checkELF reads only the headers, since debug/elf's reader is not meant for strangers' files.
func checkELF(name string, head []byte) error {
	var header elf.Header64
	if _, err := binary.Decode(head, binary.LittleEndian, &header); err != nil {
		return fmt.Errorf("%s is not a whole program", name)
	}
	machine := elf.Machine(header.Machine)
	native, known := map[string][]elf.Machine{"amd64": {elf.EM_X86_64, elf.EM_386}, "arm64": {elf.EM_AARCH64}}[runtime.GOARCH]
	switch kind := elf.Type(header.Type); {
	case !known:
		return nil
	case !slices.Contains(native, machine):
		return &WrongMachineError{name, "another processor (" + strings.ToLower(strings.TrimPrefix(machine.String(), "EM_")) + ")"}
	case kind != elf.ET_EXEC && kind != elf.ET_DYN || header.Entry == 0:
		return fmt.Errorf("%s is an object file or a library, not a program", name)
	}
	if loader := loaderOf(header, head); loader != "" && !exists(loader) {
		return &MissingToolError{loader, "to load " + name}
	}
	return nil
}

// loaderOf returns the dynamic loader that a 64-bit program asks for, or "".
func loaderOf(header elf.Header64, head []byte) string {
	if elf.Class(header.Ident[elf.EI_CLASS]) != elf.ELFCLASS64 {
		return ""
	}
	from := func(offset uint64) []byte { return head[min(offset, uint64(len(head))):] }
	for i := range uint64(header.Phnum) {
		var segment elf.Prog64
		if _, err := binary.Decode(from(header.Phoff+i*uint64(header.Phentsize)), binary.LittleEndian, &segment); err != nil {
			break
		}
		if loader, _, whole := bytes.Cut(from(segment.Off), []byte{0}); whole && elf.ProgType(segment.Type) == elf.PT_INTERP {
			return string(loader)
		}
	}
	return ""
}
