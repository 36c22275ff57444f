package calls

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/scip-code/scip/bindings/go/scip"

	"neuralmind/schema/record"
)

const shop = `package shop

type Adder interface{ Add() }
type Cents int

func Fill(a Adder) {
	again := func() { a.Add() }
	again()
	println(Cents(1))
	Empty()
	Empty()
}

func Empty() {}
`

func TestScoreAgainstGoTypes(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module shop\n", "shop.go": shop, "off.go": "//go:build never\npackage shop\n"} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	truth, err := FromGo(t.Context(), root)
	if err != nil {
		t.Fatal(err)
	}
	var graph Graph
	for name, lines := range map[string]record.Span{"Add": {3, 3}, "Cents": {4, 4}, "Fill": {6, 12}, "Empty": {14, 14}} {
		graph.Symbols = append(graph.Symbols, record.Symbol{Path: "shop.go", ID: name, Name: name, Qualified: name, Lines: lines})
	}
	for _, call := range [][3]string{{"shop.go", "Fill", "Empty"}, {"shop.go", "Fill", "Cents"}, {"shop.go", "shop", "Empty"}, {"off.go", "off", "Fill"}} {
		graph.Edges = append(graph.Edges, record.Edge{Path: call[0], Source: call[1], Target: call[2], TargetPath: "shop.go"})
	}
	want := Result{
		Right: 1, Indirect: 1, Unscored: 1,
		False:  []Example{{Path: "shop.go", Target: "shop.go Cents"}, {Path: "shop.go", Target: "shop.go Empty"}},
		Missed: []Example{{Path: "shop.go", Line: 7, Target: "shop.go Add"}},
	}
	if got := Score(graph, truth); !reflect.DeepEqual(got, want) || got.Recall() != 0.5 || got.Precision() != 1.0/3 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheSourceSaysWhichReferencesAreCalls(t *testing.T) {
	for source, want := range map[[2]string]bool{
		{"", "(1)"}: true, {"'😀' + ", "<A<{ b: B; c: C }>>()"}: true, {"a.", "?.()"}: true, {"@pkg.", ""}: true,
		{"  <", " />"}: true, {"List<", ">"}: false, {"</", ">"}: false,
		{"g(", ")"}: false, {"", ".bind(x)"}: false, {"def ", "(x):"}: false, {"@wrap(", ""}: false,
	} {
		start := int32(len([]rune(source[0])))
		if source[0] == "'😀' + " {
			start++ // It takes two UTF-16 units.
		}
		d := document{lines: []string{source[0] + "f" + source[1]}}
		if got := d.isCalled(scip.NewRangeUnchecked([]int32{0, start, start + 1})); got != want {
			t.Errorf("%s: got %v", d.lines[0], got)
		}
	}
}
