package cli

import (
	"cmp"
	"runtime/debug"
)

// release is set by scripts/release, through the linker.
var release string

// version is the release, or else what Go knows of the commit that was built.
func version() string {
	var built string
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		built = info.Main.Version
	}
	return cmp.Or(release, built, "devel")
}
