package language

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/record"
)

func TestDefinitionsSurviveTrouble(t *testing.T) {
	type spans = map[string]record.Span
	for _, c := range []struct {
		name, language, text string
		want                 spans
	}{
		{"export macro", "cpp", "class GAME_API Foo : public Base {\n  void Run();\n};\n", spans{"Foo": {1, 3}, "Foo.Run": {2, 2}}},
		{"unclosed bracket", "python", "def a():\n    pass\n\ndef b():\n    x = f(1,\n\ndef c():\n    pass\n\nclass D:\n    def e(self):\n        pass\n",
			spans{"a": {1, 2}, "b": {4, 5}, "c": {7, 8}, "D": {10, 12}, "D.e": {11, 12}}},
		{"unclosed bracket in a method", "python", "class A:\n    def b(self):\n        x = [1,\n\n    def c(self):\n        pass\n\ndef d():\n    pass\n",
			spans{"A": {1, 6}, "A.c": {5, 6}, "d": {8, 9}}},
		{"unclosed brace", "c", "int a(void) {\n  if (x) {\n}\n\nint b(void) {\n  return 1;\n}\n", spans{"a": {1, 3}, "b": {5, 7}}},
		{"comment in a macro", "c", "#define A(x) \\\n  do { /* c */ \\\n    int y; \\\n  } while (0)\nint b(void) {}\n", spans{"A": {1, 4}, "b": {5, 5}}},
		{"wrapped header", "c", "UNUSED(static int a(void)) {\n}\n", spans{"a": {1, 2}}},
		{"instantiation", "cpp", "extern template API auto f<char>(int) -> r<char>;\nauto g() -> bool {\n}\n", spans{"g": {2, 3}}},
		{"decorated constructor", "cpp", "struct S {\n  ALWAYS_INLINE S(int a) : b(a) {\n  }\n};\n", spans{"S.S": {2, 3}}},
		{"extra brace", "csharp", "class A\n{\n    void B()\n    {\n        x(); }\n    }\n    void C()\n    {\n    }\n}\n", spans{"A": {1, 10}, "A.C": {7, 9}}},
		{"class without a body", "csharp", "class A(int x) : B(x);\nclass C { void D() {} }\n", spans{"A": {1, 1}, "C.D": {2, 2}}},
		{"unclosed call", "swift", "class A {\n    func b() {\n        f(1, {\n    }\n    func c() {\n    }\n}\nfunc d() {}\n", spans{"A.c": {5, 6}, "d": {8, 8}}},
		{"unclosed block", "php", "<?php\nclass A\n{\n    function b()\n    {\n        if ($x) {\n    }\n    public function c()\n    {\n    }\n}\n", spans{"A.c": {8, 10}}},
		{"long expression", "python", "x = 1" + strings.Repeat(" + a", 20000) + "\ndef f(): pass\n", spans{"f": {2, 2}}},
		{"deep nesting", "javascript", "x = " + strings.Repeat("[", 20000) + strings.Repeat("]", 20000) + "\nfunction f() {}\n", spans{"f": {2, 2}}},
		{"deep templates", "kotlin", "fun f() {}\nval x = " + strings.Repeat(`"${`, 2000) + "\n", spans{"f": {1, 1}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := outlineOf(t, c.language, c.text)
			for name, lines := range c.want {
				if !slices.ContainsFunc(found.Symbols, func(s *outline.Symbol) bool { return s.Qualified == name && s.Lines == lines }) {
					t.Errorf("no %s at %v in:\n%s", name, lines, render(found))
				}
			}
		})
	}
}

func TestSignatureEndsWithItsHeader(t *testing.T) {
	const rest = "\n\ndef three():\n    return 3\n\nclass K:\n    def m(self):\n        pass\n"
	for text, want := range map[string]string{
		"def two():\n    x = foo(1,":                      "def two()",
		"def two():  # why\n    x = [1,":                  "def two()",
		"def two(): x = foo(1,":                           "def two()",
		"def two(\n    a: int,\n) -> int:\n    x = {1: (": "def two(a: int) -> int",
		"@cached\nasync def two(a):\n    return foo(1,":   "async def two(a)",
		"class two(Base):\n    x = foo(1,":                "class two(Base)",
	} {
		found := outlineOf(t, "python", text+rest)
		if s := found.Symbols[0]; s.Name != "two" || s.Signature != want {
			t.Errorf("want %q first in:\n%s", want, render(found))
		}
	}
}

func TestRandomDamageKeepsTheOutlineWellFormed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(languages)) {
		clean := fixture(t, name)
		for range 40 {
			at := random.IntN(len(clean))
			text := clean[:at] + string("({[\"'})\n"[random.IntN(8)]) + clean[min(at+random.IntN(30), len(clean)):] + "\n"
			seen := map[string]bool{"": true}
			for _, s := range outlineOf(t, name, text).Symbols {
				inFile := record.Span{1, strings.Count(text, "\n")}.Contains(s.Lines) && s.Lines.Len() > 0
				if !inFile || seen[s.ID] || !seen[s.Parent] || s.Within != nil && !s.Within.Lines.Contains(s.Lines) {
					t.Fatalf("%s: bad symbol %+v in:\n%s", name, s.Symbol, text)
				}
				seen[s.ID] = true
			}
		}
	}
}
