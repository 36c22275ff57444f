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
