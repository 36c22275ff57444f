//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestNamingTheFolderAboveKeepsThePolicy(t *testing.T) {
	s := newServed(t).commit()
	s.write("neuralmind-backend.yaml", "security:\n  roles: {builder: [neuralmind_health]}\n")
	s.root = filepath.Dir(s.root)
	s.overStdio().expect("query", arguments{"question": "where are retries limited?"}, "error", "does not let the role")
}

func TestScrapesAreNotLogged(t *testing.T) {
	s := newServed(t)
	s.output("neuralmind build")
	w := s.listen("")
	w.call("/metrics", nil, 200)
	w.call("/api/stats", nil, 200)
	if log := s.output("neuralmind audit export"); strings.Count(log, `"http_call"`) != 1 {
		t.Errorf("only one call should be logged:\n%s", log)
	}
}
