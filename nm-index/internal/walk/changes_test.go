package walk

import (
	"maps"
	"slices"
	"testing"

	"neuralmind/schema/record"
)

func TestATestHasTheSubjectOfItsSource(t *testing.T) {
	for source, test := range map[string]string{
		"cart.go":                         "cart_test.go",
		"shop/tax_rate.py":                "tests/test_tax_rate.py",
		"src/main/java/shop/TaxRate.java": "src/test/java/shop/TaxRateTest.java",
		"Source/Session.swift":            "Tests/SessionTests.swift",
		"lib/cart.rb":                     "spec/cart_spec.rb",
		"src/cart/index.ts":               "src/cart.spec.ts",
		"src/cart/mod.rs":                 "src/cart/tests.rs",
		"src/fs.c":                        "test/test-fs.c",
		"shop/cart/__init__.py":           "tests/cart_test.py",
	} {
		if a, b := subject(source), subject(test); len(a) == 0 || !slices.Equal(a, b) {
			t.Errorf("%s is about %q, and %s about %q", source, a, test, b)
		}
	}
	if a, b := subject("a/index.js"), subject("b/index.js"); overlap(a, b) > 0 {
		t.Errorf("two folders' index files are about %q and %q", a, b)
	}
}

func TestAnEditBelongsToTheInnermostDefinition(t *testing.T) {
	file := &fileNodes{symbols: []record.Symbol{
		{ID: "class", Kind: record.KindClass, Lines: record.Span{1, 10}},
		{ID: "field", Parent: "class", Kind: record.KindField, Lines: record.Span{2, 2}},
		{ID: "method", Parent: "class", Kind: record.KindMethod, Lines: record.Span{4, 7}},
	}}
	for _, test := range []struct {
		change record.Change
		want   []string
	}{
		{record.Change{Lines: []record.Span{{5, 5}}}, []string{"method"}},
		{record.Change{Lines: []record.Span{{2, 2}}}, []string{"class", "field"}},
		{record.Change{Cuts: []int{4}}, []string{"method"}},
		{record.Change{Cuts: []int{8}}, []string{"class"}},
		{record.Change{Cuts: []int{0, 10}}, nil},
	} {
		touched := touchedSymbols(test.change, file)
		maps.DeleteFunc(touched, func(_ string, is bool) bool { return !is })
		if got := slices.Sorted(maps.Keys(touched)); !slices.Equal(got, test.want) {
			t.Errorf("%+v touches %q, want %q", test.change, got, test.want)
		}
	}
}
