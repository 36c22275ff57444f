package fingerprint

import "testing"

type edit struct{ path, symbol, before, after string }

func (e edit) fingerprints(t *testing.T) (before, after string) {
	before, after = New(e.path, []byte(e.before)).Of(e.symbol), New(e.path, []byte(e.after)).Of(e.symbol)
	if before == "" {
		t.Errorf("%s has no %s", e.path, e.symbol)
	}
	return before, after
}

func TestLayoutAndCommentsDoNotCount(t *testing.T) {
	for _, e := range []edit{
		{"a.py", "", "def f(a,b):\n  return g('x',a)+b\n", "\"\"\"Module.\"\"\"\n\n\ndef f(\n    a,\n    b,  # why\n):\n    \"\"\"Doc.\"\"\"\n    # why\n    return (\n        g(\"x\", a) \\\n + b\n    )"},
		{"a.py", "", "from m import a, b\nx = 1\n", "\ufefffrom m import (\r\n    a,\r\n    b,\r\n)\r\nx = 1\r\n"},
		{"a.py", "", "for a, b in c: x = u'it\\'s', 2\n", "for (a, b) in c:\n    x = (\"it's\", 2)\n"},
		{"a.py", "A.f", "class A:\n    def f(self):\n        return 1\n", "import os\nclass A:\n    def f(self):\n        return 1\n        # end\n    def g(self):\n        return 2\n"},
		{"a.go", "", "package a\nfunc F() int { x := []int{1, 2}; return x[0] }\n", "// Package a.\npackage a\n\n// F is.\nfunc F() int {\n\tx := []int{\n\t\t1,\n\t\t2,\n\t}\n\n\treturn x[0] /* first */\n}\n"},
		{"a.go", "B", "package a\nconst (\n\tA = 1\n\tB = 2\n)\n", "package a\nconst (\n\tA = 7\n\tB = 2 // two\n\tC = 3\n)\n"},
		{"a.ts", "f", "export const f = (a: number) => { return {k: 'v'} }\n", "/** Doc. */\nexport const f = (a: number) => {\n  return {\n    k: \"v\",\n  };\n};\nconst g = 1;\n"},
		{"A.java", "A.f", "class A { int g() { return 1; } int f() { return 2; } }\n", "class A {\n  int g() { return 7; }\n  /** Doc. */\n  int f() {\n    return 2;\n  }\n}\n"},
		{"a.rs", "", "fn f() -> u8 { 1 }\n", "//! Crate.\n/// Doc.\nfn f() -> u8 {\n    1 // one\n}\n"},
		{"a.c", "", "#include <a.h>\n#define N 1\nint f(void){return N;}\n", "#include <a.h>\n\n#define N 1 // one\n\n/* f */\nint f(void)\n{\n\treturn N;\n}\n"},
		{"a.rb", "", "def f(a)\n  g a\nend\ndef e\nend\n", "# Doc.\ndef f(a)\n\n  # why\n  g(a)\nend\ndef e\n  # nothing\nend\n"},
		{"a.ex", "", "defmodule A do\n  def f, do: 1\nend\n", "defmodule A do\n  @moduledoc \"A.\"\n  @doc \"\"\"\n  F.\n  \"\"\"\n  def f, do: 1\nend\n"},
		{"a.kt", "", "fun f() { a(); b() }\n", "/** Doc. */\nfun f() {\n    a() // why\n    b()\n}\n"},
		{"a.swift", "", "func f() { a(); b() }\n", "/// Doc.\nfunc f() {\n    a() // why\n    b()\n}\n"},
		{"a.cs", "", "class A { int F() => 1; }\n", "/// <summary/>\nclass A\n{\n    int F() => 1; // why\n}\n"},
		{"a.php", "", "<?php\nfunction f() { return 1; }\n", "<?php\n/** Doc. */\nfunction f()\n{\n    return 1; # why\n}\n"},
		{"a.lua", "", "function f() return 1 end\n", "--- Doc.\nfunction f()\n  return 1 -- why\nend\n"},
		{"a.scala", "", "object A { def f = 1 }\n", "/** Doc. */\nobject A {\n  def f = 1 // why\n}\n"},
		{"a.sh", "", "f() { a; b; }\n", "# Doc.\nf() {\n  a\n  b # why\n}\n"},
		{"a.txt", "", "one\ntwo\n", "one\r\ntwo"},
	} {
		if before, after := e.fingerprints(t); before != after {
			t.Errorf("%s: %q differs from %q", e.path, e.after, e.before)
		}
	}
}

func TestCodeCounts(t *testing.T) {
	for _, e := range []edit{
		{"a.py", "", "if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n"},
		{"a.py", "f", "def f():\n    for x in y:\n        b()\n        c()\n", "def f():\n    for x in y:\n        b()\n    c()\n"},
		{"a.py", "", "x = 'a b\\n'\n", "x = 'a  b\\n'\n"},
		{"a.py", "", "x = '# a'\n", "x = '# b'\n"},
		{"a.py", "", "x = 'a'\n", "x = b'a'\n"},
		{"a.py", "", "x = (a + b) * c\n", "x = a + b * c\n"},
		{"a.py", "", "x = (a,)\n", "x = (a)\n"},
		{"a.py", "", "x = f\n", "x = f()\n"},
		{"a.py", "f", "@cache\ndef f(): pass\n", "@other\ndef f(): pass\n"},
		{"a.py", "N", "N = 1\n", "N = 2\n"},
		{"a.py", "f", "def f(): pass\n", "def g(): pass\n"},
		{"a.go", "", "package a\nvar s = \"a b\"\n", "package a\nvar s = \"a  b\"\n"},
		{"a.go", "", "package a\nvar s = `a\nb`\n", "package a\nvar s = `a\n\nb`\n"},
		{"a.ts", "f", "export const f = () => `a ${b}`\n", "export const f = () => `a  ${b}`\n"},
		{"a.ts", "f", "export function f() {}\n", "function f() {}\n"},
		{"a.rs", "", "fn f() { g() }\n", "fn f() { g(); }\n"},
		{"a.c", "", "void f(){for(;i;);}\n", "void f(){for(i;;);}\n"},
		{"a.c", "", "#if A\nint a;\n#else\nint b;\n#endif\n", "#if A\nint a;\n#else\nint c;\n#endif\n"},
		{"a.kt", "", "val s = \"a $b\"\n", "val s = \"a  $b\"\n"},
		{"a.rb", "", "x = \"#{a}\"\n", "x = '#{a}'\n"},
		{"a.sh", "", "echo \"$a $b\"\n", "echo \"$a  $b\"\n"},
		{"a.yaml", "", "a:\n  b: 1\n", "a:\nb: 1\n"},
		{"a.bin", "", "\x00\x01\r\n", "\x00\x01\n"},
	} {
		if before, after := e.fingerprints(t); before == after {
			t.Errorf("%s: %q is taken for %q", e.path, e.after, e.before)
		}
	}
}
