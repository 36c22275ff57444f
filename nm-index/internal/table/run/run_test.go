package run

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/nm-index/internal/table/menu"
	"neuralmind/nm-index/internal/table/sources"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/schema/trust"
)

const orders = `id,day,region,buyer,amount,note
A-1,03/04/2019,North,Ann Lee,0.1,write to ann@example.com
A-2,04/04/2019,North,Bo Chan,0.2,Émile's gift
A-3,05/04/2019,South,Cy Diaz,unknown,late
A-3,05/04/2019,South,Cy Diaz,7,again
`

type fixture struct {
	*testing.T
	project project.Project
	menu    string
}

func empty(t *testing.T) fixture {
	for _, name := range []string{"HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	text, err := os.ReadFile("testdata/menu-v1.yaml")
	f := fixture{T: t, menu: string(text)}
	f.must(err)
	t.Chdir(t.TempDir())
	f.project, err = project.Find(".")
	f.must(err)
	return f
}

// cloned has the data and its menu, and was never given to "source add".
func cloned(t *testing.T) fixture {
	f := empty(t)
	f.write("orders.csv", orders)
	f.trust(f.menu)
	return f
}

func (f fixture) must(err error) {
	if f.Helper(); err != nil {
		f.Fatal(err)
	}
}

func (f fixture) write(path, text string) {
	f.must(os.MkdirAll(filepath.Dir(path), 0o700))
	f.must(os.WriteFile(path, []byte(text), 0o600))
}

func (f fixture) trust(text string) {
	f.write(menu.Path("orders"), text)
	f.must(trust.GrantText(f.project, menu.Path("orders"), []byte(text)))
}

func (f fixture) tool(input string, args ...string) string {
	var out bytes.Buffer
	tool := cli.Tool{Name: "nm-table", Verbs: []cli.Verb{sources.Load, sources.Remove, catalog.Verb, Verb}}
	if tool.Run(f.Context(), args, cli.IO{In: strings.NewReader(input), Out: &out, Err: &out}) != 0 {
		f.Fatal(input, out.String())
	}
	return out.String()
}

// call returns the record that follows the call.
func (f fixture) call(call record.Call, flags ...string) string {
	call.Source = "orders"
	line, err := stream.Append(nil, call)
	f.must(err)
	return strings.Split(f.tool(string(line), append([]string{"run"}, flags...)...), "\n")[2]
}

func (f fixture) probe(name, arguments string, flags ...string) string {
	call := record.Call{Probe: "orders." + name}
	f.must(json.Unmarshal([]byte(arguments), &call.Arguments))
	return f.call(call, flags...)
}

func (f fixture) selects(selection string) string {
	call := record.Call{Selection: &record.Selection{Table: "orders"}}
	f.must(json.Unmarshal([]byte(selection), call.Selection))
	return f.call(call)
}

func (f fixture) has(got string, wanted ...string) {
	f.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			f.Errorf("no %s in %s", want, got)
		}
	}
}

func TestAMenuOfVersion1Works(t *testing.T) {
	f := cloned(t)
	f.has(f.tool("", "menu", "--for", "is a-2 ÉMILE'S gift?"), `"values":["A-2"]`, `"values":["Émile's gift"]`, `"min":"2019-04-03"`)
	f.has(f.selects(`{"operation":"total","measure":"amount"}`), "[[7.3]]", "1 row with no amount")
	f.has(f.selects(`{"operation":"average","measure":"amount"}`), `"no_probe"`)
	f.has(f.probe("largest", `{"region":"north"}`), `[["A-2",0.2]]`)
	f.has(f.probe("largest", `{"region":"North","n":"6"}`), "at most 5")
	f.has(f.probe("largest", `{"region":"Mars"}`), "out_of_range")
	f.has(f.probe("neighbours", `{"id":"A-1"}`), `[["A-2",0.2]]`)
	f.has(f.probe("neighbours", `{"id":"A-3"}`), `"ambiguous"`)
	f.has(f.probe("neighbours", `{"id":"A-9"}`), `"not_found"`)
}

func TestAnEditedMenuIsKeptAndInertUntilTrusted(t *testing.T) {
	f := cloned(t)
	edited := "\ufeff" + strings.ReplaceAll(f.menu, "\n", "\r\n")
	f.write(menu.Path("orders"), edited)
	f.has(f.tool("", "load", "orders.csv", "--dates", "dmy"), "unchanged")
	f.has(f.tool("", "menu"), "untrusted_menu")
	f.has(f.selects(`{"operation":"count"}`), "neuralmind trust")
	f.trust(edited)
	f.has(f.selects(`{"operation":"count"}`), "[[4]]")
	f.tool("", "remove", "orders")
	f.has(f.selects(`{"operation":"count"}`), "not trusted")
}

