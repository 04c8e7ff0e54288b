package config

import "botmatch/referee/internal/play/pool"

// UsualListen is where a contest is served unless another address is given.
const UsualListen = "127.0.0.1:8080"

// Hosting is the settings that belong to a machine, and so are flags.
type Hosting struct {
	Listen    string
	Cert, Key string // files; both or neither
	URL       string // wins over that in the file
	Open      Opener
}

// Opener opens a pool that plays so many matches at once on this machine, and can confine bots
// under the conditions. A cluster tells say the news of its workers.
type Opener func(jobs int, under pool.Conditions, say func(string)) (pool.Pool, error)
