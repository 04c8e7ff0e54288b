// Package config reads a contest's settings, which the organiser writes in contest.toml.
//
// [Template] is the file that a new contest starts with, and [Read] checks one and
// makes a [Config]. Its keys are the contest's own, and those of [settings.Table]
// that say what is played. Paths in it start from the contest's folder.
package config

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"botmatch/referee/game"
	"botmatch/referee/internal/event/suite"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/settings"
)

// Name is the file's name in a contest's folder.
const Name = "contest.toml"

// format is the version of the file that is written. Every earlier one is still read.
const format = 1

// Config is a contest's checked settings. It is never changed once it has been read.
type Config struct {
	Format       int    `toml:"format"`
	Title        string `toml:"title"`
	About        string `toml:"about"` // Markdown
	URL          string `toml:"public_url"`
	Public       bool   `toml:"public"`
	Registration bool   `toml:"registration"`
	TeamSize     int    `toml:"team_size"`
	Players      int    `toml:"players"` // at a table; 0 is the game's usual
	Suite        string `toml:"suite"`
	Limits       Limits `toml:"limits"`
	OIDC         OIDC   `toml:"oidc"`

	Deadline time.Time       `toml:"-"` // zero if there is none
	Plan     *settings.Plan  `toml:"-"` // of the ladder
	Cases    []*suite.Case   `toml:"-"` // of the suite
	values   settings.Values // that make the plan
	final    tournament.Request
}

// Limits bound what a team may ask for, and what is kept.
type Limits struct {
	UploadMiB        int `toml:"upload_mib"`
	UploadsPerHour   int `toml:"uploads_per_hour"`
	TeamMiB          int `toml:"team_mib"`
	ChallengesPerDay int `toml:"challenges_per_day"`
	ReplaysMiB       int `toml:"replays_mib"`
}

// OIDC names an OpenID Connect provider, or none if Issuer is empty.
type OIDC struct {
	Issuer       string `toml:"issuer"`
	ClientID     string `toml:"client_id"`
	ClientSecret string `toml:"client_secret"`
	Claim        string `toml:"claim"` // that holds a person's id
}

func defaults(dir string) *Config {
	return &Config{
		Format: format, Title: filepath.Base(dir), Public: true, TeamSize: 1, OIDC: OIDC{Claim: "email"},
		Limits: Limits{UploadMiB: 10, UploadsPerHour: 60, TeamMiB: 250, ChallengesPerDay: 20, ReplaysMiB: 1024},
	}
}

// check covers the keys that stand by themselves.
func (c *Config) check() (err error) {
	for _, n := range []struct {
		key                string
		value, least, most int
	}{
		{"team_size", c.TeamSize, 1, 100},
		{"limits.upload_mib", c.Limits.UploadMiB, 1, 256},
		{"limits.uploads_per_hour", c.Limits.UploadsPerHour, 1, 1 << 20},
		{"limits.team_mib", c.Limits.TeamMiB, c.Limits.UploadMiB, 1 << 20},
		{"limits.challenges_per_day", c.Limits.ChallengesPerDay, 0, 1 << 20},
		{"limits.replays_mib", c.Limits.ReplaysMiB, 1, 1 << 30},
	} {
		if n.value < n.least || n.value > n.most {
			return fmt.Errorf("%s must be from %d to %d, not %d", n.key, n.least, n.most, n.value)
		}
	}
	if c.OIDC != (OIDC{Claim: c.OIDC.Claim}) && (c.OIDC.Issuer == "" || c.OIDC.ClientID == "") {
		return errors.New("[oidc] needs both issuer and client_id")
	}
	if c.URL, err = SiteURL(c.URL); err != nil {
		return fmt.Errorf("public_url: %w", err)
	}
	return nil
}

// SiteURL checks the address of a site, and spells it with no last slash. It passes "" through.
func SiteURL(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	u, err := url.Parse(typed)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return "", fmt.Errorf("%q is not an address such as https://contest.example.edu", typed)
	}
	if strings.Trim(u.Path, "/") != "" {
		return "", fmt.Errorf("%q has a path, and a contest needs a host or a port of its own", typed)
	}
	return u.Scheme + "://" + strings.ToLower(u.Host), nil
}

// Game is the contest's game.
func (c *Config) Game() *game.Game { return c.Plan.Game }

// Table is how many bots a match seats, where there are so many to choose from.
func (c *Config) Table(bots int) int {
	if c.Players > 0 {
		return c.Players
	}
	return max(c.Game().MinPlayers, min(c.Game().UsualPlayers, bots))
}

// Definition names the settings that must be equal for the ladder's matches to count together.
func (c *Config) Definition() string {
	spelled := c.Plan.Definition()
	delete(spelled, "seed")
	spelled["game"] = []string{c.Game().Name}
	all, _ := json.Marshal([]any{spelled, c.Plan.Maps, c.Game().RulesVersion, c.Plan.Timed, c.Players}) // plain data
	return fmt.Sprintf("%x", sha256.Sum256(all))
}
