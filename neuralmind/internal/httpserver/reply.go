package httpserver

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/serving"
)

// maxBody has room for a pasted stack trace, and stays under what one argument of a process may hold.
const maxBody = 100 << 10

// statusAbandoned keeps a request that its client gave up from being counted as a fault.
const statusAbandoned = 499

// The codes that only this door has.
const (
	codeUnauthorized = "unauthorized"
	codeMethod       = "method_not_allowed"
	codeTooLarge     = "too_large"
	codeMediaType    = "unsupported_media_type"
	codeNoAnswer     = "no_answer"
	codeNoEditor     = "no_editor"
	codeBusy         = "busy"
)

var statuses = map[string]int{
	serving.CodeInvalid:  http.StatusBadRequest,
	codeUnauthorized:     http.StatusUnauthorized,
	serving.CodeDenied:   http.StatusForbidden,
	serving.CodeNotFound: http.StatusNotFound,
	codeMethod:           http.StatusMethodNotAllowed,
	serving.CodeNotBuilt: http.StatusConflict,
	codeNoEditor:         http.StatusConflict,
	codeTooLarge:         http.StatusRequestEntityTooLarge,
	codeMediaType:        http.StatusUnsupportedMediaType,
	codeNoAnswer:         http.StatusUnprocessableEntity,
	serving.CodeStorage:  http.StatusInternalServerError,
	codeBusy:             http.StatusServiceUnavailable,
}

// replying is a handler that answers with JSON.
type replying func(*http.Request) (any, error)

func (answer replying) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	result, err := answer(r)
	if r.Context().Err() != nil {
		w.WriteHeader(statusAbandoned)
		return
	}
	reply(w, result, err)
}

// reply sends a result. A problem is added to the result's keys, which may hold candidates or near misses.
func reply(w http.ResponseWriter, result any, problem error) {
	status := http.StatusOK
	if problem != nil {
		failure := serving.AsFailure(problem)
		status, result = statuses[failure.Code], merged(result, failure)
	}
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result); err != nil {
		reply(w, nil, err)
		return
	}
	w.Header().Set("Content-Type", jsonMedia)
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // the client may have gone
}

// merged returns the keys of those values that are JSON objects.
func merged(values ...any) (keys map[string]json.RawMessage) {
	for _, value := range values {
		_ = convert(value, &keys) // anything else adds no keys
	}
	return keys
}

// convert reads a value's JSON into another.
func convert(from, to any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, to)
}

func only(next http.Handler, methods ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !slices.Contains(methods, r.Method) {
			w.Header().Set("Allow", strings.Join(methods, ", "))
			reply(w, nil, serving.Fail(codeMethod, "%s takes %s", r.URL.Path, strings.Join(methods, " or ")))
			return
		}
		next.ServeHTTP(w, r)
	})
}

// readBody decodes a request's JSON object. An empty body is an empty object.
func readBody(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return serving.Fail(codeTooLarge, "the body is over %d KiB; shorten it", maxBody>>10)
	}
	if body = bytes.TrimPrefix(body, []byte("\ufeff")); err != nil || len(body) == 0 {
		return err
	}
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != jsonMedia {
		return serving.Fail(codeMediaType, `send a JSON object, with "Content-Type: application/json"`)
	}
	err = json.Unmarshal(body, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return serving.Invalid("the body must be a JSON object, not %s", wrong.Value)
		}
		return serving.Invalid("%q must be of type %v, not %s", wrong.Field, wrong.Type, wrong.Value)
	}
	if err != nil {
		return serving.Invalid("the body is not JSON: %v", err)
	}
	return nil
}