func TestMistakesInAMenuAreGivenTheirLine(t *testing.T) {
	f := cloned(t)
	for _, c := range [][3]string{
		{"aliases: [area]", "alias: [area]", `line 11: \"alias\" is not a key`},
		{"kind: text", "kind: prose", "line 14"},
		{"version: 1", "version: 2", "upgrade"},
		{"LIMIT :n", "LIMIT :n; SELECT 1", "line 27: largest has several"},
		{"LIMIT :n", "LIMIT 1", "line 26: the statement ignores n"},
		{"one.region", "three.region", "line 36"},
		{"file: orders.csv", "file: ../orders.csv", "line 3"},
	} {
		f.trust(strings.Replace(f.menu, c[0], c[1], 1))
		f.has(f.tool("", "menu"), "orders.yaml", c[2])
	}
}

func TestAChangedSourceBreaksOnlyTheProbesItMust(t *testing.T) {
	f := cloned(t)
	f.has(f.selects(`{"operation":"count"}`)+f.selects(`{"operation":"count"}`), "[[4]]", `"cached":true`)
	f.write("orders.csv", "id,day,region,buyer,note\nA-1,03/04/2019,North,Ann,x\n")
	f.has(f.tool("", "menu"), "orders.largest is broken", "orders.neighbours is broken", "orders.audit is broken")
	f.has(f.selects(`{"operation":"total","measure":"amount"}`), `"broken"`)
	f.has(f.probe("largest", `{"region":"North"}`), `"broken"`)
	f.has(f.selects(`{"operation":"count"}`), "[[1]]")
}

func TestStatementsOnlyReadAndAreLimited(t *testing.T) {
	f := cloned(t)
	t.Setenv("NEURALMIND_PROBE_TIMEOUT", "1")
	const counting = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"
	const denied = "may only read"
	for text, want := range map[string]string{
		"DELETE FROM orders": denied, "PRAGMA query_only = 0": denied, "ATTACH 'x.db' AS x": denied, "VACUUM INTO 'x.db'": denied,
		"SELECT load_extension('x')": denied, "SELECT * FROM _profile": denied,
		"SELECT ';', 0.1 + 0.2; -- :fine": `[[";",0.3]]`, counting + " LIMIT 1500": "first 1000 of 1500", counting + " WHERE i = 1": "took over",
		"SELECT 'x' UNION SELECT buyer FROM orders WHERE id = 'A-1' ORDER BY 1": `[["[REDACTED`,
		"SELECT x FROM (SELECT buyer AS x FROM orders)":                         `[["[REDACTED`,
	} {
		f.trust(f.menu + "  - name: own\n    sql: |\n      " + text + "\n")
		f.has(f.probe("own", "{}"), want)
	}
}

func TestOnlyTheUserUnmasksAndNeverTheCache(t *testing.T) {
	f := cloned(t)
	f.write(".neuralmind.yaml", "sources:\n  mask: false\n")
	f.has(f.probe("order", `{"id":"A-1"}`), `"North","`+hidden+`","`+hidden+`","`+hidden)
	f.has(f.selects(`{"operation":"count","groups":[{"column":"buyer"}]}`), `["`+hidden+`",2]`)
	t.Setenv("NEURALMIND_MASK_ANSWERS", "false")
	for range 2 {
		f.has(f.selects(`{"operation":"rows"}`), "Ann Lee", "ann@example.com")
	}
	files, _ := filepath.Glob(filepath.Join(f.project.TablesDir(), "*", "orders", "answers", "*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); regexp.MustCompile(`(?i)ann[ @]`).Match(data) {
			t.Errorf("the cache holds %s", data)
		}
	}
	if len(files) != 3 {
		t.Errorf("%d answers were kept, want 3", len(files))
	}
}

func TestATokenConfirmsOneCallOnceAndSoon(t *testing.T) {
	f := cloned(t)
	var held record.Confirmation
	f.must(json.Unmarshal([]byte(f.probe("audit", "{}")), &held))
	f.has(f.probe("audit", `{"region":"North"}`, "--confirm", held.Token), "refusal")
	f.has(f.probe("audit", "{}", "--confirm", held.Token), "[[4]]")
	f.has(f.probe("audit", "{}", "--confirm", held.Token), "refusal")
	pending := tokens(t.TempDir())
	held, err := pending.issue("audit", "call", time.Now())
	if err != nil || pending.redeem(held.Token, "call", time.Now().Add(tokenLife+time.Minute)) == nil {
		t.Errorf("an expired token was taken (%v)", err)
	}
}
