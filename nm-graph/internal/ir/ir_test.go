package ir

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/scratch"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// filled returns a record with no empty field, so that one added later is tested too.
func filled[R any]() (r R) {
	fields := reflect.ValueOf(&r).Elem()
	for i := range fields.NumField() {
		switch field := fields.Field(i); field.Kind() {
		case reflect.String:
			field.SetString("<é\"\n" + fields.Type().Field(i).Name)
		case reflect.Bool:
			field.SetBool(true)
		case reflect.Int, reflect.Int64:
			field.SetInt(int64(i + 1))
		case reflect.Float64:
			field.SetFloat(0.25)
		}
	}
	return r
}

func encoded(t *testing.T, records ...record.Record) string {
	var lines []byte
	for _, r := range records {
		var err error
		if lines, err = stream.Append(lines, r); err != nil {
			t.Fatal(err)
		}
	}
	return string(lines)
}

// read returns the records between the frames.
func read(folder scratch.Folder, file string) string {
	_, records, _ := strings.Cut(folder.Output(Verb, file, "--read", "-"), "\n")
	return strings.TrimSuffix(records, `{"type":"end"}`+"\n")
}

func TestOurOwnFileLosesNothingButCacheStamps(t *testing.T) {
	file, outer, edge := filled[record.File](), filled[record.Symbol](), filled[record.Edge]()
	file.Path, file.Modified, file.New = `odd\name.py`, 0, false
	outer.Path, outer.ID, outer.Parent, outer.Lines = file.Path, "outer", "", record.Span{4, 9}
	inner := outer
	inner.ID, inner.Parent = "inner", outer.ID
	edge.Path, edge.TargetPath, edge.Source, edge.Target, edge.Relation = file.Path, file.Path, inner.ID, file.ID, record.Calls
	rest := encoded(t, outer, inner, edge, record.Community{Name: "odd", Size: 3, Paths: []string{file.Path}})

	folder := scratch.New(t, nil)
	written := folder.Output(Verb, encoded(t, file)+rest)
	file.Stat, file.Extractor = "", ""
	if got, want := read(folder, written), encoded(t, file)+rest; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// python.json was written by the Python NeuralMind 4.22.1.
func TestThePythonNeuralMindsFile(t *testing.T) {
	file, _ := os.ReadFile("testdata/python.json")
	want, _ := os.ReadFile("testdata/python.jsonl")
	folder := scratch.New(t, nil)
	windows := "\ufeff" + strings.NewReplacer("\n", "\r\n", "shop/", `shop\\`).Replace(string(file))
	for _, text := range []string{string(file), windows} {
		if got := read(folder, text); got != string(want) {
			t.Errorf("got\n%s", got)
		}
	}
}

const flawed = `{"ir_version":1,
"nodes":[{"id":"a","kind":"file","label":"a","source_file":"a","cluster":2},{"id":"a","label":"again"},{"label":"anonymous"},
  {"id":"b","kind":"widget","source_file":"../b"},{"id":"alone","label":"alone","source_file":"chapters/one.md"}],
"edges":[{"relation":"likes","source":"a","target":"b"},{"relation":"calls","source":"x","target":"y"},{"relation":"calls","source":"a"},
  {"relation":"describes","source":"a","target":"a"}],
"synapses":[{"source":"a"},{"source":"a","target":"gone"},{"source":"community_2","target":"query:x"},{"source":"one.md","target":"a"}]}`

func TestEachIssueIsFound(t *testing.T) {
	doc, err := parse("flawed", []byte(flawed))
	if err != nil {
		t.Fatal(err)
	}
	verdict := doc.validate().Verdict
	var got []string
	for _, issue := range verdict.Issues {
		got = append(got, issue.Severity[:1]+":"+issue.Code)
	}
	want := strings.Fields(`e:duplicate_node_id e:node_missing_id w:node_missing_label w:unknown_node_kind w:unknown_edge_relation
		e:dangling_edge_source e:dangling_edge_target e:edge_missing_endpoint w:orphaned_node e:synapse_missing_endpoint w:stale_synapse`)
	if !slices.Equal(got, want) || verdict.OK || verdict.Errors != 6 || !strings.HasSuffix(verdict.Issues[10].Message, ": 1") {
		t.Errorf("got %+v", verdict)
	}
}

func TestWhatCannotBeReadIsCounted(t *testing.T) {
	got := read(scratch.New(t, nil), flawed)
	for _, want := range []string{"no id of their own, left out: 2", "outside the project, left out: 1", "is missing, left out: 3", `describes\", left out: 1`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "stops short",
		"{\n\n?":                        "not JSON: line 3",
		"[]":                            "holds a JSON array",
		"{}":                            `lacks "ir_version"`,
		`{"ir_version":2,"nodes":7}`:    "ir_version 2",
		`{"ir_version":1,"nodes":true}`: `"nodes" cannot be a JSON bool`,
	} {
		if _, err := parse("file", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
