// Package doccomment is "nm-graph comment": it adds a doc comment to a source file, and changes no other byte of it.
package doccomment

import (
	"context"
	"errors"
	"slices"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/stream"
)

// maxSourceLines is how much of a symbol's source is given.
const maxSourceLines = 150

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "comment",
	Summary: "Add doc comments to symbols, in their files",
	Details: `
Consumes comment records. Each comes out with the symbol's line and source and
the file's hash, or with a refusal; one without text changes nothing. A comment is
added only if it is a plain sentence and the file then parses as before. A file
record, for "extract", follows for each file that was written.`,
	Example: `echo '{"type":"comment","path":"shop/tax.py","id":"shop_tax_py__add_tax_fn"}' | nm-graph comment`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	From string `long:"from" value-name:"PATH" description:"Read the files in this project, and write copies of them into the stream's"`
}

// refusal is why a comment was not added. Work on other symbols can go on.
type refusal string

func (r refusal) Error() string { return string(r) }

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, target, err := stream.OpenProject(std.In, std.Out)
	origin := target
	if err == nil && c.From != "" {
		origin, err = project.Find(c.From)
	}
	if err != nil {
		return err
	}
	var comments []record.Comment
	err = pipe.Each(func(line stream.Line) error {
		if line.Type == record.TypeComment {
			return stream.Collect(line, &comments)
		}
		pipe.Pass(line)
		return nil
	})
	if err != nil {
		return err
	}
	for _, comment := range comments {
		written, err := add(&comment, origin, target)
		if why, refused := errors.AsType[refusal](err); refused {
			comment.Refusal = string(why)
		} else if err != nil {
			return err
		}
		if pipe.Emit(comment); written {
			pipe.Emit(record.File{Path: comment.Path, ID: comment.FileID})
		}
	}
	return pipe.Close()
}

// add fills a comment in, and saves its file in target.
func add(c *record.Comment, origin, target project.Project) (written bool, err error) {
	f, err := open(origin, c.Path, c.FileID)
	if err != nil {
		return false, err
	}
	if c.Hash != "" && c.Hash != source.Hash(f.bytes) {
		return false, errChanged
	}
	before, text := f.parse(f.bytes)
	i := slices.IndexFunc(before, func(s *outline.Symbol) bool { return s.ID == c.ID })
	if i < 0 {
		return false, refusal("the function is no longer there")
	}
	symbol, content := before[i].Symbol, f.bytes
	c.Hash, c.Line = source.Hash(f.bytes), symbol.Lines.First()
	c.Source = text.Lines(c.Line, min(symbol.Lines.Last(), c.Line+maxSourceLines-1, text.Count()))
	if c.Text != "" {
		if content, err = f.with(symbol, c.Text); err != nil {
			return false, err
		}
		if after, _ := f.parse(content); !onlyDocuments(before, after, c.ID) {
			return false, refusal("the file would not parse as before")
		}
	}
	switch {
	case target.Root != origin.Root:
		err = f.copyTo(target, content)
	case c.Text != "":
		err = f.replace(origin, content)
	default:
		return false, nil
	}
	return err == nil, err
}

// parse returns what the file would define if it held data, and that text with secrets masked.
func (f *file) parse(data []byte) ([]*outline.Symbol, source.Text) {
	decoded, _ := source.Decode(data) // a binary file defines nothing
	text := source.NewText(redact.Mask(decoded))
	found := outline.Outline{Symbols: extract.Symbols(f.Path, f.Language, text)}
	found.Identify(f.ID)
	return found.Symbols, text
}

// onlyDocuments reports whether the sole difference is that one symbol has a new doc comment.
func onlyDocuments(before, after []*outline.Symbol, id string) bool {
	return slices.EqualFunc(after, before, func(now, then *outline.Symbol) bool {
		return now.ID == then.ID && now.Kind == then.Kind && now.Parent == then.Parent && now.Signature == then.Signature &&
			(now.Doc != then.Doc) == (now.ID == id)
	})
}
