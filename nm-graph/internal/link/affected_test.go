package link

import (
	"io"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/linktable"
	"neuralmind/nm-graph/internal/scratch"
	"neuralmind/schema/stream"
)

// affected returns the files that the next update would link.
func (x *index) affected() string {
	pipe, err := stream.Open(strings.NewReader(x.changes()), io.Discard)
	x.Must(err)
	changes, err := readChanges(pipe, false)
	x.Must(err)
	table, err := linktable.Open(x.Project("."), x.state)
	x.Must(err)
	defer table.Close()
	var paths []string
	for _, entry := range (&linker{table: table, changes: changes}).apply() {
		paths = append(paths, entry.Path)
	}
	return strings.Join(paths, " ")
}

func TestAnEditAffectsOnlyThoseWhoLookedItUp(t *testing.T) {
	const shop = "import os\nclass Item:\n    def price(self): print(1)\nclass Cart: pass\ndef load() -> Item: ...\ndef other(): ...\n"
	files := map[string]string{
		"shop.py":    shop,
		"calls.py":   "import shop\nshop.load()\n",
		"chains.py":  "import shop\nshop.load().price()\n",
		"missing.py": "import shop\nshop.later()\n",
		"other.py":   "from shop import other\n",
	}
	for _, edit := range []struct{ name, old, fresh, want string }{
		{"a body", "print(1)", "\n        other()", "shop.py"},
		{"a new function", "def other", "def unused(): ...\ndef other", "shop.py"},
		{"a name that was looked for in vain", "def other", "def later(): ...\ndef other", "missing.py shop.py"},
		{"a method", "def price", "def cost", "chains.py shop.py"},
		{"a result type", "-> Item", "-> Cart", "calls.py chains.py shop.py"},
		{"an import", "import os", "import sys", "chains.py missing.py shop.py"},
	} {
		x := newIndex(scratch.New(t, files))
		x.refresh()
		x.Write("shop.py", strings.Replace(shop, edit.old, edit.fresh, 1))
		if got := x.affected(); got != edit.want {
			t.Errorf("%s: got %q, want %q", edit.name, got, edit.want)
		}
	}
}

func TestAChangeOfIncludesReachesIndirectIncluders(t *testing.T) {
	const middle, inner = "#include \"inner.h\"\n#include \"later.h\"\n", "int deep(void);\n"
	files := map[string]string{
		"main.c":   "#include \"outer.h\"\nint main(void) { return deep() + extra(); }\n",
		"apart.c":  "static int deep(void) { return 1; }\nint apart(void) { return deep(); }\n",
		"outer.h":  "#include \"middle.h\"\n",
		"middle.h": middle,
		"inner.h":  inner,
		"extra.h":  "int extra(void);\n",
	}
	for _, edit := range []struct {
		name   string
		writes map[string]string
		want   string
	}{
		{"an unused name", map[string]string{"inner.h": inner + "int unused(void);\n"}, "inner.h"},
		{"a new include", map[string]string{"inner.h": "#include \"extra.h\"\n" + inner}, "inner.h main.c"},
		{"a lost include", map[string]string{"middle.h": "\n"}, "main.c middle.h"},
		{"a header that was missing", map[string]string{"later.h": "#include \"extra.h\"\n"}, "later.h main.c middle.h"},
		{"a new include behind another edit", map[string]string{
			"inner.h": "#include \"extra.h\"\n" + inner, "outer.h": "\n#include \"middle.h\"\n",
		}, "inner.h main.c outer.h"},
	} {
		x := newIndex(scratch.New(t, files))
		x.refresh()
		for path, text := range edit.writes {
			x.Write(path, text)
		}
		if got := x.affected(); got != edit.want {
			t.Errorf("%s: got %q, want %q", edit.name, got, edit.want)
		}
	}
}
