package importing

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/files"
	"neuralmind/nm-graph/internal/link"
	"neuralmind/nm-graph/internal/scratch"
)

// The indexes in testdata were made from testdata/project by scip-python 0.6.6,
// scip-typescript 0.4.0 and graphify 0.9.113.
var flags = map[string]string{"python.scip": "--scip", "typescript.scip": "--scip", "graph.json": "--graphify"}

// sample is the project, with an index that is newer than its files.
type sample struct {
	scratch.Folder
	index, flag string
}

func newSample(t *testing.T, index, folder string) sample {
	s := sample{Folder: scratch.New(t, nil), flag: flags[index]}
	s.Must(os.CopyFS(s.Abs(folder), os.DirFS("testdata/project")))
	data, err := os.ReadFile("testdata/" + index)
	s.Must(err)
	s.Write(folder+"/.gitignore", index)
	s.Write(folder+"/"+index, string(data))
	s.index = s.Abs(folder + "/" + index)
	s.Must(os.Chtimes(s.index, time.Time{}, time.Now().Add(time.Hour)))
	return s
}

func (s sample) linked() string {
	return s.Output(link.Verb, s.Output(extract.Verb, s.Output(files.Verb, "", s.Root)))
}

func (s sample) imported(input string) string { return s.Output(Verb, input, s.flag, s.index) }

func (s sample) edit(path, old, replacement string) {
	text, err := os.ReadFile(s.Abs(path))
	s.Must(err)
	s.Write(path, strings.Replace(string(text), old, replacement, 1))
}

// asDump gives a stream the base record of a dump, and no linked record.
func asDump(records string) string {
	header, rest, _ := strings.Cut(records, "\n")
	return header + "\n" + `{"type":"base","generation":7,"link_state":"s"}` + "\n" + strings.Replace(rest, `"linked"`, `"other"`, 1)
}

