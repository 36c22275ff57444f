package httpserver

import (
	"net/http"
	"reflect"

	"neuralmind/neuralmind/internal/analysis"
	"neuralmind/neuralmind/internal/asking"
	"neuralmind/neuralmind/internal/checkup"
	"neuralmind/neuralmind/internal/deciding"
	"neuralmind/neuralmind/internal/facts"
	"neuralmind/neuralmind/internal/finding"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/judging"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/mapping"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/reviewing"
	"neuralmind/neuralmind/internal/sharing"
	"neuralmind/neuralmind/internal/storage"
	"neuralmind/neuralmind/internal/tending"
	"neuralmind/neuralmind/internal/usage"
	"neuralmind/neuralmind/internal/wiring"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// routes lists the commands that are served. allowed.go lists the flags that they are served with.
func routes() []route {
	memory := sharing.Memory(learned.Inspect)
	return []route{
		reads[finding.QueryResult](finding.Query),
		reads[finding.SearchResult](finding.Search),
		reads[finding.SkeletonResult](finding.Skeleton),
		reads[finding.WakeupResult](finding.Wakeup),

		reads[asking.Envelope](asking.Ask).declining(),
		reads[asking.Envelope](asking.Ask).declining().at("/ask"),

		reads[mapping.Picture](mapping.Map),
		reads[mapping.Panel](mapping.Show),
		reads[wiring.ImpactResult](wiring.Impact),
		reads[wiring.NeighborsResult](wiring.Structural).or(reflect.TypeFor[wiring.BlastRadiusResult]()),
		reads[reviewing.View](reviewing.Review),
		reads[analysis.GapsResult](analysis.Gaps).or(reflect.TypeFor[analysis.EndpointsResult]()),

		writes[noting.RememberResult](noting.Remember),
		reads[noting.ListResult](noting.Recall),
		writes[noting.ForgetResult](noting.Forget),
		reads[noting.ListResult](noting.Lessons, "list"),
		reads[noting.ShowResult](noting.Lessons, "show"),
		reads[deciding.WhyResult](deciding.Why),
		reads[[]deciding.Decision](deciding.Decisions, "list"),
		reads[[]deciding.Decision](deciding.Decisions, "query"),
		reads[[]deciding.Decision](deciding.Decisions, "audit"),
		writes[deciding.Decision](deciding.Decisions, "record"),
		writes[deciding.Decision](deciding.Decisions, "amend"),
		writes[deciding.Decision](deciding.Decisions, "invalidate"),
		writes[deciding.Decision](deciding.Decisions, "restore"),
		reads[facts.ListResult](facts.Facts, "query"),
		reads[facts.ListResult](facts.Facts, "neighbors"),
		writes[facts.ListResult](facts.Facts, "add"),
		writes[facts.ListResult](facts.Facts, "invalidate"),

		reads[tending.NextResult](tending.Next),
		writes[judging.FeedbackResult](judging.Feedback),
		reads[learned.InspectResult](memory, "inspect"),
		writes[sharing.ResetResult](memory, "reset"),
		reads[learned.SynapsesResult](tending.Synapse, "stats"),
		reads[tending.NeighborsResult](tending.Synapse, "neighbors"),
		reads[tending.ListResult](tending.Synapse, "list"),
		writes[tending.ForgetResult](tending.Synapse, "forget"),
		writes[tending.PruneResult](tending.Synapse, "prune"),

		writes[indexing.BuildResult](indexing.Build),
		reads[indexing.StatsResult](indexing.Stats),
		reads[checkup.StatusResult](checkup.Status),
		reads[checkup.HealthResult](checkup.Health),
		reads[storage.LocationsResult](storage.Locations),

		reads[usage.Balance](usage.Savings),
		reads[usage.Report](usage.Metrics),
		reads[[]record.Activity](usage.Activity),
	}
}

type route struct {
	path   string
	verb   cli.Verb
	writes bool
	// declines is set when the result may be a refusal, which is sent with 422.
	declines bool
	// results are types whose JSON is the command's.
	results []reflect.Type
}

// reads serves a command, or the member of its family with the given name.
func reads[Result any](verb cli.Verb, member ...string) route {
	r := route{path: "/api/" + verb.Name, verb: verb, results: []reflect.Type{reflect.TypeFor[Result]()}}
	for _, name := range member {
		r.path += "/" + name
		r.verb, _ = cli.Tool{Verbs: r.verb.Verbs}.Verb(name)
	}
	return r
}

func writes[Result any](verb cli.Verb, member ...string) route {
	r := reads[Result](verb, member...)
	r.writes = true
	return r
}

// or adds a result that some flag chooses.
func (r route) or(result reflect.Type) route {
	r.results = append(r.results, result)
	return r
}

func (r route) at(path string) route {
	r.path = path
	return r
}

func (r route) declining() route {
	r.declines = true
	return r
}

func (r route) methods() []string {
	if r.writes {
		return []string{http.MethodPost}
	}
	return []string{http.MethodGet, http.MethodPost}
}
