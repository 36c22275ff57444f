package store

import (
	"fmt"
	"strings"
	"testing"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

func TestAnUpdateHoldsOneSegmentInMemoryAtMost(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	update := NewUpdate(project.Project{Root: t.TempDir()})
	defer update.Close()
	const files = 40
	text := strings.Repeat("-", segmentBytes/16-1) + "\n" // no words, which would take time to index
	for n := range files {
		var content segment.Content
		content.Path = fmt.Sprint(n, ".txt")
		content.Chunks = []record.Chunk{{Path: content.Path, Lines: record.Span{1, 1}, Text: text}}
		if err := update.Replace(content); err != nil {
			t.Fatal(err)
		}
		if held := update.content.builder; held != nil && held.Bytes() >= segmentBytes {
			t.Fatalf("%d bytes are held after %d files", held.Bytes(), n+1)
		}
	}
	if written := len(update.content.written); written != 2 {
		t.Errorf("%d segments were written out on the way, want 2", written)
	}
}
