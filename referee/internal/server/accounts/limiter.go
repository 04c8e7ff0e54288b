package accounts

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// limiter allows each key a burst of tries, and then one more in every gap.
type limiter struct {
	burst int
	gap   time.Duration

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

func newLimiter(burst int, gap time.Duration) *limiter {
	return &limiter{burst: burst, gap: gap, buckets: map[string]*rate.Limiter{}}
}

func (l *limiter) allow(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.swept) > time.Minute {
		l.swept = time.Now()
		maps.DeleteFunc(l.buckets, func(_ string, bucket *rate.Limiter) bool { return bucket.Tokens() >= float64(l.burst) })
	}
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(rate.Every(l.gap), l.burst)
	}
	return l.buckets[key].Allow()
}

func (l *limiter) forget(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.buckets, key)
}
