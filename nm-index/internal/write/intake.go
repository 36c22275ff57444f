package write

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// maxLine bounds line numbers, which size a table.
const maxLine = 1 << 24

// intake turns records into changes.
type intake struct {
	pipe    *stream.Pipe
	update  *store.Update
	vectors vectorSink
	scanner scanner
	// open is the file whose records are arriving.
	open *segment.Content
	// files counts the file and skipped records, of the total that a progress record announced.
	files, total int

	communities []record.Community
}

func (in *intake) take(line stream.Line) error {
	switch line.Type {
	case record.TypeFile:
		return stream.Apply(line, in.file)
	case record.TypeSymbol:
		return apply(&in.scanner, line, symbolField, in.symbol)
	case record.TypeCard:
		return stream.Apply(line, in.card)
	case record.TypeChunk:
		return apply(&in.scanner, line, chunkField, in.chunk)
	case record.TypeEdge:
		return apply(&in.scanner, line, edgeField, in.update.AddEdge)
	case record.TypePossible:
		return stream.Apply(line, func(r record.Possible) error { return in.update.AddEdge(segment.PossibleEdge(r)) })
	case record.TypeCommunity:
		return stream.Collect(line, &in.communities)
	case record.TypeSkipped:
		return stream.Apply(line, in.skipped)
	case record.TypeRemoved:
		return stream.Apply(line, in.removed)
	case record.TypeTouched:
		return stream.Apply(line, func(r record.Touched) error { in.update.Touch(r.Path, r.Stat); return nil })
	case record.TypeRelink:
		return stream.Apply(line, func(r record.Relink) error { in.update.Relink(r.Path); return nil })
	case record.TypeBase:
		return stream.Apply(line, func(r record.Base) error { in.update.Base = &r; return nil })
	case record.TypeLinked:
		return stream.Apply(line, func(r record.Linked) error { in.update.Linked = &r; return nil })
	case record.TypeProgress:
		return stream.Apply(line, in.progress)
	}
	in.pipe.Pass(line)
	return nil
}

func (in *intake) progress(r record.Progress) error {
	if r.Task == record.TaskFiles {
		in.total = r.Total
	}
	return errors.Join(in.vectors.expect(r), in.pipe.Flush())
}

func (in *intake) file(file record.File) error {
	return in.begin(segment.Head{File: file})
}

func (in *intake) skipped(r record.Skipped) error {
	if r.Reason == "" {
		return fmt.Errorf("the skipped record for %q has no reason", r.Path)
	}
	file := record.File{Path: r.Path, Stat: r.Stat, Extractor: r.Extractor}
	if err := in.begin(segment.Head{File: file, Skipped: r.Reason, Remedy: r.Remedy}); err != nil {
		return err
	}
	return in.finish()
}

func (in *intake) removed(r record.Removed) error {
	err := in.finish()
	in.update.Remove(r.Path)
	return err
}

func (in *intake) begin(head segment.Head) error {
	if !fs.ValidPath(head.Path) || head.Path == "." || strings.ContainsRune(head.Path, 0) {
		return fmt.Errorf(`%q is not a path inside the project; write it from the root, with forward slashes and no "." or ".."`, head.Path)
	}
	if in.files++; in.files%record.ProgressEvery == 0 || in.files == in.total {
		in.pipe.Emit(record.Progress{Task: record.TaskFiles, Done: in.files, Total: in.total})
		in.pipe.Flush() // the last flush reports any error
	}
	err := in.finish()
	in.open = &segment.Content{Head: head}
	in.update.Relink(head.Path)
	return err
}

// finish stores the open file.
func (in *intake) finish() error {
	if in.open == nil {
		return nil
	}
	content := *in.open
	in.open = nil
	return in.update.Replace(content)
}

func (in *intake) isOpen(path string) bool { return in.open != nil && in.open.Path == path }

func (in *intake) symbol(symbol record.Symbol) error {
	if !in.isOpen(symbol.Path) {
		return orphan(symbol, symbol.Path)
	}
	if symbol.DocLine < 0 || symbol.DocLine > symbol.Lines.First() {
		symbol.DocLine = 0
	}
	in.open.Symbols = append(in.open.Symbols, symbol)
	return checkLines(symbol.Lines)
}

func (in *intake) card(card record.Card) error {
	if in.isOpen(card.Path) {
		in.open.Card = record.Card{Text: card.Text, Embedding: asked(card.Embedding)}
	}
	return in.vectors.add(card.Path, card.Text, card.Embedding)
}

// A chunk outside its file comes from "dump --unembedded", and brings only a vector.
func (in *intake) chunk(chunk record.Chunk) error {
	if err := in.vectors.add(chunk.Path, chunk.Text, chunk.Embedding); err != nil {
		return err
	}
	chunk.Embedding = asked(chunk.Embedding)
	if !in.isOpen(chunk.Path) {
		if chunk.Embed {
			return nil
		}
		return orphan(chunk, chunk.Path)
	}
	if n := len(in.open.Chunks); n > 0 && chunk.Lines.First() <= in.open.Chunks[n-1].Lines.Last() {
		return errors.New("a file's chunks must come in order, and may not overlap")
	}
	in.open.Chunks = append(in.open.Chunks, chunk)
	return checkLines(chunk.Lines)
}

func asked(e record.Embedding) record.Embedding {
	return record.Embedding{Embed: e.Embed || len(e.Vector) > 0}
}

func orphan(r record.Record, path string) error {
	return fmt.Errorf("this %s of %q does not follow that file's record; keep a file's records together, and filter by path to drop a file", r.Type(), path)
}

func checkLines(lines record.Span) error {
	if lines.First() < 1 || lines.Len() < 1 || lines.Last() > maxLine {
		return fmt.Errorf(`"lines" is %v; give [first, last], from 1 to %d`, lines, maxLine)
	}
	return nil
}
