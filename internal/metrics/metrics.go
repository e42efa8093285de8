// Package metrics is what the server tells Prometheus. No label holds text from a client.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

const prefix = "mapweave_"

// Metrics belongs to one server.
type Metrics struct {
	registry *prometheus.Registry
	factory  promauto.Factory

	Refusals *prometheus.CounterVec // by reason
	Drops    *prometheus.CounterVec // by reason
	Commit   prometheus.Histogram
	FanOut   prometheus.Histogram
}

// New returns metrics with a registry of their own.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	byReason := func(name, help string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, []string{"reason"})
	}
	latency := func(name, help string) prometheus.Histogram {
		return factory.NewHistogram(prometheus.HistogramOpts{Name: prefix + name, Help: help, Buckets: prometheus.ExponentialBuckets(0.000125, 2, 16)})
	}
	return &Metrics{
		registry: registry, factory: factory,
		Refusals: byReason("refusals_total", "Messages that were refused."),
		Drops:    byReason("drops_total", "Messages that were dropped without an answer."),
		Commit:   latency("commit_seconds", "Time to make one group of edits durable, retries included."),
		FanOut:   latency("fanout_seconds", "Time from reading a batch of moves to having sent it, the commit included."),
	}
}

// Gauge adds a value that is read at each scrape.
func (m *Metrics) Gauge(name, help string, read func() float64) {
	m.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help}, read)
}

// Counter adds a running total that is read at each scrape.
func (m *Metrics) Counter(name, help string, read func() uint64) {
	m.factory.NewCounterFunc(prometheus.CounterOpts{Name: prefix + name, Help: help}, func() float64 { return float64(read()) })
}

// Handler serves /metrics.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
