// Package build turns what the user typed into a bot that can be run.
package build

// Bot is a runnable entry. It is plain data, and is stored in records.
type Bot struct {
	Label string `json:"label"` // unique among the bots of a run
	Arg   string `json:"arg"`   // what the user typed, less any LABEL=

	Command []string `json:"command"`         // the program and its arguments
	Path    string   `json:"path,omitempty"`  // the absolute path of Command[0]
	Dir     string   `json:"dir,omitempty"`   // the absolute folder that it runs in
	Files   []string `json:"files,omitempty"` // the absolute paths of its own files and folders, as run
	Hash    string   `json:"hash,omitempty"`  // of its own files and command, where that was asked for

	Human bool `json:"human,omitempty"`

	// Broken says why it cannot be run, with the build's output. Such a bot
	// loses each match with the fault "build".
	Broken string `json:"broken,omitempty"`

	// Source is what [Pack] needs. It is not stored, and is nil for a person.
	Source *Source `json:"-"`
}
