package archive

import (
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/textfile"
)

var (
	litter = regexp.MustCompile(`(?i)^(\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|.*:Zone\.Identifier)$`)
	// oldSource captures the name, in two of three parts, that a compiled file has outside its backup.
	oldSource = regexp.MustCompile(`(?i)(?:(?:^|/)(?:old|backups?|bak)/(?:.*/)?([^/]+)|([^/]+?)[_ .-]+(?:old|backup|bak|copy)\d*)(\.(?:c|cc|cpp|cxx|go|java))$`)
	document  = regexp.MustCompile(`(?i)(^|/)(readme|license|\.[^/]*)$|\.(md|txt|rtf|pdf|docx?|odt|pages|pptx?|xlsx?|csv|html?|ya?ml|png|jpe?g|gif|mp4)$`)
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

// hasBot reports whether some file looks like a part of a bot. Among very many programs it assumes so.
func hasBot(files []File) bool {
	programs := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !isProgram(f) })
	return len(programs) > 100 || slices.ContainsFunc(programs, func(f File) bool { return build.MayBeBot(f.Name, head(f)) })
}

// head returns the start of a file, or "" if it cannot be read.
func head(f File) string {
	if !f.Mode.IsRegular() || f.Open == nil {
		return ""
	}
	content, err := f.Open()
	if err != nil {
		return ""
	}
	defer content.Close()
	text, _ := textfile.Read(f.Name, io.LimitReader(content, 1<<20))
	return text
}

// dropOldSources leaves out the old versions that a compiler would build along with the new.
func dropOldSources(files []File) (kept []File, leftOut []string) {
	current := map[string]bool{}
	for _, f := range files {
		current[path.Base(f.Name)] = current[path.Base(f.Name)] || !oldSource.MatchString(f.Name)
	}
	for _, f := range files {
		found := oldSource.FindStringSubmatch(f.Name)
		if found != nil && current[found[1]+found[2]+found[3]] {
			leftOut = append(leftOut, f.Name)
		} else {
			kept = append(kept, f)
		}
	}
	return kept, leftOut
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
