package main

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

func TestMCPAsksSeveralProjectsAndFilters(t *testing.T) {
	s := newServed(t).commit()
	other, _ := filepath.EvalSymlinks(t.TempDir())
	s.output(`echo 'def frank_letter(): pass' > ` + other + `/post.py && neuralmind project add ` + other + ` --name post &&
		neuralmind project add --name shop && neuralmind build-all`)
	s.overStdio()
	s.expect("search", arguments{"query": "frank_letter", "projects": "*"}, "0.project", "post", "0.source_file", other+"/post.py")
	s.expect("query", arguments{"question": "frank a letter", "projects": []string{"post", "typo"}}, "context", "[post] "+other, "freshness", "typo")

	if text := s.expect("search", arguments{"query": "total", "path": "tax.py"}, "0.source_file", "shop/tax.py"); strings.Contains(text, "cart.py") {
		t.Errorf("a hit is outside the filter: %s", text)
	}
	s.expect("query", arguments{"question": "total", "lang": "cobol"}, "code", "invalid", "error", "python")
	s.write("shop/fresh.py", "def total_weight(): pass\n")
	s.expect("search", arguments{"query": "total", "changed": true}, "#.source_file", `["shop/fresh.py"]`)
}

func TestServeFiltersAndKeepsToItsProject(t *testing.T) {
	w := newServed(t).commit().listen("")
	w.call("/api/search?text=total&path=tax.py&lang=py", nil, http.StatusOK, "0.source_file", "shop/tax.py")
	w.call("/api/search?text=total&changed", nil, http.StatusBadRequest, "error", "has changed since HEAD")
	w.call("/api/search?text=total&all_projects", nil, http.StatusBadRequest, "error", "not a parameter")
	w.call("/api/query?question=total&projects=a", nil, http.StatusBadRequest, "error", "not a parameter")
}
