//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestMCPIngestsOnlyInsideTheProjectAndIsAudited(t *testing.T) {
	s := newServed(t).overStdio()
	outside := filepath.Join(t.TempDir(), "diary.md")
	if err := os.WriteFile(outside, []byte("# Diary\n\nMarmalade.\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(outside, filepath.Join(s.root, "link.md")); err != nil {
		t.Fatal(err)
	}
	s.write(".neuralmindignore", "mooring.md\n")
	s.write("mooring.md", "# Mooring\n\nZeppelins are moored by the nose.\n")
	s.expect("ingest_document", arguments{"file_path": "mooring.md"}, "success", "true", "node_count", "2")
	s.expect("query", arguments{"question": "how are zeppelins moored"}, "context", "by the nose")
	s.expect("ingest_document", arguments{"file_path": "mooring.md"}, "already_indexed.0", "mooring.md")
	for _, refused := range []string{outside, "link.md", "missing.md"} {
		s.expect("ingest_document", arguments{"file_path": refused}, "code", "", "error", filepath.Base(refused))
	}

	out, err := s.command("neuralmind ingest-content -q mooring.md && neuralmind learn -q mooring.md && neuralmind audit recent -n 50 --json").Output()
	if err != nil {
		t.Fatal(err)
	}
	const added, failed = `["ingest_document","success"]`, `["ingest_document","failure"]`
	want := "[" + strings.Join([]string{added, added, failed, failed, failed, `["ingest_content","success"]`, added}, ",") + "]"
	if got := gjson.GetBytes(out, `#(category=="content_ingestion")#.[action,status]`).Raw; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
