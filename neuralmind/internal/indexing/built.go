package indexing

import (
	"fmt"
	"maps"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

type built struct {
	Success bool `json:"success"`
	Summary
	NodesTotal   int                 `json:"nodes_total"`
	NodesAdded   int                 `json:"nodes_added"`
	NodesUpdated int                 `json:"nodes_updated"`
	NodesSkipped int                 `json:"nodes_skipped"` // those of unchanged files
	FilesAdded   int                 `json:"files_added"`
	FilesUpdated int                 `json:"files_updated"`
	FilesRemoved int                 `json:"files_removed"`
	Seconds      float64             `json:"duration_seconds"`
	Diagnostics  []record.Diagnostic `json:"diagnostics"`
}

func (v *built) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Indexed %s and %s in %.2f s", command.Plural(v.Files, "file"), command.Plural(v.Symbols, "symbol"), v.Seconds)
	changes := map[string]int{"new": v.FilesAdded, "changed": v.FilesUpdated, "removed": v.FilesRemoved}
	maps.DeleteFunc(changes, func(_ string, n int) bool { return n == 0 })
	switch {
	case len(changes) == 0:
		w.WriteString(" (nothing changed)")
	case v.FilesAdded != v.Files:
		fmt.Fprintf(w, " (%s)", command.Tally(changes))
	}
	fmt.Fprintf(w, "\nSkipped %s\n", v.skippedText())
	if v.GraphSource != builtin {
		fmt.Fprintf(w, "Edges   imported from %s\n", v.GraphSource)
	}
	fmt.Fprintf(w, "Vectors %s\n", v.Vectors.Describe())
}
