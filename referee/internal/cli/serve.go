package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/server/config"
)

// serverProgram has the libraries that would slow every start of the referee.
const serverProgram = "referee-server"

// Server does the work of `serve` and `contest`.
type Server interface {
	Serve(ctx context.Context, dir string, h config.Hosting) error
	New(dir, game string) error
	Roster(ctx context.Context, dir, file, site string) error
	Token(ctx context.Context, dir, id string) error
	Link(ctx context.Context, dir, id, site string) error
	Reference(ctx context.Context, dir, name, bot string) error
	Backup(ctx context.Context, dir, file string) error
	Restore(ctx context.Context, file, dir string) error
	Export(ctx context.Context, dir, out string) error
}

// server is nil except in the server's own program.
var server Server

// MainWith is [Main] for the server's own program.
func MainWith(s Server, args []string) int {
	server = s
	return Main(args)
}

// inServer makes an action that the referee hands over to the server's program, which takes its place as the same process.
func inServer(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		if server != nil {
			return action(c)
		}
		self, err := os.Executable()
		if err == nil {
			self, err = filepath.EvalSymlinks(self)
		}
		if err != nil {
			return err
		}
		path, err := exec.LookPath(filepath.Join(filepath.Dir(self), serverProgram))
		if err != nil {
			if path, err = exec.LookPath(serverProgram); err != nil {
				return fmt.Errorf("%s is neither beside the referee nor on PATH; it comes in a release, and with `go install ./referee/...`", serverProgram)
			}
		}
		return syscall.Exec(path, append([]string{path}, os.Args[1:]...), os.Environ())
	}
}

func publicURLFlag(usage string) cli.Flag { return &cli.StringFlag{Name: "public-url", Usage: usage} }

func readPublicURL(c *cli.Context) (string, error) {
	site, err := config.SiteURL(c.String("public-url"))
	if err != nil {
		return "", fmt.Errorf("--public-url: %w", err)
	}
	return site, nil
}

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:      "serve",
		Usage:     "run a contest's site, where people submit bots to a ladder",
		UsageText: "referee serve [flags] DIR",
		Description: `DIR holds the whole contest, and is made if it does not exist. Its settings are in contest.toml.
The first start prints a one-time link for the organiser.

Examples:
  referee serve spring
  referee serve spring --listen 127.0.0.1:9000 --public-url https://contest.example.edu`,
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "listen", Value: config.UsualListen, Usage: "the `HOST:PORT` to listen on"},
			publicURLFlag("the `URL` at which people reach it, as through a proxy"),
			&cli.StringFlag{Name: "tls-cert", Usage: "serve HTTPS, with the certificate in `FILE`"},
			&cli.StringFlag{Name: "tls-key", Usage: "the `FILE` of its key"},
		}, coordinatorFlags()...),
		Action: inServer(serve),
	}
}

func serve(c *cli.Context) (err error) {
	h := config.Hosting{Listen: cmp.Or(c.String("listen"), config.UsualListen), Cert: c.String("tls-cert"), Key: c.String("tls-key")}
	switch {
	case c.NArg() != 1:
		return usageError(c, "name the contest's folder, as in `referee serve spring`")
	case (h.Cert == "") != (h.Key == ""):
		return usageError(c, "--tls-cert and --tls-key go together")
	}
	if _, err := strconv.Atoi(h.Listen); err == nil { // a port alone
		h.Listen = "127.0.0.1:" + h.Listen
	}
	if h.URL, err = readPublicURL(c); err != nil {
		return err
	}
	if err := keepCredentials(c); err != nil {
		return err
	}
	h.Open = func(jobs int, under pool.Conditions, say func(string)) (pool.Pool, error) {
		return openConfining(c, jobs, under, say)
	}
	return server.Serve(c.Context, c.Args().First(), h)
}

// keepCredentials moves a cluster's credentials from the environment into the flags, since a server connects more than once.
func keepCredentials(c *cli.Context) error {
	access := readAccess(c)
	for _, credential := range credentials(&access) {
		if c.IsSet("cluster") && *credential.value != "" {
			if err := c.Set(credential.flag, *credential.value); err != nil {
				return err
			}
		}
	}
	return nil
}

func openConfining(c *cli.Context, jobs int, under pool.Conditions, say func(string)) (pool.Pool, error) {
	local := &pool.Local{Jobs: jobs}
	if key := c.String("tls-key"); key != "" {
		local.Hide(key)
	}
	if _, err := local.Sandbox(under); err != nil {
		return nil, fmt.Errorf("a contest's bots are always confined, and %w", err)
	}
	coordinator, err := openCoordinator(c, local, say)
	switch {
	case err != nil:
		local.Close()
		return nil, err
	case coordinator != nil:
		return coordinator, nil
	}
	return local, nil
}
