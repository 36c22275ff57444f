package annotation

// neuralmind:example-file

import (
	"fmt"
	"strings"
	"testing"

	"neuralmind/schema/controls"
	"neuralmind/schema/record"
)

func describe(found []record.Annotation, one func(record.Annotation) string) string {
	var all []string
	for _, a := range found {
		all = append(all, one(a))
	}
	return strings.Join(all, "; ")
}

func TestSecretsAreMasked(t *testing.T) {
	key := "ghp_" + strings.Repeat("aB3xY9", 6)
	if found := annotationsOf(record.File{Path: "a.md"}, []byte("SOC 2 CC6.1: with "+key), controls.All()); len(found) != 1 || strings.Contains(found[0].Label+found[0].Text, key) {
		t.Errorf("got %+v", found)
	}
}

func TestEachAnnotatesItsSymbol(t *testing.T) {
	const code = "# NIST AC-1: file\n\nimport os\n\nclass A:\n    # NIST AC-2: above\n    @wrap\n    def f(self):\n        pass\n\n    def g(self):\n        x() # NIST AC-3: inside\n"
	for _, saved := range []string{code, "\uFEFF" + strings.ReplaceAll(code, "\n", "\r\n")} {
		found := annotationsOf(record.File{Path: "a.py"}, []byte(saved), controls.All())
		if got := describe(found, func(a record.Annotation) string { return fmt.Sprint(a.Line, " ", a.Symbol) }); got != "1 ; 6 A.f(); 12 A.g()" {
			t.Errorf("got %q", got)
		}
	}
}

func TestALossIsLaidAtItsSymbol(t *testing.T) {
	f, g := record.Annotation{ControlID: "CC6.1", Symbol: "f", Lines: record.Span{1, 3}}, record.Annotation{ControlID: "CC6.1", Symbol: "g", Lines: record.Span{5, 7}}
	found := affected(record.Change{Cuts: []int{0}}, []record.Annotation{f, g}, []record.Annotation{g})
	if got := describe(found, func(a record.Annotation) string { return a.Symbol + " " + string(a.Effect) }); got != "g nearby; f removed" {
		t.Errorf("got %q", got)
	}
}