// pick returns some keys of the records that match a query.
func pick(records, query string, keys ...string) (found []string) {
	for _, r := range gjson.Get(records, "..#("+query+")#").Array() {
		var values []string
		for _, key := range keys {
			values = append(values, r.Get(key).String())
		}
		found = append(found, strings.Join(values, " "))
	}
	return found
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEdgesFromTheRealIndexers(t *testing.T) {
	for index, want := range map[string][]string{
		"python.scip": {
			"6 shop_cart_py__item_cls inherits shop_cart_py__priced_cls",
			"7 shop_cart_py__item_cls__price_fn inherits shop_cart_py__priced_cls__price_fn",
			"12 shop_cart_py__first_item_fn calls shop_cart_py__item_cls",
			"17 shop_cart_py__total_fn calls shop_cart_py__first_item_fn",
			"17 shop_cart_py__total_fn calls shop_cart_py__item_cls__price_fn",
			"21 shop_cart_py__pricer_fn references shop_cart_py__total_fn",
			"5 shop_checkout_py__pay_fn calls shop_cart_py__total_fn",
			"8 shop_checkout_py calls shop_checkout_py__pay_fn",
		},
		"typescript.scip": {
			"4 web_app_ts__start_fn calls web_store_ts__open_fn",
			"5 web_app_ts__start_fn calls web_store_ts__store_cls__save_fn",
			"6 web_app_ts__start_fn calls web_store_ts__base_cls",
			"9 web_store_ts__memory_cls inherits web_store_ts__base_cls",
			"9 web_store_ts__memory_cls implements web_store_ts__store_cls",
			"10 web_store_ts__memory_cls__save_fn implements web_store_ts__store_cls__save_fn",
			"13 web_store_ts__open_fn references web_store_ts__store_cls",
			"13 web_store_ts__open_fn calls web_store_ts__memory_cls",
		},
	} {
		s := newSample(t, index, ".")
		before := s.linked()
		after := s.imported(before)
		expect(t, pick(after, `evidence=="scip"`, "line", "source", "relation", "target"), want...)
		for _, query := range []string{`type=="chunk"`, `type=="symbol"`, `type=="linked"`, `type=="diagnostic"`, `relation=="imports"`} {
			expect(t, slices.Sorted(slices.Values(pick(after, query, "@this"))), slices.Sorted(slices.Values(pick(before, query, "@this")))...)
		}
	}
}

func TestADumpYieldsOnlyChanges(t *testing.T) {
	s := newSample(t, "python.scip", "packages/shop")
	out := s.imported(asDump(s.linked()))
	expect(t, pick(out, `type=="relink"`, "path"), "packages/shop/shop/__init__.py", "packages/shop/shop/cart.py", "packages/shop/shop/checkout.py")
	expect(t, pick(out, `type=="base"`, "generation"), "7")
	expect(t, pick(out, `type=="linked"`, "state"), "s")
	expect(t, pick(out, `type%"*"`, "type")[:3], "stream", "base", "other")
	expect(t, pick(out, `type=="file"`, "path"))
}

func TestGraphifyAddsItsOwnNodes(t *testing.T) {
	s := newSample(t, "graph.json", ".")
	s.edit("graph.json", `"links":[`, `"edges":[{"source":"x","target":"web_app","relation":"calls"},`+
		`{"_src":"web_app","_tgt":"shop_cart","source":"shop_cart","target":"web_app","relation":"cites","confidence":"AMBIGUOUS"},`)
	s.edit("graph.json", `"nodes":[`, `"nodes":[{"id":"x","label":"x","source_file":"../x.py","source_location":7},`)
	s.Must(os.Chtimes(s.index, time.Time{}, time.Now().Add(time.Hour)))
	before := s.linked()
	out := s.imported(asDump(before))
	expect(t, pick(out, `type=="file"`, "path"), "package.json", "shop/cart.py", "tsconfig.json")
	expect(t, pick(out, `kind=="section"`, "id", "parent", "lines"), "shop_cart_rationale_16 shop_cart_py__total_fn [16,16]")
	expect(t, pick(out, `text%"*class Priced*"`, "@this"), pick(before, `text%"*class Priced*"`, "@this")...)
	expect(t, pick(out, `source=="shop_cart_py__total_fn"`, "line", "relation", "target", "evidence"), "17 calls shop_cart_py__first_item_fn graphify")
	expect(t, pick(out, `source=="shop_cart_py__pricer_fn"`, "relation", "confidence"), "references 0.85")
	expect(t, pick(out, `confidence==0.2`, "source", "target"), "web_app_ts shop_cart_py")
	if got := fmt.Sprint(pick(out, `code=="import_unmatched"`, "reason")); !strings.Contains(got, "1, such as ../x.py") || !strings.Contains(got, "project: 1") {
		t.Errorf("the diagnostic is %s", got)
	}
	once := s.imported(before)
	for _, query := range []string{`type=="symbol"`, `type=="edge"`} {
		expect(t, pick(s.imported(once), query, "@this"), pick(once, query, "@this")...)
	}
}

func TestChangedFilesKeepTheirEdges(t *testing.T) {
	for name, change := range map[string]func(sample){
		"newer": func(s sample) { s.Must(os.Chtimes(s.Abs("shop/cart.py"), time.Time{}, time.Now().Add(2*time.Hour))) },
		"moved": func(s sample) { s.edit("shop/cart.py", "def first_item", "\n\ndef first_item") },
	} {
		for _, index := range []string{"python.scip", "graph.json"} {
			s := newSample(t, index, ".")
			change(s)
			before := s.linked()
			after := s.imported(before)
			expect(t, pick(after, `target_path=="shop/cart.py"`, "@this"), pick(before, `target_path=="shop/cart.py"`, "@this")...)
			if got := pick(after, `code=="import_outdated"`, "reason"); len(got) != 1 || !strings.HasSuffix(got[0], "1, such as shop/cart.py") {
				t.Errorf("%s, %s: the diagnostics are %q", name, index, got)
			}
		}
	}
}

func TestBadIndexesNameTheCauseAndTheFix(t *testing.T) {
	for index := range flags {
		s := newSample(t, index, ".")
		input := s.linked()
		whole, err := os.ReadFile(s.index)
		s.Must(err)
		for _, content := range []string{"", "not an index", string(whole[:len(whole)/2])} {
			s.Write(index, content)
			out, complaint, code := s.Run(Verb, input, s.flag, s.index)
			if out != "" || code != 1 || !strings.Contains(complaint, "is cut short or is not") || !strings.Contains(complaint, "; run ") {
				t.Errorf("%s as %.20q: exit %d, %s", index, content, code, complaint)
			}
		}
	}
}
