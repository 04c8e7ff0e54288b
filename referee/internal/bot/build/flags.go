package build

import (
	"maps"
	"slices"
	"strings"
)

// adjust adds to a recipe what the options and bot.toml ask of its compiler. Later flags win.
func (r *resolver) adjust(plan *recipe, own []string) {
	var flags []string
	tool := plan.tools[0]
	if plan.isC = tool == "cc" || tool == "c++"; plan.isC {
		plan.added = maps.Collect(maps.All(plan.added))
		plan.added[runtimeName], flags = runtimeSource, []string{"-g"}
	}
	if plan.isC && r.Sanitize {
		flags = append(flags, "-O1", "-fno-omit-frame-pointer", "-fsanitize=address,undefined", "-fno-sanitize-recover=undefined")
	}
	flags = append(flags, own...)
	if plan.keepSource = r.Debug; r.Debug {
		flags = append(flags, map[string][]string{
			"cc": {"-O0"}, "c++": {"-O0"}, "go": {"-gcflags=all=-N -l"}, "javac": {"-g"}, "rustc": {"-g", "-Copt-level=0"}, "cargo": {"--debug"},
		}[tool]...)
	}
	for _, steps := range [][][]string{plan.steps, plan.otherwise} {
		for i, args := range steps {
			switch {
			case tool == "go":
				steps[i] = slices.Insert(args, 1, flags...)
			case plan.isC && !slices.Contains(args, "-c"):
				steps[i] = slices.Concat(args, []string{"-x", map[string]string{"cc": "c", "c++": "c++"}[tool], runtimeName, "-x", "none"}, flags)
			case tool == "c++": // C beside C++
				steps[i] = slices.Concat(args, slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return strings.HasPrefix(flag, "-std=") }))
			default:
				steps[i] = slices.Concat(args, flags)
			}
		}
	}
}
