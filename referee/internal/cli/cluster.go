package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/play/cluster"
	"botmatch/referee/internal/play/pool"
	"botmatch/referee/internal/settings"
)

const clusterCategory = "Cluster:"

// credential is a flag, and the variable that stands in for it. Both are named as in NATS's own tools.
type credential struct {
	flag, variable, usage string
	value                 *string
}

func credentials(a *cluster.Access) []credential {
	return []credential{
		{"user", "NATS_USER", "the user's `NAME`", &a.User},
		{"password", "NATS_PASSWORD", "the user's `PASSWORD`", &a.Password},
		{"token", "NATS_TOKEN", "a `TOKEN`, in place of a user", &a.Token},
		{"creds", "NATS_CREDS", "a credentials `FILE`", &a.Creds},
		{"nkey", "NATS_NKEY", "the `FILE` of a user's seed", &a.NKey},
		{"tlscert", "NATS_CERT", "the `FILE` of a client certificate", &a.Cert},
		{"tlskey", "NATS_KEY", "the `FILE` of its key", &a.Key},
		{"tlsca", "NATS_CA", "the `FILE` of the authority that signed the server's certificate", &a.CA},
	}
}

func accessFlags() []cli.Flag {
	flags := []cli.Flag{&cli.StringFlag{Name: "cluster", Category: clusterCategory, Usage: "the `URL` of the NATS server where the workers are"}}
	for _, c := range credentials(new(cluster.Access)) {
		flags = append(flags, &cli.StringFlag{Name: c.flag, Category: clusterCategory, Usage: c.usage + ", or $" + c.variable})
	}
	return flags
}

func coordinatorFlags() []cli.Flag {
	return append(accessFlags(), &cli.StringFlag{
		Name: "ack-wait", Category: clusterCategory, Value: "10s",
		Usage: "the `TIME` after which a silent worker's match goes to another",
	})
}

// readAccess takes the NATS_ variables out of the environment, so that no build or bot inherits them.
func readAccess(c *cli.Context) cluster.Access {
	access := cluster.Access{URL: cmp.Or(c.String("cluster"), os.Getenv("NATS_URL"))}
	for _, credential := range credentials(&access) {
		*credential.value = cmp.Or(c.String(credential.flag), os.Getenv(credential.variable))
	}
	for _, pair := range os.Environ() {
		if name, _, _ := strings.Cut(pair, "="); strings.HasPrefix(name, "NATS_") {
			os.Unsetenv(name)
		}
	}
	return access
}

// openCoordinator returns nil without --cluster, and for a dry run, whose trial matches are played here.
func openCoordinator(c *cli.Context, local *pool.Local, say func(string)) (*cluster.Coordinator, error) {
	if !c.IsSet("cluster") {
		for _, flag := range coordinatorFlags() {
			if name := flag.Names()[0]; c.IsSet(name) {
				return nil, usageError(c, "--%s needs --cluster", name)
			}
		}
		return nil, nil
	}
	ackWait, err := settings.ParseDuration(c.String("ack-wait"))
	if err != nil || ackWait < time.Second/2 {
		return nil, usageError(c, "--ack-wait must be a time of at least 500ms")
	}
	conn, err := cluster.Connect(c.Context, readAccess(c), say)
	if err != nil {
		return nil, err
	}
	if c.Bool("dry-run") {
		conn.Close()
		return nil, nil
	}
	return cluster.NewCoordinator(conn, ackWait, local), nil
}

// commandLine is the referee's own, less what says where to play, which may hold credentials.
func commandLine() []string {
	words := []string{"referee"}
	for args := os.Args[1:]; len(args) > 0; args = args[1:] {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		if !isFlag(args[0]) || !slices.ContainsFunc(coordinatorFlags(), func(flag cli.Flag) bool { return flag.Names()[0] == name }) {
			words = append(words, args[0])
		} else if !hasValue && len(args) > 1 {
			args = args[1:]
		}
	}
	return words
}
