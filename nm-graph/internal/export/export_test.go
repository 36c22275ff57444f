package export

import (
	"bytes"
	"encoding/xml"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var awkwardNames = []string{
	`say "hi" \N \`, "<b>bold</b> & &amp; ]]>", "two\nlines\x00\x1b[31m", "end", "%% comment %%{init: {}}%%", "direction TB",
	"__init__ *a* `b` $$c$$", "1. first", "- item", "#35; fa:fa-car www.example.com", "a --> b | [c] {d}; style x:#f", "größe 日本語 ¶ß", "",
}

// awkward is a file of symbols with those names, and edges of every kind.
func awkward() []record.Record {
	records := []record.Record{record.File{Path: `a "b".py`, ID: "a"}, record.File{Path: "t/c.py", ID: "c", Role: record.RoleTest}}
	for i, name := range awkwardNames {
		records = append(records, record.Symbol{Path: `a "b".py`, ID: fmt.Sprint("a__", i), Kind: record.KindSection, Name: name, Lines: record.Span{i + 1, i + 1}})
	}
	call := record.Edge{Path: "t/c.py", Source: "c", Target: "a__0", TargetPath: `a "b".py`, Relation: record.Calls}
	dangling := record.Edge{Path: "t/c.py", Source: "c", Target: "gone", TargetPath: "gone.py", Relation: record.Imports}
	return append(records, call, call, dangling, record.Association{Path: "t/c.py", Other: `a "b".py`, Source: record.FromHistory})
}

func run(t *testing.T, c command, records []record.Record) (string, error) {
	t.Chdir(t.TempDir())
	var in []byte
	for _, r := range records {
		in, _ = stream.Append(in, r)
	}
	var out strings.Builder
	err := c.Run(t.Context(), cli.IO{In: bytes.NewReader(in), Out: &out})
	return out.String(), err
}

func TestGolden(t *testing.T) {
	folder, _ := filepath.Abs("testdata")
	for _, format := range []string{"graphml", "dot", "mermaid"} {
		got, err := run(t, command{Format: format, Text: true}, awkward())
		golden := filepath.Join(folder, "awkward."+format)
		if err == nil && *update {
			err = os.WriteFile(golden, []byte(got), 0o644)
		}
		if want, _ := os.ReadFile(golden); err != nil || got != string(want) {
			t.Errorf("%s differs from its golden file (%v):\n%s", format, err, got)
		}
	}
}

func TestGraphMLReadsBack(t *testing.T) {
	text, _ := run(t, command{Format: "graphml", Text: true}, awkward())
	var document struct {
		Data []string `xml:"graph>node>data"`
	}
	if err := xml.Unmarshal([]byte(text), &document); err != nil {
		t.Fatal(err)
	}
	for _, name := range awkwardNames {
		if name != "" && !slices.Contains(document.Data, cli.Printable(name)) {
			t.Errorf("%q was not read back", name)
		}
	}
}

func TestFilesSumTheirSymbolsEdges(t *testing.T) {
	got, _ := run(t, command{Format: "dot", Files: true, Text: true}, awkward())
	if !strings.Contains(got, "n1 -> n0 [count=2];") || strings.Count(got, "->") != 2 || strings.Contains(got, "n2") {
		t.Error(got)
	}
}

func TestRefusalKeepsTheOldFile(t *testing.T) {
	star := []record.Record{record.File{Path: "a.py", ID: "a"}}
	for i := range mermaidEdges + 1 {
		star = append(star, record.Symbol{Path: "a.py", ID: fmt.Sprint("a__", i), Qualified: "f"})
	}
	output := filepath.Join(t.TempDir(), "graph.mmd")
	if _, err := run(t, command{Format: "mermaid", Output: output}, star[:len(star)-1]); err != nil {
		t.Fatalf("a diagram at the limit: %v", err)
	}
	before, _ := os.ReadFile(output)
	_, err := run(t, command{Format: "mermaid", Output: output}, star)
	after, _ := os.ReadFile(output)
	entries, _ := os.ReadDir(filepath.Dir(output))
	if err == nil || !bytes.Equal(before, after) || len(entries) != 1 {
		t.Errorf("beyond the limit: error %v, %d bytes became %d, %d files", err, len(before), len(after), len(entries))
	}
}
