package link

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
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

// projects returns the sample files, and the edges expected of each.
func projects(t *testing.T) (texts, edges map[string]string) {
	data, err := os.ReadFile("testdata/projects.txt")
	if err != nil {
		t.Fatal(err)
	}
	texts, edges = map[string]string{}, map[string]string{}
	for _, section := range strings.Split(string(data), "\n-- ")[1:] {
		path, rest, _ := strings.Cut(section+"\n", "\n")
		texts[path], edges[path], _ = strings.Cut(rest, "=> ")
	}
	return texts, edges
}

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
		case record.TypeEdge:
			x.edges[path] = append(x.edges[path], line)
		case record.TypeLinked:
			x.state = get("state")
		}
	}
	return output
}

func TestEdgesOfEveryLanguage(t *testing.T) {
	texts, want := projects(t)
	x := newIndex(scratch.New(t, texts))
	names := map[string]string{}
	for line := range strings.Lines(x.refresh()) {
		names[gjson.Get(line, "id").Str] = gjson.Get(line, "name").Str
	}
	for path := range texts {
		var got []string
		for _, edge := range x.edges[path] {
			fields := gjson.GetMany(edge, "relation", "target_path", "target")
			got = append(got, strings.TrimSpace(fields[0].Str+" "+fields[1].Str+" "+names[fields[2].Str]))
		}
		if strings.Join(got, ", ") != strings.TrimSpace(want[path]) {
			t.Errorf("%s:\ngot  %s\nwant %s", path, strings.Join(got, ", "), want[path])
		}
	}
}

func TestManifestsAboveTheRoot(t *testing.T) {
	texts, _ := projects(t)
	f := scratch.New(t, texts)
	f.Write("py/src/shop/use.py", "from shop.tax import rate\n")
	f.Write("go/lib/money/sub/use.go", "package sub\nimport \"example.test/lib/money\"\nvar _ = money.Round\n")
	for root, want := range map[string]string{"py/src/shop": `"source":"use_py","target":"tax_py__rate_fn"`, "go/lib/money": `"target":"money_go__round_fn"`} {
		if out := f.Output(Verb, f.Output(extract.Verb, f.Output(files.Verb, "", f.Abs(root)))); !strings.Contains(out, want) {
			t.Errorf("%s: no edge with %s", root, want)
		}
	}
}

func TestIncrementalEqualsClean(t *testing.T) {
	texts, _ := projects(t)
	paths := slices.Sorted(maps.Keys(texts))
	x := newIndex(scratch.New(t, texts))
	x.refresh()
	random := rand.New(rand.NewPCG(3, 4))
	relinks := 0
	for step := range 60 {
		for range 1 + random.IntN(4) {
			i := random.IntN(len(paths))
			path, neighbour := paths[i], paths[(i+1)%len(paths)]
			switch random.IntN(6) {
			case 0:
				x.Must(os.RemoveAll(x.Abs(path)))
			case 1:
				x.Write(path, texts[neighbour])
			case 2:
				x.Write(strings.ReplaceAll(path, ".", "_."), texts[path]) // a second definition, and a colliding id
			case 3:
				x.Write(path, "\n"+texts[path])
			default:
				x.Write(path, texts[path])
			}
		}
		relinks += strings.Count(x.refresh(), `"relink"`)
		clean := newIndex(x.Folder)
		if clean.refresh(); !reflect.DeepEqual(x.edges, clean.edges) {
			t.Fatalf("step %d:\nincremental %v\nclean       %v", step, x.edges, clean.edges)
		}
	}
	if relinks == 0 {
		t.Error("no edit affected another file")
	}
	if out := x.refresh(); strings.Contains(out, `"linked"`) {
		t.Errorf("an update without changes gave %s", out)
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
