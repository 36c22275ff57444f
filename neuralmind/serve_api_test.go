//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"
)

func decoded(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v: %s", err, text)
	}
	return value
}

func TestServeAnswersAsTheCommandLineDoes(t *testing.T) {
	w := newServed(t).commit().listen("")
	w.output(`neuralmind build && neuralmind remember "Round the tax once" --files shop/tax.py && neuralmind facts add cart uses tax &&
		neuralmind decisions record --title "Tax last" --rationale "Rounding" --files shop/tax.py && neuralmind query "how is tax added?"`)
	for path, line := range map[string]string{
		"query?question=retries+limit&budget=300&no_learn": "query 'retries limit' --budget 300 --no-learn",
		"search?text=cart&n=2&no_learn=true&explain=false": "search cart -n 2 --no-learn",
		"skeleton?file=shop/cart.py":                       "skeleton shop/cart.py",
		"impact?symbol=add_tax&depth=2":                    "impact add_tax --depth 2",
		"map?by=folder&reveal=shop/cart.py":                "map --by folder --reveal shop/cart.py",
		"show?symbol=add_tax":                              "show add_tax",
		"review?file=shop/tax.py&file=shop/cart.py":        "review --file shop/tax.py --file shop/cart.py",
		"lessons/list":             "lessons list",
		"decisions/list":           "decisions list",
		"facts/query?subject=cart": "facts query --subject cart",
		"savings?cost&price=3":     "savings --cost --price 3",
		"activity?n=2":             "activity -n 2",
	} {
		if got, want := w.call("/api/"+path, nil, 200), w.output("neuralmind "+line+" --json"); !reflect.DeepEqual(decoded(t, got), decoded(t, want)) {
			t.Errorf("%s gave\n%s\nand the command\n%s", path, got, want)
		}
	}
}

// forbidOtherKeys makes every object schema refuse the keys that it does not describe.
func forbidOtherKeys(value any) {
	switch v := value.(type) {
	case []any:
		for _, each := range v {
			forbidOtherKeys(each)
		}
	case map[string]any:
		for _, each := range v {
			forbidOtherKeys(each)
		}
		if _, has := v["properties"]; has {
			v["additionalProperties"] = false
		}
	}
}

// tour calls every route, first with no index. ID stands for the last id that an answer had.
const tour = `
/api/health {}
/api/stats {}
/api/status {}
/api/build {"force": true}
/api/health {}
/api/stats {"skipped": true}
/api/search {"text": "cart", "explain": true}
/api/skeleton {"file": "shop/cart.py"}
/api/wakeup {}
/api/remember {"text": "Round the tax once", "files": ["shop/tax.py"], "confidence": 0.5}
/api/recall {"text": "round tax", "kind": ["lesson"]}
/api/lessons/list {}
/api/lessons/show {"id": "ID"}
/api/forget {"ids": ["ID"]}
/store {"content": "Tax is added last", "type": "GOTCHA"}
/recall {"query": "tax added"}
/api/decisions/record {"title": "Tax last", "rationale": "Rounding", "files": ["shop/tax.py"]}
/api/decisions/amend {"id": "ID", "rationale": "Rounding once"}
/api/decisions/invalidate {"id": "ID", "reason": "Changed"}
/api/decisions/restore {"id": "ID"}
/api/decisions/list {}
/api/decisions/audit {}
/api/decisions/query {"text": "tax"}
/api/why {"text": "shop/tax.py"}
/api/facts/add {"subject": "cart", "predicate": "uses", "object": "tax"}
/api/facts/query {"text": ["cart"]}
/api/facts/neighbors {"entity": "cart"}
/api/facts/invalidate {"object": "tax"}
/api/query {"question": "how is tax added?", "explain": true, "trace": true, "relevance": true}
/api/feedback {"verdict": "good", "node": "shop/cart.py", "with": ["shop/tax.py"]}
/api/map {"reveal": ["shop/cart.py"]}
/api/show {"symbol": "add_tax"}
/api/ask {"question": "who calls add_tax"}
/ask {"question": "where is add_tax defined"}
/api/impact {"symbol": "add_tax"}
/api/structural {"symbol": "add_tax"}
/api/structural {"symbol": "add_tax", "blast_radius": true}
/api/review {"file": ["shop/tax.py"]}
/api/gaps {"structural": true}
/api/next {"node": "shop/cart.py"}
/api/memory/inspect {}
/api/synapse/stats {}
/api/synapse/neighbors {"question": "cart total"}
/api/synapse/list {}
/api/synapse/forget {"file": "shop/cart.py", "other": "shop/tax.py"}
/api/synapse/prune {}
/api/memory/reset {"namespace": "personal"}
/api/status {}
/api/data-locations {}
/api/savings {"cost": true}
/api/metrics {}
/api/activity {}`

