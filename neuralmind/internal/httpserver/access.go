package httpserver

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"neuralmind/neuralmind/internal/policy"
)

// sameTool names the MCP tool that does a route's work, where the path does not spell it.
var sameTool = map[string]string{
	"/api/structural":           "structural_neighbors",
	"/api/gaps":                 "structural_gaps",
	"/api/next":                 "next_likely",
	"/api/synapse/neighbors":    "synaptic_neighbors",
	"/api/decisions/query":      "query_decisions",
	"/api/decisions/audit":      "audit_decisions",
	"/api/decisions/record":     "record_decision",
	"/api/decisions/invalidate": "invalidate_decision",
	"/store":                    "remember",
}

type callKey struct{}

// asTool marks a route's requests with the tool that a policy knows them as.
func asTool(path string, writes bool, next http.Handler) http.Handler {
	spelled := strings.NewReplacer("/", "_", "-", "_").Replace(strings.TrimPrefix(path[1:], "api/"))
	tool := cmp.Or(sameTool[path], spelled)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		product, _, _ := strings.Cut(r.UserAgent(), " ")
		name, version, _ := strings.Cut(product, "/")
		call := policy.Call{
			Door: policy.HTTP, Tool: tool, Writes: writes, Routine: path == "/metrics", Client: policy.NewClient(name, version),
			Caller: policy.Caller{Actor: r.Header.Get("NeuralMind-Actor"), Role: r.Header.Get("NeuralMind-Role")},
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callKey{}, call)))
	})
}

func callOf(ctx context.Context) policy.Call { return ctx.Value(callKey{}).(policy.Call) }
