package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

func withOrders(t *testing.T) *served {
	s := newServed(t)
	s.write("orders.csv", "region,amount,customer name\nNorth,10,Ann Lee\nNorth,20,Bo Ek\nSouth,5,Cy Orr\nSouth,6,Di Fox\n")
	s.output("neuralmind source add orders.csv")
	return s
}

func TestAskIsServedUnderThePolicy(t *testing.T) {
	s := withOrders(t).overStdio()
	s.expect("ask", arguments{"question": "total amount in North"}, "results.0.@values", "[30]")
	s.expect("ask", arguments{"question": "total amount on Mars"}, "mode", "refused", "error", "Mars")
	s.expect("ask", nil, "code", "invalid_request")
	w := s.listen("")
	for _, path := range []string{"/ask", "/api/ask"} {
		w.call(path, arguments{"question": "total amount by region", "source": "orders"}, http.StatusOK, "results.0.@keys.0", "region")
		w.call(path, arguments{"question": "total amount on Mars"}, http.StatusUnprocessableEntity, "mode", "refused", "[results]", "[null]", "error", "Mars")
	}
	w.call("/openapi.json", nil, http.StatusOK, "paths./ask.post.responses.422.description", "refusal")

	s.write("neuralmind-backend.yaml", "security:\n  roles:\n    builder: [neuralmind_query]\n")
	s.expect("ask", arguments{"question": "total amount"}, "code", "security_denied")
	w.call("/ask", arguments{"question": "total amount"}, http.StatusForbidden)
	s.write("neuralmind-backend.yaml", "security:\n  roles:\n    builder: [neuralmind_ask]\n")
	w.call("/ask", arguments{"question": "total amount"}, http.StatusOK)
}

// mockModel gives its replies in turn, and keeps the requests.
type mockModel struct {
	sync.Mutex
	replies, requests []string
}

func (m *mockModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.Lock()
	defer m.Unlock()
	body, _ := io.ReadAll(r.Body)
	reply, _ := json.Marshal(m.replies[len(m.requests)%len(m.replies)])
	m.requests = append(m.requests, string(body))
	fmt.Fprintf(w, `{"choices":[{"message":{"content":%s}}]}`, reply)
}

// ask returns the envelope, and all that was sent for it.
func (m *mockModel) ask(s *served, question string, replies ...string) (envelope gjson.Result, sent string) {
	m.Lock()
	m.replies, m.requests = replies, nil
	m.Unlock()
	output, _ := s.command("neuralmind ask --json '" + question + "'").Output() // a refusal exits 1
	m.Lock()
	defer m.Unlock()
	return gjson.ParseBytes(output), strings.Join(m.requests, "\n")
}

func TestAModelMayOnlyPickFromTheMenu(t *testing.T) {
	const count, vague = `{"probe":"orders.count"}`, "reckon orders in North"
	s, model := withOrders(t), new(mockModel)
	server := httptest.NewServer(model)
	defer server.Close()
	s.write("config.toml", fmt.Sprintf("[local_models]\nenabled = true\nmodel = \"mock\"\nendpoint = %q\n", server.URL))
	s.output("mkdir -p ~/.config/neuralmind && mv config.toml ~/.config/neuralmind")
	s.write(".neuralmind.yaml", "ask:\n  fallback: true\n")
	if got, sent := model.ask(s, vague, count); got.Get("mode").Str != "refused" || sent != "" {
		t.Errorf("a project turned the fallback on: %s", got)
	}
	s.output("rm .neuralmind.yaml && printf '[ask]\\nfallback = true\\n' >>~/.config/neuralmind/config.toml")

	got, sent := model.ask(s, vague, "```json\n"+count+"\n```")
	if got.Get("mode").Str != "full-menu" || got.Get("results.0.@values.0").Int() != 2 || !strings.Contains(got.Get("reading").Str, "North") {
		t.Errorf("a good pick gave %s", got)
	}
	if !strings.Contains(sent, "orders.count") || strings.Contains(sent, "Ann Lee") || strings.Contains(sent, "South") {
		t.Errorf("the model saw %s", sent)
	}
	if got, _ := model.ask(s, "who summons add_tax", `{"probe":"callers","arguments":{"symbol":"add_tax"}}`); got.Get("probe").Str != "callers" {
		t.Errorf("a good pick about code gave %s", got)
	}

	for _, bad := range [][]string{
		{vague, "The answer is 42."},
		{vague, `{"probe":null}`},
		{vague, `{"probe":"orders.delete"}`},
		{vague, `{"probe":"orders.rows"}`},
		{vague, `{"probe":"orders.count","arguments":{"sql":"SELECT 42"}}`},
		{vague, count, `{"probe":"orders.average"}`},
		{"reckon refunded orders", count},
		{"who summons add_tax", `{"probe":"callers","arguments":{"symbol":"Cart"}}`},
	} {
		if got, sent := model.ask(s, bad[0], bad[1:]...); got.Get("mode").Str != "refused" || sent == "" {
			t.Errorf("%q, with %d bytes sent, gave %s", bad, len(sent), got)
		}
	}
	for _, question := range []string{
		"reckon orders not in North", "reckon orders in mars", "total amount for Mars", "reckon orders over 7", "reckon orders last year",
		"how many purple orders", "reckon orders of ann lee", "reckon orders of ann@example.com",
	} {
		if got, sent := model.ask(s, question, count); got.Get("mode").Str != "refused" || sent != "" {
			t.Errorf("%q, with %d bytes sent, gave %s", question, len(sent), got)
		}
	}

	s.output("mv orders.csv away.csv")
	if _, sent := model.ask(s, "reckon orders of ann lee", count); sent != "" {
		t.Errorf("with the source gone, the model saw %s", sent)
	}
	s.output("mv away.csv orders.csv")

	server.Close()
	if got, _ := model.ask(s, vague, count); got.Get("mode").Str != "refused" {
		t.Errorf("with the server down: %s", got)
	}
}