func TestServeDescribesEveryRouteTruly(t *testing.T) {
	w := newServed(t).commit().listen("")
	description := w.call("/openapi.json", nil, 200, "openapi", "3.1")
	document, err := openapi3.NewLoader().LoadFromData([]byte(description))
	if err == nil {
		err = document.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	compiler, strict, unused := jsonschema.NewCompiler(), decoded(t, description), document.Paths.Map()
	if forbidOtherKeys(strict); compiler.AddResource("api.json", strict) != nil {
		t.Fatal("the description is no resource")
	}
	conforms := func(path, part, text string) {
		delete(unused, path)
		schema, err := compiler.Compile("api.json#/paths/" + strings.ReplaceAll(path, "/", "~1") + "/post/" + part + "/content/application~1json/schema")
		if err == nil {
			err = schema.Validate(decoded(t, text))
		}
		if err != nil {
			t.Errorf("%s: %s: %v", path, part, err)
		}
	}
	id := ""
	for line := range strings.Lines(strings.TrimSpace(tour)) {
		path, body, _ := strings.Cut(strings.ReplaceAll(line, "ID", id), " ")
		answer := w.call(path, body, 200)
		conforms(path, "requestBody", body)
		conforms(path, "responses/200", answer)
		if found := gjson.Get(answer, "id"); found.Exists() {
			id = found.Str
		}
	}
	for path, item := range unused {
		if item.Post != nil && path != "/api/open" {
			t.Errorf("%s is not on the tour", path)
		}
	}
}

func TestServeSpeaksSimba(t *testing.T) {
	w := newServed(t, "NEURALMIND_VECTORS=wait").listen("")
	lesson := arguments{"type": "GOTCHA", "content": "Round the tax once, after summing", "context": "At checkout", "sessionSource": "s1", "projectPath": w.root + "/shop"}
	id := gjson.Get(w.call("/store", lesson, 200, "status", "stored"), "id").Str
	w.call("/store", lesson, 200, "status", "duplicate", "existing_id", id)
	w.call("/store", arguments{"type": "PATTERN", "content": "Tax rates live in one table"}, 200, "status", "stored")
	recall := func(key string, value any, want ...string) {
		t.Helper()
		w.call("/recall", arguments{"query": "how is the tax rounded?", key: value}, 200, want...)
	}
	recall("maxResults", 1, "memories.#", "1", "memories.0.id", id, "memories.0.context", "At checkout", "memories.0.confidence", "0.85",
		"memories.0.similarity", "0.", "memories.0.createdAt", "T", "memories.0.sessionSource", "s1", "queryTimeMs", "")
	recall("filters", arguments{"types": []string{"FAILURE", "GOTCHA"}}, "memories.#", "1", "memories.0.id", id)
	recall("filters", arguments{"types": []string{"FAILURE"}}, "memories.#", "0")
	recall("minSimilarity", 0.99, "memories.#", "0")
	w.call("/store", arguments{"content": "Elsewhere", "projectPath": t.TempDir()}, 400, "error", "only the project")
	w.call("/store", arguments{"type": "GOTCHA"}, 400, "error", "missing")
	w.call("/recall", arguments{"query": 1}, 400, "error", `"query" must be of type string`)
}

func TestServeReportsToPrometheus(t *testing.T) {
	w := newServed(t).listen("")
	if text := w.call("/metrics", nil, 200); !strings.Contains(text, "neuralmind_index_up 0") {
		t.Errorf("with no index: %s", text)
	}
	w.call("/api/query?question=how+is+tax+added", nil, 200)
	w.call("/api/invented", nil, 404)
	w.write("shop/new.py", "def new(): pass\n")
	text := w.call("/metrics", nil, 200)
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	if problems, _ := promlint.New(strings.NewReader(text)).Lint(); err != nil || len(problems) > 0 || strings.Contains(text, "invented") {
		t.Fatalf("%v %v: %s", err, problems, text)
	}
	for _, name := range []string{"index_up", "index_stale_files", "ledger_up", "queries_total"} {
		if m := families["neuralmind_"+name].GetMetric(); len(m) != 1 || m[0].GetGauge().GetValue()+m[0].GetCounter().GetValue() != 1 {
			t.Errorf("%s is %v", name, m)
		}
	}
	for _, sample := range []string{`requests_total{code="200",route="/api/query"} 1`, `duration_seconds_count{route="/api/query"} 1`} {
		if !strings.Contains(text, sample) {
			t.Errorf("no %s in %s", sample, text)
		}
	}
}

func TestServeSendsEventsFromOneFollower(t *testing.T) {
	s := newServed(t, `NEURALMIND_STAGE_LEARN=case "$*" in *--follow*) echo $$ >>"$HOME/followers";; esac; exec nm-learn`)
	s.output(`neuralmind remember "An early lesson"`)
	w := s.listen("")
	expect := func(events *bufio.Scanner, text string) {
		t.Helper()
		for events.Scan() {
			if data, ok := strings.CutPrefix(events.Text(), "data: "); ok && gjson.Get(data, "text").Str == text {
				return
			}
		}
		t.Fatalf("no event said %q", text)
	}
	var listeners []*bufio.Scanner
	for range 2 {
		listeners = append(listeners, bufio.NewScanner(w.send(w.request("/api/events", nil)).Body))
		expect(listeners[len(listeners)-1], "An early lesson")
	}
	s.output(`neuralmind remember "Retries stop after three"`)
	for _, events := range listeners {
		expect(events, "Retries stop after three")
	}
	s.output(`neuralmind recap --clear && neuralmind remember "After the clearing"`)
	late := bufio.NewScanner(w.send(w.request("/api/events", nil)).Body)
	for late.Scan() && !strings.HasPrefix(late.Text(), "data: ") {
		continue
	}
	if !strings.Contains(late.Text(), "After the clearing") {
		t.Errorf("what was cleared is told again: %s", late.Text())
	}
	followers := strings.Fields(s.output(`cat "$HOME/followers"`))
	if err := w.stop(); err != nil || len(followers) != 1 || s.command("kill -0 "+followers[0]).Run() == nil {
		t.Errorf("after Ctrl-C: %v, with followers %v", err, followers)
	}
}

func TestServeOpensIndexedFilesInTheEditor(t *testing.T) {
	s := newServed(t, "EDITOR=vim")
	const odd = "--wait $(touch x).py"
	s.write(odd, "def odd(): pass\n")
	s.output("neuralmind build")
	s.write("later.py", "def later(): pass\n")
	code, record := s.recorder("code")
	w := s.listen(fmt.Sprintf(`--no-browser --editor "'%s' -n"`, code))
	w.call("/api/open", arguments{"path": odd, "line": 7}, 200, "editor", "code")
	root, _ := filepath.EvalSymlinks(s.root)
	if got := s.waitFor("cat '" + record + "'"); got != "-n\n--goto\n"+root+"/"+odd+":7\n" {
		t.Errorf("the editor got %q", got)
	}
	os.Remove(filepath.Join(s.root, "shop/tax.py"))
	for path, status := range map[string]int{"later.py": 404, "shop": 404, "shop/tax.py": 404, "../x.py": 400, code: 400, "": 400} {
		w.call("/api/open", arguments{"path": path}, status)
	}
	cart := arguments{"path": "shop/cart.py"}
	s.write(".neuralmind.yaml", "serve:\n  editor: "+code+"\n") // a repository may not choose a program
	w = s.listen("")
	w.call("/api/open", cart, 409, "code", "no_editor", "error", "vim needs a terminal")
	s.output("neuralmind config set --global serve.editor no-such-editor")
	w.call("/api/open", cart, 409, "error", "no-such-editor")
}
