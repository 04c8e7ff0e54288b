package build

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"botmatch/referee/internal/bot/harness"
	"botmatch/referee/internal/bot/source"
	"botmatch/referee/textfile"
	"botmatch/referee/typo"
)

const (
	configName = source.ConfigName
	maxLine    = 32 << 10 // well under what any system lets a command have
	configHelp = `add a bot.toml that says how to start it, with a line such as run = "python3 play.py" and, if need be, build = "make"`
)

type config struct {
	Name    string `toml:"name"`
	Build   string `toml:"build"`
	Run     string `toml:"run"`
	Dialect string `toml:"dialect"`
}

func readConfig(dir string) (config, error) {
	path := filepath.Join(dir, configName)
	if !exists(path) {
		return config{}, nil
	}
	if !isFile(path) || source.Escapes(dir, configName) {
		return config{}, errors.New(configName + " is not a plain file inside the folder")
	}
	content, err := textfile.ReadFile(path)
	if err != nil {
		return config{}, err
	}
	// No-break spaces come with text that was pasted from a web page.
	var conf config
	err = toml.NewDecoder(strings.NewReader(strings.ReplaceAll(content, "\u00a0", " "))).DisallowUnknownFields().Decode(&conf)
	if err == nil {
		if max(len(conf.Run), len(conf.Build)) > maxLine || strings.Contains(conf.Run+conf.Build, "\x00") {
			return config{}, errors.New("the run and build lines of " + configName + " are limited to 32 KiB each, with no NUL character")
		}
		conf.Dialect = strings.ToLower(strings.TrimSpace(conf.Dialect))
		if conf.Dialect != "" && !slices.Contains(harness.Dialects, conf.Dialect) {
			return config{}, fmt.Errorf("%s: %w", configName, typo.Unknown("dialect", conf.Dialect, harness.Dialects))
		}
		return conf, nil
	}
	mistake := &textfile.Error{File: configName, Cause: err.Error()}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		mistake.Line, mistake.Column = first.Position()
		mistake.Cause = typo.Unknown("key", strings.Join(first.Key(), "."), []string{"run", "build", "name", "dialect"}).Error()
	} else if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		mistake.Line, mistake.Column = bad.Position()
		mistake.Cause = strings.TrimPrefix(bad.Error(), "toml: ")
		if strings.HasPrefix(mistake.Cause, "cannot decode") {
			mistake.Cause = "the value is not text"
		}
		mistake.Cause += `; each line is a key and one text in straight quotes, as in run = "python3 bot.py"`
	}
	return config{}, mistake
}
