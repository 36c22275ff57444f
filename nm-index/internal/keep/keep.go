// Package keep applies a filter to the files of an index, and is "nm-index keep".
package keep

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/filter"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Flags give a filter to a stage that has no query to take one from.
type Flags struct {
	Within    []string `long:"within" value-name:"GLOB" description:"Only the files in this folder, or that match; may be repeated"`
	Languages []string `long:"lang" value-name:"NAME" description:"Only the files in this language; may be repeated"`
}

// Filter is what the flags ask for.
func (f Flags) Filter() record.FileFilter {
	return record.FileFilter{Paths: f.Within, Languages: f.Languages}
}

// Files holds the paths that a filter keeps. If it is nil, there is no filter.
type Files map[string]bool

// Has reports whether the file at path is kept.
func (f Files) Has(path string) bool { return f == nil || f[path] }

// Holds is [Files.Has] without reading the path when there is no filter.
func (f Files) Holds(file store.File) bool { return f == nil || f[file.Path()] }

// Select returns the indexed files that a filter keeps, and fails if there are none.
func Select(snapshot *store.Snapshot, f record.FileFilter, pipe *stream.Pipe) (Files, error) {
	if f.IsZero() {
		return nil, nil
	}
	matcher, err := filter.New(f)
	if err != nil {
		return nil, cli.Usagef("%v", err)
	}
	kept, indexed, unknown := Files{}, map[string]bool{}, slices.Clone(f.Languages)
	for file := range snapshot.Content.Files() {
		if file.Skipped() {
			continue
		}
		path, language := file.Path(), ""
		if len(f.Languages) > 0 {
			language = file.Layer.Head(file.Number).Language
			indexed[language] = true
			unknown = slices.DeleteFunc(unknown, func(asked string) bool { return filter.IsLanguage(asked, path, language) })
		}
		if matcher.KeepsPath(path) && matcher.KeepsLanguage(path, language) {
			kept[path] = true
		}
	}
	if len(unknown) > 0 {
		delete(indexed, "")
		reason := fmt.Sprintf("no indexed file is in the language %s; the index has %s",
			either(unknown), cmp.Or(strings.Join(slices.Sorted(maps.Keys(indexed)), ", "), "only plain text"))
		if len(unknown) == len(f.Languages) {
			return nil, cli.Exitf(cli.ExitNotFound, "%s", reason)
		}
		pipe.Emit(record.Diagnostic{Code: record.CodeUnknownLanguage, Reason: reason})
	}
	if len(kept) == 0 {
		return nil, cli.Exitf(cli.ExitNotFound, "the filter leaves nothing to search: no indexed file %s", describe(f))
	}
	return kept, nil
}

func describe(f record.FileFilter) string {
	var parts []string
	if len(f.Paths) > 0 {
		parts = append(parts, "matches the path "+either(f.Paths))
	}
	if len(f.Languages) > 0 {
		parts = append(parts, "is in the language "+either(f.Languages))
	}
	if f.Since != "" {
		parts = append(parts, "has changed since "+f.Since)
	}
	return strings.Join(parts, " and ")
}

func either(names []string) string { return `"` + strings.Join(names, `" or "`) + `"` }
