package filter

import (
	"testing"

	"neuralmind/schema/record"
)

func TestPaths(t *testing.T) {
	for _, c := range []struct{ pattern, kept, dropped string }{
		{"api", "src/api/a.py", "src/apis/a.py"},
		{"api/", "api/a.py", "rapid/a.py"},
		{"./api", "api/a.py", "src/api/a.py"},
		{"src/api", "src/api/v1/a.py", "old/src/api/a.py"},
		{"*_test.go", "a/b/c_test.go", "a/b/c.go"},
		{"src/*.go", "src/a.go", "src/deep/a.go"},
		{"src/**/x/*.go", "src/x/a/x/b.go", "src/x/a/b.go"},
		{"*.{ts,tsx}", "web/a.tsx", "web/a.js"},
		{"app/[id]", "app/[id]/page.tsx", "app/other/page.tsx"},
		{"!vendor", "a.go", "lib/vendor/a.go"},
	} {
		m, err := New(record.FileFilter{Paths: []string{c.pattern}})
		if err != nil || !m.KeepsPath(c.kept) || m.KeepsPath(c.dropped) {
			t.Errorf("%q should keep %s and drop %s (%v)", c.pattern, c.kept, c.dropped, err)
		}
	}
	for _, malformed := range []string{"a[b", "*.{go"} {
		if _, err := New(record.FileFilter{Paths: []string{malformed}}); err == nil {
			t.Errorf("%q was accepted", malformed)
		}
	}
}

func TestNoChangeKeepsNothing(t *testing.T) {
	if m, _ := New(record.FileFilter{Since: "HEAD"}); m.KeepsPath("a.go") {
		t.Error("an unchanged file was kept")
	}
}

func TestLanguages(t *testing.T) {
	for _, c := range []struct {
		asked, file, language string
		want                  bool
	}{
		{"C++", "a.hpp", "cpp", true}, {"c", "a.cpp", "cpp", false}, {"ts", "a.tsx", "tsx", true}, {"tsx", "a.ts", "typescript", false},
		{"shell", "bin/run", "bash", true}, {"yaml", "ci.yml", "", true}, {".toml", "a.toml", "", true}, {"go", "Makefile", "", false},
	} {
		if got := IsLanguage(c.asked, c.file, c.language); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
