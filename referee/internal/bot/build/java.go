package build

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"botmatch/referee/internal/bot/source"
)

func recipeForJava(p project) recipe {
	plan := recipe{tools: []string{"javac"}, class: mainClass(p.code(p.main), stem(p.main)), renamed: map[string]string{}}
	if name := p.packageOf(p.main); name != "" {
		plan.class = name + "." + plan.class
	}
	args := []string{
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xms32m", "-J-XX:-UsePerfData", "-encoding", "UTF-8", "-proc:none", "-Xprefer:source",
		"-XDstringConcat=inline", // or the first + of strings would take a third of its start
		"-cp", p.classPath() + ":" + p.packageRoot(p.main), "-d", outDir,
	}
	// javac insists that a public class be in a file of its name, which a download may have changed.
	public := regexp.MustCompile(`(?m)^public\s+(?:(?:final|abstract)\s+)?(?:class|enum|record|interface)\s+([\pL\pN_$]+)`)
	files := p.withHelpers(slices.DeleteFunc(p.besideMain(p.named(".java")), func(name string) bool { return stem(name) == "module-info" }))
	for i, file := range files {
		right := file
		if found := public.FindStringSubmatch(p.code(file)); found != nil {
			right = "./" + filepath.Join(filepath.Dir(file), found[1]+".java")
		}
		if right != file && i > 0 && slices.Contains(files, right) || slices.Contains(args, right) {
			continue // a second copy
		}
		if args = append(args, right); right != file {
			plan.renamed[file] = right
		}
	}
	plan.steps = [][]string{args}
	return plan
}

func (p project) packageOf(name string) string {
	if found := regexp.MustCompile(`\bpackage\s+([\pL\pN_.]+)\s*;`).FindStringSubmatch(p.code(name)); found != nil {
		return found[1]
	}
	return ""
}

// packageRoot is the folder that a file's package is named from.
func (p project) packageRoot(name string) string {
	return filepath.Join(".", strings.TrimSuffix("/"+filepath.Dir(name), "/"+strings.ReplaceAll(p.packageOf(name), ".", "/")))
}

// javaCommand turns off the statistics file, which a killed JVM would leave in /tmp.
func javaCommand() []string { return []string{"java", "-XX:-UsePerfData"} }

// fitJVM sizes a JVM's heap from the bot's limit and not from the machine, and gives it the
// stack that other bots have. The command's own options come later, and win.
func fitJVM(command []string, memory int64) []string {
	if source.Family(command[0]) != "java" {
		return command
	}
	options := []string{"-Xss256m"}
	if memory > 0 {
		const ownNeeds = 64 << 20
		options = append(options, fmt.Sprintf("-XX:MaxRAM=%d", max(16<<20, memory-ownNeeds)), "-XX:MaxRAMPercentage=70")
	}
	return slices.Insert(command, 1, options...)
}

func (p project) classPath() string {
	return strings.Join(append([]string{"."}, p.named(".jar")...), ":")
}

// mainClass returns the top-level class that has the main method.
func mainClass(code, fallback string) string {
	class, depth := fallback, 0
	for _, found := range regexp.MustCompile(`[{}]|\b(?:class|enum|record|interface)\s+([\pL\pN_$]+)|`+mainFunction).FindAllStringSubmatch(code, -1) {
		switch {
		case found[0] == "{":
			depth++
		case found[0] == "}":
			depth--
		case found[1] != "" && depth == 0:
			class = found[1]
		case found[1] == "" && depth == 1:
			return class
		}
	}
	return fallback
}
