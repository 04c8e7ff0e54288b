package starter

import "botmatch/referee/game"

// Every returns the files of all the starters that a game has, in any language or dialect. OwnPath is as in [Language.Files].
func Every(g *game.Game, ownPath string) (all []File) {
	for _, language := range allLanguages() {
		files, _ := language.Files(g, ownPath) // it need not have one in each
		all = append(all, files...)
	}
	return all
}
