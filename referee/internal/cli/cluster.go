package cli

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"botmatch/referee/internal/bot/build"
	"botmatch/referee/internal/bot/sandbox"
	"botmatch/referee/internal/event/tournament"
	"botmatch/referee/internal/plan"
	"botmatch/referee/internal/play/cluster"
	"botmatch/referee/internal/play/match"
	"botmatch/referee/internal/play/record"
	"botmatch/referee/internal/show/progress"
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
	flags := []cli.Flag{&cli.StringFlag{Name: "cluster", Category: clusterCategory, Usage: "the `URL` of the NATS server where tournaments and workers meet"}}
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

// venue is where a tournament or a comparison is played: here, or on a cluster. The caller must close it.
type venue struct {
	*session
	pool    tournament.Pool
	meter   progress.Meter
	closers []func()
}

// openVenue is [prepare] for the command's arguments, among which no human may be.
func openVenue(c *cli.Context, settings plan.Settings, players int, options build.Options) (*venue, error) {
	v := new(venue)
	open := v.openLocal
	if c.IsSet("cluster") {
		open = v.openCluster
	} else {
		for _, flag := range coordinatorFlags() {
			if name := flag.Names()[0]; c.IsSet(name) {
				return nil, usageError(c, "--%s needs --cluster", name)
			}
		}
	}
	if err := open(c, settings, players, options); err != nil {
		v.close()
		return nil, err
	}
	return v, nil
}

func (v *venue) openLocal(c *cli.Context, settings plan.Settings, players int, options build.Options) (err error) {
	if v.session, err = prepare(c, settings, players, c.Args().Slice(), options); err != nil {
		return err
	}
	v.pool, v.closers = tournament.Local(v.runner), append(v.closers, v.session.close)
	if slices.ContainsFunc(v.bots, func(bot build.Bot) bool { return bot.Human }) {
		return errors.New("a human can play only in `referee run`")
	}
	return nil
}

// openCluster builds the bots here too, which tells a broken bot from a worker
// that is unfit for it. Like the workers it uses the sandbox, if there is one.
func (v *venue) openCluster(c *cli.Context, settings plan.Settings, players int, options build.Options) error {
	ackWait, err := plan.ParseDuration(c.String("ack-wait"))
	if err != nil || ackWait < time.Second/2 {
		return usageError(c, "--ack-wait must be a time of at least 500ms")
	}
	asked, err := settings.Resolve()
	if err != nil {
		return err
	}
	conn, err := cluster.Connect(c.Context, readAccess(c), v.meter.Say)
	if err != nil {
		return err
	}
	v.closers = append(v.closers, conn.Close)
	confined := settings
	confined.Sandbox = settings.Sandbox || trySandbox(nil) == nil
	if err := v.openLocal(c, confined, players, options); err != nil {
		return err
	}
	if v.Limits = asked.Limits; c.Bool("dry-run") {
		v.pool = sandboxed(v.pool, confined.Sandbox)
		return nil
	}
	cargo, err := cluster.Pack(v.bots)
	if err != nil {
		return err
	}
	v.closers = append(v.closers, cargo.Close)
	for _, bot := range v.bots {
		if bot.Broken != "" && !options.KeepBroken {
			return errors.New(bot.Broken)
		}
	}
	v.pool = (&cluster.Coordinator{Conn: conn, Cargo: cargo, Game: v.Game, AckWait: ackWait}).Play
	return nil
}

func trySandbox(allow []string) error {
	box, err := sandbox.New(allow)
	if err != nil {
		return err
	}
	return box.Close()
}

func sandboxed(pool tournament.Pool, on bool) tournament.Pool {
	return func(ctx context.Context, specs iter.Seq[match.Spec], done func(*record.Match) error) error {
		return pool(ctx, func(yield func(match.Spec) bool) {
			specs(func(spec match.Spec) bool {
				spec.Limits.Sandbox = on
				return yield(spec)
			})
		}, done)
	}
}

func (v *venue) close() {
	for _, closer := range slices.Backward(v.closers) {
		closer()
	}
}
