package importing

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// input is the whole stream, since any file's edges may lead to any other.
type input struct {
	lines  []held
	files  map[string]*file
	base   *record.Base
	linked *record.Linked
}

// held is a line, and the file it is about, if any.
type held struct {
	stream.Line
	file *file
}

func read(pipe *stream.Pipe) (*input, error) {
	in := &input{files: map[string]*file{}}
	return in, pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeBase:
			pipe.Pass(line)
			return stream.Apply(line, func(base record.Base) error { in.base = &base; return nil })
		case record.TypeLinked:
			return stream.Apply(line, func(linked record.Linked) error { in.linked = &linked; return nil })
		case record.TypeFile:
			head, err := stream.Decode[record.File](line)
			if err != nil {
				return err
			}
			in.files[head.Path] = &file{File: head}
		}
		f := in.files[gjson.GetBytes(line.Raw, "path").Str]
		in.lines = append(in.lines, held{line.Clone(), f})
		if f == nil {
			return nil
		}
		return f.take(line)
	})
}

func (f *file) take(line stream.Line) error {
	switch line.Type {
	case record.TypeSymbol:
		return stream.Collect(line, &f.symbols)
	case record.TypeEdge:
		return stream.Collect(line, &f.edges)
	case record.TypePossible:
		return stream.Collect(line, &f.possible)
	case record.TypeChunk:
		f.hasChunks = true
	}
	return nil
}

func (in *input) isDump() bool { return in.base != nil && in.linked == nil }

func (in *input) write(out *stream.Writer, diagnostics []record.Diagnostic) error {
	for _, line := range in.lines {
		if in.passes(line) {
			out.Pass(line.Line)
		}
		if f := line.file; line.Type == record.TypeFile && f.extended {
			if !f.hasChunks && in.isDump() {
				return fmt.Errorf("%s gains symbols, but its text is not in the input; run \"nm-index dump\" without --graph", f.Path)
			}
			emitAll(out, f.symbols)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(in.files)) {
		if f := in.files[path]; f.state == current {
			out.Emit(record.Relink{Path: path})
			emitAll(out, distinct(slices.Concat(f.imported, f.edges)))
			emitAll(out, f.possible)
		}
	}
	emitAll(out, diagnostics)
	if in.isDump() {
		out.Emit(record.Linked{State: in.base.LinkState})
	} else if in.linked != nil {
		out.Emit(in.linked)
	}
	return nil
}

func (in *input) passes(line held) bool {
	f := cmp.Or(line.file, &file{})
	switch line.Type {
	case record.TypeEdge, record.TypePossible, record.TypeRelink:
		return f.state != current && !in.isDump()
	case record.TypeSymbol:
		return !f.extended && !in.isDump()
	case record.TypeFile, record.TypeCard, record.TypeChunk, record.TypeSkipped:
		return f.extended || !in.isDump()
	}
	return true
}

// distinct keeps the first edge of each relation between two nodes, and orders them by line.
func distinct(edges []record.Edge) []record.Edge {
	seen := map[[3]string]bool{}
	edges = slices.DeleteFunc(edges, func(edge record.Edge) bool {
		key := [3]string{edge.Source, string(edge.Relation), edge.Target}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
	slices.SortStableFunc(edges, func(a, b record.Edge) int { return cmp.Compare(a.Line, b.Line) })
	return edges
}

func emitAll[R record.Record](out *stream.Writer, records []R) {
	for _, r := range records {
		out.Emit(r)
	}
}
