package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/play/cluster"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
	"botmatch/referee/internal/show/progress"
)

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:      "worker",
		Usage:     "play the matches of a cluster's tournaments",
		UsageText: "referee worker --cluster URL [flags]",
		Description: `It serves every tournament, comparison and suite on the server until it is stopped.
It needs only the interpreters and compilers of the bots.

Example:
  referee worker --cluster nats://10.0.0.5 --jobs 8`,
		Flags: slices.Concat(
			[]cli.Flag{&cli.StringFlag{Name: "cache", Usage: "the `DIR` for bots and builds; nothing else is written", DefaultText: "in the user's cache folder"}},
			settingFlags(func(s *settings.Setting) bool { return s.Reach == settings.Confinement || s.Reach == settings.Machine }, map[string]string{"sandbox": "on"}),
			accessFlags(),
		),
		Action: work,
	}
}

func work(c *cli.Context) error {
	access := readAccess(c)
	switch {
	case c.NArg() > 0:
		return usageError(c, "a worker takes no arguments: name the server as --cluster URL")
	case access.URL == "":
		return usageError(c, "name the server, as --cluster nats://HOST")
	}
	values := readSettings(c)
	confines := !c.Bool("no-sandbox") && (c.Bool("sandbox") || !c.IsSet("sandbox"))
	values.Set("sandbox", "true") // a coordinator may ask for it anyway, and then --allow holds
	p, err := values.Resolve()
	if err != nil {
		return err
	}
	w := &cluster.Worker{Pool: &pool.Local{Jobs: min(p.Jobs, cluster.MaxJobs)}, Sandbox: confines, Allow: p.Allow}
	if w.Conn, err = cluster.Connect(c.Context, access, new(progress.Meter).Say); err != nil {
		return err
	}
	defer w.Conn.Close()
	if w.Cache, err = openWorkerCache(c.String("cache")); err != nil {
		return fmt.Errorf("the worker needs a cache folder, which --cache can name: %w", err)
	}
	defer w.Cache.Close()
	defer w.Pool.Close()
	if w.Sandbox {
		if _, err := w.Pool.Sandbox(p.Conditions); err != nil {
			return fmt.Errorf("%w\nA worker runs whatever it is sent, so it needs the sandbox. If you trust all who can reach the server, add --no-sandbox", err)
		}
	}
	return w.Serve(c.Context)
}

func openWorkerCache(dir string) (*cluster.Cache, error) {
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		dir = filepath.Join(base, "referee", "worker")
	}
	return cluster.OpenCache(dir)
}
