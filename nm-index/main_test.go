package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// index drives the verbs in this process, as the command line would.
type index struct {
	t    *testing.T
	root string
}

func newIndex(t *testing.T) index {
	t.Setenv("XDG_DATA_HOME", filepath.Join(filepath.Dir(t.TempDir()), "data"))
	return index{t, t.TempDir()}
}

func (x index) try(records []record.Record, args ...string) (output string, code int) {
	var input []byte
	for _, r := range records {
		input, _ = stream.Append(input, r)
	}
	var out strings.Builder
	code = tool.Run(x.t.Context(), args, cli.IO{In: strings.NewReader(string(input)), Out: &out, Err: &out})
	return out.String(), code
}

func (x index) framed(records ...record.Record) []record.Record {
	return slices.Concat([]record.Record{record.Stream{Version: record.Version, Root: x.root}}, records, []record.Record{record.End{}})
}

// run returns the output without the lines that name the project or a generation.
func (x index) run(records []record.Record, args ...string) string {
	x.t.Helper()
	output, code := x.try(x.framed(records...), args...)
	if code != 0 {
		x.t.Fatalf("%v exited %d: %s", args, code, output)
	}
	return regexp.MustCompile(`(?m)^\{"type":"(stream|base|searched|end)".*\n`).ReplaceAllString(output, "")
}

func (x index) generation() int64 {
	var base record.Base
	output, _ := x.try(nil, "dump", "--files", x.root)
	if err := json.Unmarshal([]byte(strings.Split(output, "\n")[1]), &base); err != nil {
		x.t.Fatal(err)
	}
	return base.Generation
}

// file makes a file with one function on each line of text.
func file(path string, lines ...string) []record.Record {
	records := []record.Record{record.File{Path: path, ID: path, Kind: record.FileCode, LineCount: len(lines)}}
	for i, line := range lines {
		name, _, _ := strings.Cut(line, " ")
		records = append(records, record.Symbol{
			Path: path, ID: fmt.Sprint(path, "__", i), Kind: record.KindFunction, Name: name, Qualified: name,
			Lines: record.Span{i + 1, i + 1}, Signature: name,
		})
	}
	for i := 0; i < len(lines); i += 2 {
		last := min(i+2, len(lines))
		records = append(records, record.Chunk{Path: path, Lines: record.Span{i + 1, last}, Text: strings.Join(lines[i:last], "\n") + "\n"})
	}
	return records
}

func ask(text string) []record.Record { return []record.Record{record.Query{Text: text}} }

func TestUpdatesEqualACleanBuild(t *testing.T) {
	vocabulary := strings.Fields("retry parseHeader limit socket read_file cache Token flush")
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 7))
		path := func() string { return fmt.Sprintf("dir%d/%s.py", random.IntN(3), vocabulary[random.IntN(8)]) }
		updated, clean := newIndex(t), newIndex(t)
		content, edges := map[string][]record.Record{}, map[string][]record.Record{}
		for range 40 {
			var change []record.Record
			changed, target := path(), path()
			link := []record.Record{record.Edge{Path: changed, Line: 1, Relation: record.Imports, Source: changed, Target: target, TargetPath: target, Confidence: 0.9}}
			switch action := random.IntN(6); {
			case action == 0:
				delete(content, changed)
				delete(edges, changed)
				change = []record.Record{record.Removed{Path: changed}}
			case action == 1 && content[changed] != nil:
				edges[changed] = link
				change = append([]record.Record{record.Relink{Path: changed}}, link...)
			default:
				lines := make([]string, 1+random.IntN(6))
				for i := range lines {
					lines[i] = vocabulary[random.IntN(8)] + " " + vocabulary[random.IntN(8)]
				}
				content[changed], edges[changed] = file(changed, lines...), link
				change = slices.Concat(content[changed], link)
			}
			updated.run(change, []string{"write", "--compact"}[:1+random.IntN(12)/11]...)
		}
		var whole []record.Record
		for _, path := range slices.Sorted(maps.Keys(content)) {
			whole = slices.Concat(whole, content[path], edges[path])
		}
		clean.run(whole, "write")
		if got, want := updated.run(nil, "dump", updated.root), clean.run(nil, "dump", clean.root); got != want {
			t.Fatalf("seed %d: the dumps differ:\n%s\n%s", seed, got, want)
		}
		for _, question := range []string{"retry limit", "Token", "parse header cache"} {
			if got, want := updated.run(ask(question), "search"), clean.run(ask(question), "search"); got != want || !strings.Contains(got, `"hit"`) {
				t.Fatalf("seed %d: %q differs:\n%s\n%s", seed, question, got, want)
			}
		}
	}
}

