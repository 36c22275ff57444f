package files

import (
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/nm-graph/internal/tree"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var missing = &tree.Skip{
	Reason: "ingested, but missing",
	Remedy: `it is indexed again when it is back; "neuralmind ingest --remove" takes it off the list`,
}

// openShelf lets the code be searched even if the list of documents is damaged.
func openShelf(p project.Project) (shelf.Shelf, []record.Diagnostic) {
	ingested, err := shelf.Open(p)
	if err != nil {
		return ingested, []record.Diagnostic{{Code: "documents", Reason: err.Error()}}
	}
	return ingested, nil
}

// withDocuments adds ingested documents to sorted entries, in place of any that have their paths.
func withDocuments(entries []tree.Entry, ingested shelf.Shelf) []tree.Entry {
	if len(ingested.Documents)+len(ingested.Missing) == 0 {
		return entries
	}
	var added []tree.Entry
	for _, path := range ingested.Missing {
		added = append(added, tree.Entry{Path: path, Skip: missing})
	}
	for _, d := range ingested.Documents {
		for _, entry := range tree.Revisit(d.Root, []string{d.Local}).Entries {
			entry.Path = d.Path
			added = append(added, entry)
		}
	}
	entries = append(added, entries...)
	slices.SortStableFunc(entries, func(a, b tree.Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(entries, func(a, b tree.Entry) bool { return a.Path == b.Path })
}

// among keeps the documents that have one of the given paths.
func among(ingested shelf.Shelf, paths map[string]string) shelf.Shelf {
	maps.DeleteFunc(ingested.Documents, func(path string, _ shelf.Document) bool {
		_, wanted := paths[path]
		return !wanted
	})
	return shelf.Shelf{Documents: ingested.Documents}
}

// emit writes a record, and tells of a source that it says is missing.
func emit(pipe *stream.Pipe, r record.Record) {
	pipe.Emit(r)
	if skipped, ok := r.(record.Skipped); ok && skipped.Reason == missing.Reason {
		pipe.Emit(record.Diagnostic{Code: "documents", Path: skipped.Path, Reason: skipped.Reason, Remedy: skipped.Remedy})
	}
}
