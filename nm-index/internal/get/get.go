// Package get is "nm-index get": it adds the source text to hits.
package get

import (
	"cmp"
	"context"
	"path"
	"slices"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// maxLines bounds one hit's text.
const maxLines = 300

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "get",
	Summary: "Add the source text to hits",
	Details: `
Fills each hit record with its signature, doc comment and text (300 lines at
most), from the generation that an earlier searched record names. A hit needs
only a path and an id or lines; with just a focus, it is the symbol around that.
Hits that no longer exist are dropped.`,
	Example: `echo '{"type":"hit","path":"README.md","lines":[1,20]}' | nm-index get`,
	New:     func() cli.Command { return new(command) },
}

type command struct{}

func (*command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var searched record.Searched
	var hits []record.Hit
	err = pipe.Each(func(line stream.Line) (err error) {
		switch line.Type {
		case record.TypeHit:
			return stream.Collect(line, &hits)
		case record.TypeSearched:
			searched, err = stream.Decode[record.Searched](line)
		}
		pipe.Pass(line)
		return err
	})
	if err != nil {
		return err
	}
	return store.Read(pipe, searched.Generation, func(snapshot *store.Snapshot) error {
		snapshot.LabelCommunities(hits)
		for _, hit := range hits {
			if file, ok := snapshot.Indexed(hit.Path); ok && fill(&hit, file) {
				pipe.Emit(hit)
			}
		}
		return pipe.Close()
	})
}

// Text returns a node's source as a hit would have it.
func Text(snapshot *store.Snapshot, n record.Node) string {
	hit := record.Hit{Path: n.Path, ID: n.ID}
	if file, ok := snapshot.Indexed(n.Path); ok {
		fill(&hit, file)
	}
	return hit.Text
}

func fill(hit *record.Hit, file store.File) (exists bool) {
	head := file.Layer.Head(file.Number)
	hit.Language, hit.FileKind, hit.Role = head.Language, head.Kind, head.Role
	if hit.ID == "" && hit.Lines == (record.Span{}) && hit.Focus != (record.Span{}) {
		hit.ID, hit.Lines = innermost(file.Layer.Symbols(file.Number), hit.Focus), hit.Focus
	}
	if head.Language == record.LanguagePDF {
		turnToPage(hit, file.Layer.Symbols(file.Number))
	}
	var text record.Span
	if hit.ID == "" || hit.ID == head.ID {
		hit.ID, hit.Label, hit.Kind = head.ID, path.Base(head.Path), record.KindFile
		hit.Lines = record.Span{max(1, hit.Lines.First()), min(head.LineCount, cmp.Or(hit.Lines.Last(), head.LineCount))}
		text = hit.Lines
	} else {
		symbols := file.Layer.Symbols(file.Number)
		i := slices.IndexFunc(symbols, func(s record.Symbol) bool { return s.ID == hit.ID })
		if i < 0 {
			return false
		}
		s := symbols[i]
		hit.Label, hit.Kind, hit.Lines, hit.Signature, hit.Doc = s.Label(), s.Kind, s.Lines, s.Signature, s.Doc
		text = record.Span{cmp.Or(s.DocLine, s.Lines.First()), s.Lines.Last()}
	}
	if text.Len() < 1 {
		return false
	}
	hit.TextLines = around(text, hit.Focus)
	hit.Text = file.Layer.Text(file.Number, hit.TextLines)
	return true
}

// turnToPage makes a hit in a PDF the page that it names or starts on.
func turnToPage(hit *record.Hit, pages []record.Symbol) {
	i := slices.IndexFunc(pages, func(page record.Symbol) bool { return page.ID == hit.ID })
	if i < 0 {
		i = slices.IndexFunc(pages, func(page record.Symbol) bool { return page.Lines.Last() >= hit.Lines.First() })
	}
	if i >= 0 {
		hit.ID, hit.Page = pages[i].ID, i+1
	}
}

// innermost returns the id of the shortest symbol that holds the lines, if any does.
func innermost(symbols []record.Symbol, lines record.Span) string {
	var best record.Symbol
	for _, s := range symbols {
		whole := record.Span{cmp.Or(s.DocLine, s.Lines.First()), s.Lines.Last()}
		if whole.Contains(lines) && (best.ID == "" || s.Lines.Len() < best.Lines.Len()) {
			best = s
		}
	}
	return best.ID
}

// around shortens a span to maxLines, keeping its start if the focus allows.
func around(span, focus record.Span) record.Span {
	first := span.First()
	if span.Contains(focus) && focus.Last() >= first+maxLines {
		first = max(first, focus.First()-maxLines/4)
	}
	return record.Span{first, min(span.Last(), first+maxLines-1)}
}
