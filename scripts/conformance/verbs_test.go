package conformance

import (
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// open returns a checkout where $INDEX is the back end, and has nothing stored.
func (b backEnd) open(t *testing.T) checkout {
	return newShop(t, append(b.prepare(t), "INDEX="+b.program, "NEURALMIND_SHARED_DIRTY=1")...)
}

// conform runs a test against each back end.
func conform(t *testing.T, test func(t *testing.T, c checkout)) {
	for _, b := range backEnds {
		t.Run(b.program, func(t *testing.T) {
			t.Parallel()
			test(t, b.open(t))
		})
	}
}

// function is a file that holds one function, on one line.
func function(path, name, body string, vector ...float32) []record.Record {
	embedding := record.Embedding{Embed: true, Vector: vector}
	if len(vector) > 0 {
		embedding.Model = "test"
	}
	return []record.Record{
		record.File{Path: path, ID: path, Kind: record.FileCode, LineCount: 1},
		record.Symbol{Path: path, ID: name, Kind: record.KindFunction, Name: name, Qualified: name, Lines: record.Span{1, 1}, Signature: name},
		record.Chunk{Path: path, Lines: record.Span{1, 1}, Text: name + " " + body + "\n", Embedding: embedding},
	}
}

func (c checkout) write(files ...[]record.Record) record.Written {
	c.t.Helper()
	return only[record.Written](c.t, c.feed("$INDEX write", c.framed(slices.Concat(files...)...)))
}

func (c checkout) dump() string { return substance(c.sh("$INDEX dump")) }

// found lists the files of a search's hits.
func (c checkout) found(text string) (paths []string) {
	for _, hit := range all[record.Hit](c.t, c.feed("$INDEX search", c.framed(record.Query{Text: text}))) {
		paths = append(paths, hit.Path)
	}
	return paths
}

func TestWithoutAnIndex(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		for _, verb := range []string{"search", "dump", "check"} {
			if got := c.try("$INDEX "+verb, c.framed(record.Query{Text: "retry"})); got.code != cli.ExitNoIndex {
				t.Errorf("%s: %+v", verb, got)
			}
		}
		if base := only[record.Base](t, c.sh("$INDEX dump --files")); base.Generation != 0 {
			t.Errorf("got %+v", base)
		}
	})
}

func TestDumpGivesBackWhatWasWritten(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		records := slices.Concat(function("a.py", "small", "it's \\ \x00 odd"), function("é/路 b.py", "large", strings.Repeat("é word ", 20000)))
		if written := c.write(records); written.Added != 2 || written.Generation == 0 {
			t.Errorf("got %+v", written)
		}
		wantEqual(t, "the dump", c.dump(), c.lines(records...))
		wantEqual(t, "one file's dump", substance(c.sh("$INDEX dump --path a.py")), c.lines(records[:3]...))
		if stats := only[record.Stats](t, c.sh("$INDEX check")); stats.Files != 2 || stats.Symbols != 2 || stats.Chunks != 2 {
			t.Errorf("got %+v", stats)
		}
	})
}

func TestUpdatingAndRemoving(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		kept, changed := function("a.py", "kept", "socket"), function("b.py", "changed", "banana")
		c.write(kept, function("b.py", "changed", "apple"), function("c.py", "gone", "cherry"))
		if written := c.write(changed, []record.Record{record.Removed{Path: "c.py"}}); written.Added != 0 || written.Updated != 1 || written.Removed != 1 {
			t.Errorf("got %+v", written)
		}
		wantEqual(t, "the dump", c.dump(), c.lines(slices.Concat(kept, changed)...))
		for word, want := range map[string][]string{"socket": {"a.py"}, "banana": {"b.py"}, "apple": nil, "cherry": nil} {
			if got := c.found(word); !slices.Equal(got, want) {
				t.Errorf("%s is in %q, want %q", word, got, want)
			}
		}
		c.feed("$INDEX write --replace", c.framed(changed...))
		wantEqual(t, "the dump after --replace", c.dump(), c.lines(changed...))
	})
}

func TestSearchByMeaning(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		if written := c.write(function("a.py", "one", "apple", 1, 0), function("b.py", "two", "banana", 0, 1)); written.Vectors != 2 {
			t.Errorf("got %+v", written)
		}
		output := c.feed("$INDEX search", c.framed(record.Query{Text: "fruit", Embedding: record.Embedding{Model: "test", Vector: []float32{0, 1}}}))
		var nearest []string
		for _, hit := range all[record.Hit](t, output) {
			if hit.Signals["vector_best"] > 0.99 {
				nearest = append(nearest, hit.Path)
			}
		}
		if !slices.Equal(nearest, []string{"b.py"}) {
			t.Errorf("got %s", output)
		}
		other := c.feed("$INDEX search", c.framed(record.Query{Text: "apple", Embedding: record.Embedding{Model: "other", Vector: []float32{0, 1}}}))
		wantIn(t, other, record.CodeModelMismatch, `"path":"a.py"`)
	})
}

