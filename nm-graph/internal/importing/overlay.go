package importing

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const codeUnmatched = "import_unmatched"

// coverage is how the foreign index stands to a file.
type coverage int

const (
	uncovered coverage = iota
	current
	outdated
)

// file is what the input says of one file, and what the import makes of it.
type file struct {
	record.File
	symbols   []record.Symbol
	edges     []record.Edge
	possible  []record.Possible
	hasChunks bool

	state    coverage
	text     source.Text
	imported []record.Edge
	// extended is set when symbols were added.
	extended bool
}

// node is a symbol of a file, or the file itself.
type node struct {
	*file
	symbol record.Symbol
}

// named returns the innermost symbol of that name around a line.
func (f *file) named(name string, line int) (node, bool) {
	for _, s := range slices.Backward(f.symbols) {
		if s.Lines.Contains(record.Span{line, line}) && (s.Name == name || s.Qualified == name) {
			return node{f, s}, true
		}
	}
	return node{}, false
}

// around returns the innermost function around a line, else the innermost symbol, else the file.
func (f *file) around(line int) node {
	found := f.whole()
	for _, s := range f.symbols {
		if s.Lines.Contains(record.Span{line, line}) && (s.Kind.IsCallable() || !found.symbol.Kind.IsCallable()) {
			found.symbol = s
		}
	}
	return found
}

func (f *file) whole() node { return node{f, record.Symbol{ID: f.ID, Kind: record.KindFile}} }

// overlay applies a foreign index to the files.
type overlay struct {
	foreign
	project project.Project
	files   map[string]*file
	// origin is the folder that the foreign paths start from.
	origin string
	// outside holds the foreign paths that are not indexed, and dangling counts links to no node.
	outside  map[string]bool
	dangling int
}

// chooseOrigin takes the folder from which most paths lead to indexed files,
// since the index may be of one package, or have been made on another machine.
func (o *overlay) chooseOrigin(paths []string, folders ...string) {
	best, most := o.project.Root, 0
	for _, folder := range append(folders, o.project.Root) {
		o.origin = folder
		found := 0
		for _, path := range paths {
			if o.find(path) != nil {
				found++
			}
		}
		if found > most {
			best, most = folder, found
		}
	}
	o.origin = best
}

func (o *overlay) find(path string) *file {
	if path = strings.ReplaceAll(path, `\`, "/"); !filepath.IsAbs(path) {
		path = filepath.Join(o.origin, path)
	}
	relative, err := filepath.Rel(o.project.Root, path)
	if err != nil {
		return nil
	}
	return o.files[filepath.ToSlash(relative)]
}

// cover returns the file at a foreign path, or nil, having checked that it is no newer than the foreign index.
func (o *overlay) cover(path string) *file {
	f := o.find(path)
	if f == nil {
		o.outside[path] = true
		return nil
	}
	if f.state == uncovered {
		f.state = outdated
		info, statErr := os.Lstat(filepath.Join(o.project.Root, f.Path))
		data, err := source.Read(o.project, f.Path)
		if statErr == nil && err == nil && !info.ModTime().After(o.written) && source.Hash(data) == f.Hash {
			text, _ := source.Decode(data)
			f.state, f.text = current, source.NewText(text)
		}
	}
	return f
}

func (o *overlay) connect(from, to node, relation record.Relation, line int, confidence float64) {
	from.imported = append(from.imported, record.Edge{
		Path: from.Path, Line: line, Relation: relation, Source: from.symbol.ID,
		Target: to.symbol.ID, TargetPath: to.Path, Evidence: o.evidence, Confidence: confidence,
	})
}

func (o *overlay) diagnostics() (diagnostics []record.Diagnostic) {
	var changed []string
	for path, f := range o.files {
		if f.state == outdated {
			changed = append(changed, path)
		}
	}
	report := func(code, remedy, format string, args ...any) {
		diagnostics = append(diagnostics, record.Diagnostic{Code: code, Reason: fmt.Sprintf(format, args...), Remedy: remedy})
	}
	if len(changed) > 0 {
		report(record.CodeImportStale, o.remedy, "files changed since %s was written keep their own edges: %s", o.name, counted(changed))
	}
	var lost []string
	if len(o.outside) > 0 {
		lost = append(lost, "paths that are not indexed: "+counted(slices.Collect(maps.Keys(o.outside))))
	}
	if o.dangling > 0 {
		lost = append(lost, fmt.Sprintf("links to or from no node in the project: %d", o.dangling))
	}
	if len(lost) > 0 {
		report(codeUnmatched, "if those are the project's own, "+o.remedy, "left out of %s are %s", o.name, strings.Join(lost, "; "))
	}
	return diagnostics
}

func counted(paths []string) string {
	return fmt.Sprintf("%d, such as %s", len(paths), slices.Min(paths))
}
