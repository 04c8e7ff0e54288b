package archive

import (
	"encoding/json"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/source"
)

const nodeModules = "node_modules"

var (
	litter   = regexp.MustCompile(`(?i)^(\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|.*:Zone\.Identifier)$`)
	compiled = regexp.MustCompile(`(?i)\.(o|obj|pdb|ilk|pyc)$`)
	// environment captures the folder of a virtual environment, from one of its files.
	environment = regexp.MustCompile(`^(.+?)/(?:pyvenv\.cfg$|conda-meta/)|^((?:.*/)?venv)/(?:bin|[Ll]ib|Scripts)/`)
	document    = regexp.MustCompile(`(?i)(^|/)(readme|license|\.[^/]*)$|\.(md|txt|rtf|pdf|docx?|odt|pages|pptx?|xlsx?|csv|html?|ya?ml|png|jpe?g|gif|mp4)$`)
)

// isToolsFolder knows by its name a folder that no author writes in.
func isToolsFolder(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".." && name != ".cargo" || name == "__MACOSX" || name == "__pycache__"
}

// IsLitter reports whether a file or folder of this name is made by a system or a tool, wherever it lies.
func IsLitter(name string) bool { return isToolsFolder(name) || litter.MatchString(name) }

// IsDocument reports whether a file is for people to read, and so is no program in any language.
func IsDocument(name string) bool { return document.MatchString(name) }

// Climbs reports whether a name leads out of its folder, here or on Windows.
func Climbs(name string) bool {
	return strings.HasPrefix(name, "/") || strings.Index(name, ":/") == 1 || strings.Contains("/"+name+"/", "/../")
}

func isProgram(f File) bool { return build.IsProgramName(f.Name) }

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
			if isMade && !(isOutput && isConfigured) && !named[dir] {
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
	if !f.Mode.IsRegular() || f.Open == nil {
		return false
	}
	content, err := f.Open()
	if err != nil {
		return false
	}
	defer content.Close()
	var manifest struct{ Dependencies map[string]any }
	return json.NewDecoder(io.LimitReader(content, 1<<20)).Decode(&manifest) == nil && len(manifest.Dependencies) > 0
}

// unwrap takes off the folders that hold everything. Java's may be its packages, and stay.
func unwrap(files []File) {
	if len(files) == 0 || slices.ContainsFunc(files, func(f File) bool { return path.Ext(f.Name) == ".java" }) {
		return
	}
	for {
		top, _, _ := strings.Cut(files[0].Name, "/")
		if slices.ContainsFunc(files, func(f File) bool { return !strings.HasPrefix(f.Name, top+"/") }) {
			return
		}
		for i := range files {
			files[i].Name = files[i].Name[len(top)+1:]
		}
	}
}

// dropTextExtension mends the bot.py.txt that Notepad saves, where there is no other program.
func dropTextExtension(files []File) {
	if slices.ContainsFunc(files, isProgram) {
		return
	}
	for i, f := range files {
		if name := strings.TrimSuffix(f.Name, ".txt"); build.IsProgramName(name) {
			files[i].Name = name
		}
	}
}
