package cluster

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// stallLimit is how long a download may bring nothing before it is begun again.
const stallLimit = 10 * time.Second

func (q *queue) put(ctx context.Context, name string, content *io.SectionReader) error {
	return q.insist(ctx, transferLimit, func(ctx context.Context) error {
		chunk := uint32(min(128<<10, q.nats.MaxPayload()/2))
		meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: chunk}}
		_, err := q.store.Put(ctx, meta, io.NewSectionReader(content, 0, content.Size()))
		return err
	})
}

// get copies an object, whose name is its hash, to what restart returns for each attempt.
func (q *queue) get(ctx context.Context, name string, restart func() io.Writer) error {
	var final error // which another attempt would not mend
	err := q.insist(ctx, transferLimit, func(ctx context.Context) error {
		ctx, cancel := context.WithCancelCause(ctx)
		defer cancel(nil)
		stall := time.AfterFunc(stallLimit, func() { cancel(errors.New("a download has stalled")) })
		defer stall.Stop()
		object, err := q.store.Get(ctx, name)
		if err != nil {
			return err
		}
		// The client's Read and Close both wait out the deadline, whether or not ctx has ended.
		from, to := io.Pipe()
		context.AfterFunc(ctx, func() { to.CloseWithError(context.Cause(ctx)) })
		go func() {
			defer object.Close()
			_, err := io.Copy(to, object)
			to.CloseWithError(err)
		}()
		hash := sha256.New()
		_, err = io.Copy(io.MultiWriter(restart(), hash, watchdog{stall}), from)
		if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
			final, err = err, nil
		} else if err == nil && fmt.Sprintf("%x", hash.Sum(nil)) != name {
			final = errors.New("its files do not have the hash that they were sent under")
		}
		return err
	})
	return cmp.Or(err, final)
}

// watchdog puts its timer off whenever it is written to.
type watchdog struct{ *time.Timer }

func (w watchdog) Write(data []byte) (int, error) {
	w.Reset(stallLimit)
	return len(data), nil
}

// reserve creates a stream with no limit on its size. In an account that requires
// one, it takes the largest from 1 GiB down that the server grants.
func (c *Conn) reserve(ctx context.Context, create func(ctx context.Context, size int64) error) error {
	const (
		sizeRequired = 10113
		overStream   = 10122 // the account's limit for one
		overStorage  = 10047
	)
	for size := int64(-1); ; {
		err := c.insist(ctx, requestLimit, func(ctx context.Context) error { return create(ctx, size) })
		refusal, ok := errors.AsType[*jetstream.APIError](err)
		switch {
		case ok && size < 0 && refusal.ErrorCode == sizeRequired:
			size = 1 << 30
		case ok && size > 1<<20 && (refusal.ErrorCode == overStream || refusal.ErrorCode == overStorage):
			size /= 3 // so that some is left for the run's other stream
		default:
			return err
		}
	}
}