func TestDumpGivesBackWhatWasWritten(t *testing.T) {
	x := newIndex(t)
	records := append(file("a.py", "small one", "large "+strings.Repeat("é word ", 20000)), record.Skipped{Path: "b.png", Reason: "image"})
	x.run(records, "write")
	var want []byte
	for _, r := range records {
		want, _ = stream.Append(want, r)
	}
	if got := x.run(nil, "dump", x.root); got != string(want) {
		t.Errorf("got %.600s", got)
	}
}

func TestAMovedBaseIsRefused(t *testing.T) {
	x := newIndex(t)
	x.run(file("a.py", "first"), "write")
	base := record.Base{Generation: x.generation()}
	x.run(file("b.py", "second"), "write")
	output, code := x.try(x.framed(append([]record.Record{base}, file("c.py", "third")...)...), "write")
	if code != cli.ExitConflict || strings.Contains(x.run(nil, "dump", x.root), "third") {
		t.Errorf("exit %d: %s", code, output)
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	x := newIndex(t)
	var writers sync.WaitGroup
	for i := range 12 {
		writers.Go(func() {
			if output, code := x.try(x.framed(file(fmt.Sprint(i, ".py"), "body")...), "write"); code != 0 {
				t.Errorf("exit %d: %s", code, output)
			}
		})
	}
	writers.Wait()
	if got := strings.Count(x.run(nil, "dump", x.root), `"type":"file"`); got != 12 {
		t.Errorf("%d of 12 files survived", got)
	}
}

func TestGetReadsTheGenerationThatWasSearched(t *testing.T) {
	x := newIndex(t)
	x.run(file("a.py", "old body"), "write")
	searched := record.Searched{Generation: x.generation()}
	x.run(file("a.py", "new body"), "write")
	hits := []record.Record{record.Hit{Path: "a.py", ID: "a.py__0"}, record.Hit{Path: "a.py", ID: "gone"}, record.Hit{Path: "gone.py"}}
	if got := x.run(append([]record.Record{searched}, hits...), "get"); !strings.Contains(got, "old body") || strings.Contains(got, "gone") {
		t.Errorf("got %s", got)
	}
	if got := x.run(hits, "get"); !strings.Contains(got, "new body") {
		t.Errorf("got %s", got)
	}
}

func TestBadRecordsAreRefusedAndNothingIsWritten(t *testing.T) {
	x := newIndex(t)
	open := record.File{Path: "a.py"}
	chunk := func(first, last int, e record.Embedding) record.Chunk {
		return record.Chunk{Path: "a.py", Lines: record.Span{first, last}, Text: "x\n", Embedding: e}
	}
	for want, records := range map[string][]record.Record{
		"not a path inside":  {record.File{Path: "../a.py"}},
		"does not follow":    {record.Symbol{Path: "a.py"}},
		"give [first, last]": {open, chunk(3, 2, record.Embedding{})},
		"may not overlap":    {open, chunk(1, 2, record.Embedding{}), chunk(2, 3, record.Embedding{})},
		`has no "model"`:     {open, chunk(1, 1, record.Embedding{Vector: []float32{1}})},
		"takes one model":    {open, chunk(1, 1, record.Embedding{Model: "a", Vector: []float32{1}}), chunk(2, 2, record.Embedding{Model: "b", Vector: []float32{1}})},
	} {
		if output, code := x.try(x.framed(records...), "write"); code != 1 || !strings.Contains(output, want) || !strings.Contains(output, "input line") {
			t.Errorf("want %q, got exit %d: %s", want, code, output)
		}
	}
	if x.generation() != 0 {
		t.Error("an index was written")
	}
}

func TestVectorsCountOnlyOnceNearlyAllAreThere(t *testing.T) {
	x := newIndex(t)
	chunk := func(path string, vector ...float32) record.Chunk {
		return record.Chunk{Path: path, Lines: record.Span{1, 1}, Text: "retry\n", Embedding: record.Embedding{Embed: true, Model: "m", Vector: vector}}
	}
	query := []record.Record{record.Query{Text: "retry", Embedding: record.Embedding{Model: "m", Vector: []float32{1, 0}}}}
	x.run([]record.Record{record.File{Path: "a.py"}, chunk("a.py", 1, 0), record.File{Path: "b.py"}, chunk("b.py")}, "write")
	if got := x.run(query, "search"); strings.Contains(got, "vector_best") {
		t.Errorf("a.py is favoured for being embedded first: %s", got)
	}
	if got := x.run(nil, "dump", "--unembedded", x.root); strings.Contains(got, "a.py") || !strings.Contains(got, "b.py") {
		t.Errorf("unembedded: %s", got)
	}
	x.run([]record.Record{chunk("b.py", 0, 1)}, "write")
	if got := x.run(query, "search"); !strings.Contains(got, `"vector_best":1`) || !strings.Contains(got, `"vector_best":0`) {
		t.Errorf("got %s", got)
	}
}