func TestVectorsMayFollow(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		late := function("b.py", "two", "banana", 0, 1)
		c.write(function("a.py", "one", "apple", 1, 0), function("b.py", "two", "banana"))
		if missing := only[record.Chunk](t, c.sh("$INDEX dump --unembedded")); missing.Path != "b.py" {
			t.Errorf("got %+v", missing)
		}
		c.write(late[2:])
		if vectors := only[record.Stats](t, c.sh("$INDEX dump --stats")).Vectors; vectors != (record.Coverage{Model: "test", Embedded: 2, Total: 2}) {
			t.Errorf("got %+v", vectors)
		}
	})
}

func TestGetReadsTheGenerationThatWasSearched(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		searched := record.Searched{Generation: c.write(function("a.py", "one", "old")).Generation}
		c.write(function("a.py", "one", "new"))
		hit, gone := record.Hit{Path: "a.py", ID: "one"}, record.Hit{Path: "gone.py"}
		wantIn(t, only[record.Hit](t, c.feed("$INDEX get", c.framed(searched, hit, gone))).Text, "one old")
		wantIn(t, only[record.Hit](t, c.feed("$INDEX get", c.framed(hit))).Text, "one new")
	})
}

func TestWalk(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		call := record.Edge{Path: "b.py", Line: 1, Relation: record.Calls, Source: "caller", Target: "callee", TargetPath: "a.py", Confidence: 1}
		c.write(function("a.py", "callee", ""), append(function("b.py", "caller", "callee"), call))
		ask := c.framed(record.Query{Text: "callee"})
		if caller := only[record.Neighbor](t, c.feed("$INDEX walk", ask)); caller.Path != "b.py" {
			t.Errorf("got %+v", caller)
		}
		c.write([]record.Record{record.Relink{Path: "b.py"}})
		if callers := all[record.Neighbor](t, c.feed("$INDEX walk", ask)); len(callers) > 0 {
			t.Errorf("an edge outlived its relinking: %+v", callers)
		}
	})
}

func TestUnknownRecordsPassThrough(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		const unknown = `{"type":"from_the_future","z":1.50,"a":[]}` + "\n"
		for _, verb := range []string{"write", "search", "get", "walk"} {
			known := c.lines(record.Query{Text: "one"})
			if verb == "write" {
				known = c.lines(function("a.py", "one", "")...)
			}
			wantIn(t, c.feed("$INDEX "+verb, c.header()+unknown+known+c.lines(record.End{})), unknown)
		}
	})
}

func TestARefusedStreamChangesNothing(t *testing.T) {
	conform(t, func(t *testing.T, c checkout) {
		old := record.Base{Generation: c.write(function("a.py", "first", "")).Generation}
		c.write(function("b.py", "second", ""))
		before, third := c.dump(), c.lines(function("c.py", "third", "")...)
		end := c.lines(record.End{})
		for name, refused := range map[string]struct {
			input string
			code  int
		}{
			"no end":         {c.header() + third, cli.ExitTruncated},
			"half a line":    {c.header() + third[:len(third)-9], cli.ExitFailure},
			"a path outside": {c.header() + third + c.lines(record.File{Path: "../d.py"}) + end, cli.ExitFailure},
			"a moved base":   {c.header() + c.lines(old) + third + end, cli.ExitConflict},
		} {
			if got := c.try("$INDEX write", refused.input); got.code != refused.code || got.problems == "" {
				t.Errorf("%s: %+v", name, got)
			}
			wantEqual(t, "the dump after "+name, c.dump(), before)
		}
	})
}

// TestEveryBackEndGivesTheSameRecords compares each, after an update, with a clean local index of a real project.
func TestEveryBackEndGivesTheSameRecords(t *testing.T) {
	const (
		edit  = `printf 'def refund_twice(order):\n    return order\n' >extra.py && rm README.md`
		index = `$INDEX dump --files | nm-graph files --changed | nm-graph extract | nm-graph link | nm-embed | $INDEX write`
		ask   = `echo '{"type":"query","text":"how is the total of a cart computed?"}' | `
	)
	readings := []string{
		"$INDEX dump", "$INDEX dump --graph", "$INDEX dump --overview | $INDEX get", "$INDEX check",
		ask + "$INDEX search", ask + "nm-embed | $INDEX search", ask + "nm-embed | $INDEX search | nm-select rank | $INDEX get",
		`echo '{"type":"query","text":"tot"}' | $INDEX search --names 5`,
		`echo '{"type":"query","text":"Cart.total"}' | $INDEX walk --depth 2 --direction both`,
	}
	clean, want := local.open(t), map[string]string{}
	clean.sh(edit + " && " + index)
	for _, reading := range readings {
		if want[reading] = substance(clean.sh(reading)); want[reading] == "" {
			t.Fatalf("%s gives nothing to compare", reading)
		}
	}
	conform(t, func(t *testing.T, c checkout) {
		c.sh(index + " && " + edit + " && " + index)
		for _, reading := range readings {
			wantEqual(t, reading, substance(c.sh(reading)), want[reading])
		}
	})
}
