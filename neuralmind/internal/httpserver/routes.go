package httpserver

import (
	"net/http"
	"reflect"

	"neuralmind/neuralmind/internal/analysis"
	"neuralmind/neuralmind/internal/checkup"
	"neuralmind/neuralmind/internal/deciding"
	"neuralmind/neuralmind/internal/facts"
	"neuralmind/neuralmind/internal/finding"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/judging"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/reviewing"
	"neuralmind/neuralmind/internal/sharing"
	"neuralmind/neuralmind/internal/storage"
	"neuralmind/neuralmind/internal/tending"
	"neuralmind/neuralmind/internal/wiring"
	"neuralmind/schema/cli"
)

// routes lists the commands that are served. allowed.go lists the flags that they are served with.
func routes() []route {
	memory := sharing.Memory(learned.Inspect)
	return []route{
		reads[any](finding.Query),
		reads[any](finding.Search),
		reads[any](finding.Skeleton),
		reads[any](finding.Wakeup),

		reads[any](wiring.Impact),
		reads[any](wiring.Structural),
		reads[any](reviewing.Review),
		reads[any](analysis.Gaps),

		writes[any](noting.Remember),
		reads[any](noting.Recall),
		writes[any](noting.Forget),
		reads[any](noting.Lessons, "list"),
		reads[any](noting.Lessons, "show"),
		reads[any](deciding.Why),
		reads[any](deciding.Decisions, "list"),
		reads[any](deciding.Decisions, "query"),
		reads[any](deciding.Decisions, "audit"),
		writes[any](deciding.Decisions, "record"),
		writes[any](deciding.Decisions, "amend"),
		writes[any](deciding.Decisions, "invalidate"),
		writes[any](deciding.Decisions, "restore"),
		reads[any](facts.Facts, "query"),
		reads[any](facts.Facts, "neighbors"),
		writes[any](facts.Facts, "add"),
		writes[any](facts.Facts, "invalidate"),

		reads[any](tending.Next),
		writes[any](judging.Feedback),
		reads[any](memory, "inspect"),
		writes[any](memory, "reset"),
		reads[any](tending.Synapse, "stats"),
		reads[any](tending.Synapse, "neighbors"),
		reads[any](tending.Synapse, "list"),
		writes[any](tending.Synapse, "forget"),
		writes[any](tending.Synapse, "prune"),

		writes[any](indexing.Build),
		reads[any](indexing.Stats),
		reads[any](checkup.Status),
		reads[any](checkup.Health),
		reads[any](storage.Locations),
	}
}

type route struct {
	path   string
	verb   cli.Verb
	writes bool
	// result is a type whose JSON is the command's.
	result reflect.Type
}

// reads serves a command, or the member of its family with the given name.
func reads[Result any](verb cli.Verb, member ...string) route {
	r := route{path: "/api/" + verb.Name, verb: verb, result: reflect.TypeFor[Result]()}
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

func (r route) methods() []string {
	if r.writes {
		return []string{http.MethodPost}
	}
	return []string{http.MethodGet, http.MethodPost}
}
