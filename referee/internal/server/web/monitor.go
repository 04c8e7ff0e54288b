package web

import (
	"math"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// measure sets up the metrics. Anyone may read them, so they are only counts.
func (s *Site) measure() {
	s.metrics = prometheus.NewRegistry()
	s.metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(s.metrics)
	s.durations = add.NewHistogramVec(prometheus.HistogramOpts{Name: "referee_request_seconds", Help: "The time to answer a request."}, []string{"route"})
	counter := func(name, help string, value func() int64) {
		add.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
	}
	gauge := func(name, help string, value func() (int, error)) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			n, err := value()
			if err != nil {
				return math.NaN()
			}
			return float64(n)
		})
	}
	counter("referee_matches_total", "Trial, ladder and challenge matches played.", func() int64 { return s.options.Status().Played })
	counter("referee_errors_total", "Times that the machine's trouble has held work up.", func() int64 { return s.options.Status().Errors })
	gauge("referee_queued_submissions", "Submissions whose outcome is still to come.", s.contest.Store.QueueLength)
	gauge("referee_jobs", "Matches that can be played at once.", func() (int, error) { return s.options.Status().Jobs, nil })
	gauge("referee_troubles", "Troubles that the Organise page shows now.", func() (int, error) { return len(s.options.Status().Troubles), nil })
}

func (v *visit) metricsPage() error {
	promhttp.HandlerFor(v.metrics, promhttp.HandlerOpts{}).ServeHTTP(v.w, v.r)
	return nil
}

// health is good while a submission could be taken.
func (v *visit) health() error {
	answer := "ok"
	if _, err := v.contest.Store.State(); err != nil {
		v.status, answer = http.StatusServiceUnavailable, "the database cannot be read"
	} else if v.contest.Store.CheckRoom(0) != nil {
		v.status, answer = http.StatusServiceUnavailable, "the disk is full"
	}
	return v.send("text/plain; charset=utf-8", []byte(answer+"\n"))
}
