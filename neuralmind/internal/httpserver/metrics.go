package httpserver

import (
	"context"
	"errors"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"neuralmind/neuralmind/internal/checkup"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/neuralmind/internal/usage"
)

const metricPrefix = "neuralmind_"

// meter counts requests, and reports them along with the state of the project.
type meter struct {
	server   *server
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newMeter(s *server) *meter {
	return &meter{
		server: s,
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: metricPrefix + "http_requests_total", Help: "Requests that were answered.",
		}, []string{"route", "code"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: metricPrefix + "http_request_duration_seconds", Help: "How long answers took.",
		}, []string{"route"}),
	}
}

// watch labels a request by its route and not its path, of which a client could invent any number.
func (m *meter) watch(routes *http.ServeMux, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, route := routes.Handler(r)
		labels := prometheus.Labels{"route": route}
		var watched http.Handler = promhttp.InstrumentHandlerCounter(m.requests.MustCurryWith(labels), next)
		if route != eventsPath {
			watched = promhttp.InstrumentHandlerDuration(m.seconds.MustCurryWith(labels), watched)
		}
		watched.ServeHTTP(w, r)
	})
}

func (m *meter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	health, err := callFor[indexHealth](r.Context(), m.server, checkup.Health)
	if errors.As(err, new(*policy.Refusal)) {
		reply(w, nil, err)
		return
	}
	scrape := prometheus.NewRegistry()
	scrape.MustRegister(m.requests, m.seconds)
	scrape.MustRegister(indexMetrics(health)...)
	scrape.MustRegister(m.server.ledgerMetrics(r.Context())...)
	promhttp.HandlerFor(scrape, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}

// indexHealth is the part of the command's JSON that is measured.
type indexHealth struct {
	Healthy bool `json:"healthy"`
	Index   *struct {
		Nodes     int     `json:"node_count"`
		LastBuild float64 `json:"last_build"`
	} `json:"index"`
	Freshness struct {
		Missing []string `json:"missing_from_graph"`
		Gone    []string `json:"gone_from_disk"`
		Changed []string `json:"changed_since_graph"`
	} `json:"freshness"`
	Behind    float64 `json:"behind_seconds"`
	Megabytes float64 `json:"disk_usage_mb"`
}

func indexMetrics(health indexHealth) []prometheus.Collector {
	readable := health.Index != nil
	up := gauge("index_up", "1 if the index can be read.", oneIf(readable))
	if !readable {
		return []prometheus.Collector{up}
	}
	drift := health.Freshness
	return []prometheus.Collector{
		up,
		gauge("index_healthy", `1 if "neuralmind health" passes.`, oneIf(health.Healthy)),
		gauge("index_nodes", "Files and symbols in the index.", health.Index.Nodes),
		gauge("index_size_bytes", "The index's size on disk, roughly.", health.Megabytes*1e6),
		gauge("index_built_timestamp_seconds", "When the index was last written.", health.Index.LastBuild),
		gauge("index_stale_files", "Files that were added, changed or deleted since.", len(drift.Missing)+len(drift.Gone)+len(drift.Changed)),
		gauge("index_behind_seconds", "How far the index lags behind the files.", health.Behind),
	}
}

func (s *server) ledgerMetrics(ctx context.Context) []prometheus.Collector {
	b, err := callFor[usage.Balance](ctx, s, usage.Savings)
	up := gauge("ledger_up", "1 if the usage ledger can be read.", oneIf(err == nil))
	if err != nil {
		return []prometheus.Collector{up}
	}
	return []prometheus.Collector{
		up,
		counter("queries_total", "Queries, from every agent and process.", b.Queries),
		counter("queries_unanswered_total", "Queries that found nothing.", b.Unanswered),
		counter("searches_total", "Searches.", b.Searches),
		counter("wakeups_total", "Overviews of the project.", b.Wakeups),
		counter("injections_total", "Prompts that a hook added code to.", b.Injected),
		counter("tokens_used_total", "Tokens that were handed over.", b.Used),
		counter("tokens_baseline_total", "An estimate of the tokens that would have been read instead.", b.Baseline),
		gauge("tokens_saved", `What "neuralmind savings" reports, which can fall.`, b.Saved),
	}
}

func gauge[N int | float64](name, help string, value N) prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: metricPrefix + name, Help: help}, func() float64 { return float64(value) })
}

func counter(name, help string, value int) prometheus.Collector {
	return prometheus.NewCounterFunc(prometheus.CounterOpts{Name: metricPrefix + name, Help: help}, func() float64 { return float64(value) })
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
