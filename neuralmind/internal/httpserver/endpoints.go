package httpserver

import (
	"net/http"
	"reflect"
	"sync"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	jsonMedia  = "application/json"
	healthPath = "/health"
	eventsPath = "/api/events"
)

// endpoint is a route that is not one command.
type endpoint struct {
	method, path, summary string
	// body is nil if the request has none.
	body, result reflect.Type
	media        string
	handler      http.Handler
}

func (s *server) endpoints(meter *meter) (all []endpoint) {
	description := sync.OnceValue(func() document { return describe(routes(), all) })
	return []endpoint{
		posted("/api/open", "Open an indexed file in the user's editor", s.open),
		posted("/store", "Keep a lesson, with Simba's keys", s.store),
		posted("/recall", "Find lessons, with Simba's keys", s.recall),
		{method: http.MethodGet, path: eventsPath, summary: "Follow the project's activity; each event's data is one of these objects",
			media: "text/event-stream", result: reflect.TypeFor[record.Activity](), handler: http.HandlerFunc(s.events)},
		{method: http.MethodGet, path: healthPath, summary: "Say that the server is up",
			media: jsonMedia, result: reflect.TypeFor[liveness](), handler: replying(s.health)},
		{method: http.MethodGet, path: "/metrics", summary: "Report to Prometheus",
			media: "text/plain", result: reflect.TypeFor[string](), handler: meter},
		{method: http.MethodGet, path: "/openapi.json", summary: "Describe this API",
			media: jsonMedia, result: reflect.TypeFor[map[string]any](), handler: replying(func(*http.Request) (any, error) { return description(), nil })},
	}
}

func posted[Body, Result any](path, summary string, answer func(*http.Request, Body) (Result, error)) endpoint {
	handler := replying(func(r *http.Request) (any, error) {
		var body Body
		if err := readBody(r, &body); err != nil {
			return nil, err
		}
		result, err := answer(r, body)
		if err != nil {
			return nil, err
		}
		return result, nil
	})
	return endpoint{
		method: http.MethodPost, path: path, summary: summary, handler: handler,
		media: jsonMedia, body: reflect.TypeFor[Body](), result: reflect.TypeFor[Result](),
	}
}

// liveness is given without a token, so it says nothing of the project.
type liveness struct {
	Status  string `json:"status"`
	Version string `json:"version"`
	Uptime  int    `json:"uptime" jsonschema_description:"In seconds"`
}

func (s *server) health(*http.Request) (any, error) {
	return liveness{"ok", cli.Version, int(time.Since(s.started).Seconds())}, nil
}
