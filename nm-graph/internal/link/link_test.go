package link

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/files"
	"neuralmind/nm-graph/internal/scratch"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// index applies streams as the index does.
type index struct {
	scratch.Folder
	state string
	known map[string]record.Known
	edges map[string][]string
}

func newIndex(f scratch.Folder) *index {
	return &index{Folder: f, known: map[string]record.Known{}, edges: map[string][]string{}}
}

// changes returns the input of "link" for an update.
func (x *index) changes() string {
	var dump strings.Builder
	pipe := stream.Begin(&dump, x.Project("."))
	pipe.Emit(record.Base{Generation: 1, LinkState: x.state})
	for _, known := range x.known {
		pipe.Emit(known)
	}
	x.Must(pipe.Close())
	return x.Output(extract.Verb, x.Output(files.Verb, dump.String(), "--changed"))
}

func (x *index) refresh() (output string) {
	output = x.Output(Verb, x.changes())
	for line := range strings.Lines(output) {
		get := func(key string) string { return gjson.Get(line, key).Str }
		switch path := get("path"); get("type") {
		case record.TypeFile, record.TypeSkipped:
			x.known[path] = record.Known{Path: path, ID: get("id"), Stat: get("stat"), Hash: get("hash"), Extractor: get("extractor"), Skipped: get("reason")}
			delete(x.edges, path)
		case record.TypeRemoved:
			delete(x.known, path)
			delete(x.edges, path)
		case record.TypeRelink:
			delete(x.edges, path)
		case record.TypeEdge, record.TypePossible:
			x.edges[path] = append(x.edges[path], line)
		case record.TypeLinked:
			x.state = get("state")
		}
	}
	return output
}

func TestManifestsAboveTheRoot(t *testing.T) {
	f := scratch.New(t, readFixture(t, "testdata/manifests.txtar").files)
	f.Write("py/src/shop/use.py", "from shop.tax import rate\n")
	f.Write("go/lib/money/sub/use.go", "package sub\nimport \"example.test/lib/money\"\nvar _ = money.Round\n")
	for root, want := range map[string]string{"py/src/shop": `"source":"use_py","target":"tax_py__rate_fn"`, "go/lib/money": `"target":"money_go__round_fn"`} {
		if out := f.Output(Verb, f.Output(extract.Verb, f.Output(files.Verb, "", f.Abs(root)))); !strings.Contains(out, want) {
			t.Errorf("%s: no edge with %s", root, want)
		}
	}
}

func TestManyChangesRewriteTheBase(t *testing.T) {
	x := newIndex(scratch.New(t, map[string]string{"a.py": "from b import f\n", "gone.py": ""}))
	x.refresh()
	x.Must(os.Remove(x.Abs("gone.py")))
	for i := range 300 {
		x.Write("many/"+strings.Repeat("x", 1+i%100)+strings.Repeat("y", i/100)+".txt", "text")
	}
	if x.refresh(); strings.Contains(x.state, ".") {
		t.Errorf("state %s still has two layers", x.state)
	}
	x.Write("b.py", "def f(): pass\n")
	if out := x.refresh(); len(x.edges["a.py"]) != 2 || strings.Count(out, `"type":"file"`) != 1 {
		t.Errorf("got %s", out)
	}
}

func TestDamagedStateIsRebuilt(t *testing.T) {
	x := newIndex(scratch.New(t, map[string]string{"a.py": "from b import f\n", "b.py": "def f(): pass\n"}))
	x.refresh()
	layer := filepath.Join(".neuralmind", "link", x.state)
	data, err := os.ReadFile(x.Abs(layer))
	x.Must(err)
	x.Write(layer, strings.ReplaceAll(string(data), "b_py", "c_py"))
	x.Write("a.py", "\nfrom b import f\n")
	if _, complaints, code := x.Run(Verb, x.changes()); code != cli.ExitConflict {
		t.Fatalf("exit code %d: %s", code, complaints)
	}
	if out := x.refresh(); len(x.edges["a.py"]) != 2 || strings.Count(out, `"type":"file"`) != 2 {
		t.Errorf("got %s", out)
	}
}

func TestLinksWithoutWritableState(t *testing.T) {
	x := newIndex(scratch.New(t, map[string]string{"a.py": "import b\n", "b.py": "x = 1\n", ".neuralmind": "not a folder"}))
	if out := x.refresh(); len(x.edges["a.py"]) != 1 || x.state != "" || !strings.Contains(out, `"code":"link_state"`) {
		t.Errorf("got %s", out)
	}
}
