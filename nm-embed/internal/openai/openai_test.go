package openai

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"neuralmind/nm-embed/internal/embedding"
	"neuralmind/schema/settings"
)

const (
	key       = "made-up-key"
	oneVector = `{"data":[{"index":0,"embedding":[1]}]}`
)

var oneText = []embedding.Text{{Words: "a", MaxTokens: 9}}

// serve returns an embedder that records its waits instead of sleeping.
func serve(t *testing.T, handler http.HandlerFunc) (*Embedder, *[]time.Duration) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	embedder, err := New(settings.Embedder{URL: server.URL + "/v1/", Model: "m", APIKey: key})
	if err != nil {
		t.Fatal(err)
	}
	var waits []time.Duration
	embedder.sleep = func(_ context.Context, delay time.Duration) error {
		waits = append(waits, delay)
		return nil
	}
	return embedder, &waits
}

func TestVectorsAreOrderedAndNormalized(t *testing.T) {
	embedder, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		var got request
		err := json.NewDecoder(r.Body).Decode(&got)
		want := request{Model: "m", Input: []string{"éé", "."}, Format: "float"}
		if err != nil || !reflect.DeepEqual(got, want) || r.URL.Path != "/v1/embeddings" || r.Header.Get("Authorization") != "Bearer "+key {
			t.Errorf("%s received %+v, %v", r.URL, got, err)
		}
		io.WriteString(w, `{"data":[{"index":1,"embedding":[0,2]},{"index":0,"embedding":[3,4]}]}`)
	})
	result, err := embedder.Embed(t.Context(), []embedding.Text{{Words: "éééé", MaxTokens: 1}, {MaxTokens: 1}})
	if err != nil || !reflect.DeepEqual(result.Vectors, [][]float32{{0.6, 0.8}, {0, 1}}) || result.Model.Dimensions != 2 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestRetries(t *testing.T) {
	for _, c := range []struct {
		status       int
		header, body string
		retries      int
	}{
		{503, "", "busy", 2},
		{429, "", `{"error":{"code":"insufficient_quota"}}`, 0},
		{429, "Retry-After: 3600", "", 0},
		{500, "", `{"error":{"code":500,"message":"input is too large to process"}}`, 0},
		{500, "X-Should-Retry: false", "", 0},
		{400, "X-Should-Retry: true", "", 2},
		{401, "", `{"error":{"message":"wrong key ` + key + `"}}`, 0},
	} {
		embedder, waits := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			if name, value, ok := strings.Cut(c.header, ": "); ok {
				w.Header().Set(name, value)
			}
			http.Error(w, c.body, c.status)
		})
		_, err := embedder.Embed(t.Context(), oneText)
		if err == nil || len(*waits) != c.retries || strings.Contains(err.Error(), key) {
			t.Errorf("%+v: got %v after waits of %v", c, err, *waits)
		}
	}
}

func TestTheServerSetsTheWait(t *testing.T) {
	replies := make(chan [2]string, 2)
	replies <- [2]string{"Retry-After-Ms", "20"}
	replies <- [2]string{"Retry-After", "1.5"}
	close(replies)
	embedder, waits := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		if header, ok := <-replies; ok {
			w.Header().Set(header[0], header[1])
			w.WriteHeader(http.StatusTooManyRequests)
		}
		io.WriteString(w, oneVector)
	})
	_, err := embedder.Embed(t.Context(), oneText)
	if err != nil || !slices.Equal(*waits, []time.Duration{20 * time.Millisecond, 1500 * time.Millisecond}) {
		t.Errorf("got %v after waits of %v", err, *waits)
	}
}

func TestBadRepliesAreRefused(t *testing.T) {
	for body, want := range map[string]string{
		"<html>":  "not a list",
		oneVector: "1 embeddings for 2",
		`{"data":[{"embedding":[1]},{"embedding":[1]}]}`:             "repeated index",
		`{"data":[{"embedding":[1]},{"index":1,"embedding":[0]}]}`:   "zero",
		`{"data":[{"embedding":[1]},{"index":1,"embedding":[1,2]}]}`: "2 dimensions",
	} {
		embedder, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, body) })
		if _, err := embedder.Embed(t.Context(), slices.Repeat(oneText, 2)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", body, err)
		}
	}
}
