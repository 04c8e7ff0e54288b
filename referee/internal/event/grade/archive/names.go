package archive

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// FolderNames turns strangers' names into those of folders that lie side by side.
type FolderNames map[string]bool

// Claim returns a name that every disk takes, and that no earlier call gave in any letter case.
func (taken FolderNames) Claim(name string) string {
	const longest = 120 // bytes
	safe := strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-.@", r)
	}), "_")
	safe = cmp.Or(strings.Trim(strings.ToValidUTF8(safe[:min(len(safe), longest)], ""), ".-@"), "_")
	unique := safe
	for n := 2; taken[strings.ToLower(unique)]; n++ {
		unique = fmt.Sprint(safe, "-", n)
	}
	taken[strings.ToLower(unique)] = true
	return unique
}
