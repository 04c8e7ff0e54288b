package archive

import (
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

const nodeModules = "node_modules"

var (
	compiled = regexp.MustCompile(`(?i)\.(o|obj|pdb|ilk|pyc)$`)
	// environment captures the folder of a virtual environment, from one of its files.
	environment = regexp.MustCompile(`^(.+?)/(?:pyvenv\.cfg$|conda-meta/)|^((?:.*/)?venv)/(?:bin|[Ll]ib|Scripts)/`)
)

// leaveOut drops folders, which are made as they are needed, and all that tools made. It names the
// tools' folders that might be missed.
func leaveOut(files []File) (kept []File, leftOut []string) {
	made := madeFolders(files)
	isConfigured := slices.ContainsFunc(files, func(f File) bool { return path.Base(f.Name) == source.ConfigName })
	named := map[string]bool{}
next:
	for _, f := range files {
		if f.Mode.IsDir() || litter.MatchString(path.Base(f.Name)) || !isConfigured && compiled.MatchString(f.Name) {
			continue
		}
		for dir := path.Dir(f.Name); dir != "."; dir = path.Dir(dir) {
			isOutput, isMade := made[dir]
			mayBeRun := isOutput && isConfigured
			if isMade && !mayBeRun && !named[dir] {
				named[dir], leftOut = true, append(leftOut, dir+"/")
			}
			if named[dir] || isToolsFolder(path.Base(dir)) {
				continue next
			}
		}
		kept = append(kept, f)
	}
	return kept, leftOut
}

// madeFolders finds the environments, as false, and the builds' output, as true, which a bot.toml may mean to run.
func madeFolders(files []File) map[string]bool {
	made, byName, packages := map[string]bool{}, map[string]File{}, map[string]int{}
	for _, f := range files {
		byName[f.Name] = f
	}
	for _, f := range files {
		dir, name := path.Dir(f.Name), path.Base(f.Name)
		_, isProject := byName[path.Join(dir, "CMakeLists.txt")]
		if above, _, ok := strings.Cut("/"+f.Name, "/"+nodeModules+"/"); ok {
			packages[path.Join(".", above)]++
		}
		if found := environment.FindStringSubmatch(f.Name); found != nil {
			made[found[1]+found[2]] = false
		}
		switch {
		case name == "CMakeCache.txt" && !isProject:
			made[dir] = true
		case name == "Cargo.toml" || name == "pom.xml":
			made[path.Join(dir, "target")] = true
		case strings.HasPrefix(name, "build.gradle"):
			made[path.Join(dir, "build")] = true
		}
	}
	for dir, count := range packages {
		if count > maxFiles/2 || !hasDependencies(byName[path.Join(dir, "package.json")]) {
			made[path.Join(dir, nodeModules)] = false
		}
	}
	// A student may have made the environment in the very folder of the bot.
	for _, f := range files {
		dir := path.Dir(f.Name)
		if _, ok := byName[path.Join(dir, "pyvenv.cfg")]; ok && isProgram(f) {
			delete(made, dir)
			for _, part := range []string{"bin", "lib", "lib64", "include", "Lib", "Scripts"} {
				made[path.Join(dir, part)] = false
			}
		}
	}
	return made
}

// hasDependencies reports whether a package.json says that its program needs the packages beside it.
func hasDependencies(f File) bool {
	var manifest struct{ Dependencies map[string]any }
	return json.Unmarshal([]byte(head(f)), &manifest) == nil && len(manifest.Dependencies) > 0
}
