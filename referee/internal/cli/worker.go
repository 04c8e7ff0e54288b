package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/cluster"
	"botmatch/referee/internal/show/progress"
)

func workerCommand() *cli.Command {
	return &cli.Command{
		Name:      "worker",
		Usage:     "play the matches of a cluster's tournaments",
		UsageText: "referee worker --cluster URL [flags]",
		Description: `It serves every tournament and comparison on the server until it is stopped.
It needs only the interpreters and compilers of the bots.

Example:
  referee worker --cluster nats://10.0.0.5 --jobs 8`,
		Flags: append([]cli.Flag{
			&cli.IntFlag{Name: "jobs", Base: 10, Usage: "play `N` matches at once", DefaultText: "one a core"},
			&cli.BoolFlag{Name: "sandbox", Value: true, Usage: "confine the bots and their builds"},
			&cli.BoolFlag{Name: "no-sandbox", Usage: "trust the bots, unless their tournament has --sandbox"},
			&cli.StringSliceFlag{Name: "allow", KeepSpace: true, Usage: "a further `PATH` that sandboxed bots may read"},
			&cli.StringFlag{Name: "cache", Usage: "the `DIR` for bots and builds; nothing else is written", DefaultText: "in the user's cache folder"},
		}, accessFlags()...),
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
	case c.IsSet("sandbox") && c.Bool("sandbox") && c.Bool("no-sandbox"):
		return usageError(c, "--sandbox and --no-sandbox contradict each other")
	}
	p, err := plan.Settings{Jobs: ifSet(c, "jobs", c.Int), Sandbox: true, Allow: c.StringSlice("allow")}.Resolve()
	if err != nil {
		return err
	}
	w := &cluster.Worker{Jobs: min(p.Jobs, cluster.MaxJobs), Sandbox: c.Bool("sandbox") && !c.Bool("no-sandbox"), Allow: p.Limits.Allow}
	if w.Conn, err = cluster.Connect(c.Context, access, new(progress.Meter).Say); err != nil {
		return err
	}
	defer w.Conn.Close()
	if w.Cache, err = openWorkerCache(c.String("cache")); err != nil {
		return fmt.Errorf("the worker needs a cache folder, which --cache can name: %w", err)
	}
	defer w.Cache.Close()
	if w.Sandbox {
		if err := trySandbox(w.Allow); err != nil {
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
