package extract

import (
	"cmp"
	"errors"
	"fmt"

	"neuralmind/nm-graph/internal/card"
	"neuralmind/nm-graph/internal/chunk"
	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/language"
	"neuralmind/nm-graph/internal/markdown"
	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/schemafile"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// describe returns all the records for one file.
func describe(d shelf.Document, file record.File) []record.Record {
	file.Extractor = Version + d.Options()
	text, skip := load(d, &file)
	if skip != nil {
		return skipped(file, skip)
	}
	found, err := outlineOf(file, text)
	if err != nil {
		found = byLines(text)
	}
	file.Package = found.Package
	found.Identify(file.ID)
	records := contentRecords(file, text, found, d.ChunkSize)
	if reason := whatWasLost(found, err); reason != "" {
		records = append(records, record.Diagnostic{
			Code: record.CodeSyntax, Path: file.Path, Reason: reason,
			Remedy: "its text is still searchable; if the file is valid, the fault is the parser's and nothing needs changing",
		})
	}
	return records
}

// load reads a file and fills in its record, or says why it is left out.
func load(d shelf.Document, file *record.File) (source.Text, *classify.Skip) {
	if skip := classify.SkipByName(file.Path); skip != nil {
		return source.Text{}, skip
	}
	data, err := Bytes(d)
	if err != nil {
		return source.Text{}, skipFor(err)
	}
	decoded, ok := source.Decode(data)
	if !ok {
		return source.Text{}, classify.Binary
	}
	format := classify.FormatOf(file.Path, decoded)
	if d.Format != "" {
		format = classify.Format{Language: d.Format, Kind: record.FileDocument}
	}
	if skip := classify.SkipByText(format, decoded); skip != nil {
		return source.Text{}, skip
	}
	text := source.NewText(redact.Mask(decoded))
	file.ID = cmp.Or(file.ID, nodeid.File(file.Path))
	file.Size, file.Hash, file.LineCount = int64(len(data)), source.Hash(data), text.Count()
	file.Language, file.Kind = format.Language, format.Kind
	if !d.Outside() { // the folders above an outside document say nothing of its role
		file.Role = classify.RoleOf(file.Path, format, decoded)
	}
	return text, nil
}

func skipFor(err error) *classify.Skip {
	switch {
	case errors.Is(err, source.ErrTooLarge):
		return classify.TooLarge
	case errors.Is(err, source.ErrSymlink):
		return classify.Symlink
	case errors.Is(err, source.ErrNotRegular):
		return classify.NotRegular
	case errors.Is(err, source.ErrOutside):
		return classify.Outside
	}
	return classify.Unreadable
}

// outlineOf turns a parser's panic into an error, since one odd file must not fail a build.
func outlineOf(file record.File, text source.Text) (found *outline.Outline, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the parser failed: %v", cause)
		}
	}()
	if text.Count() == 0 {
		return &outline.Outline{}, nil
	}
	if file.Language == "markdown" {
		return markdown.Outline(text), nil
	}
	if schemafile.Reads(file.Language) {
		return schemafile.Outline(file, text)
	}
	if l := language.Named(file.Language); l != nil {
		return l.Outline(text)
	}
	return byLines(text), nil
}

// byLines is the outline of a file that has no parser: only its opening lines.
func byLines(text source.Text) *outline.Outline {
	const openingLines = 200
	found := &outline.Outline{}
	for first, line := 1, 1; line <= min(text.Count(), openingLines); line++ {
		if text.Line(line) == "" || line == min(text.Count(), openingLines) {
			found.Prose = append(found.Prose, text.Lines(first, line))
			first = line + 1
		}
	}
	return found
}

func contentRecords(file record.File, text source.Text, found *outline.Outline, chunkSize int) []record.Record {
	records := []record.Record{file}
	for _, s := range found.Symbols {
		s.Path = file.Path
		records = append(records, &s.Symbol)
	}
	for _, imported := range found.Imports {
		imported.Path = file.Path
		records = append(records, imported)
	}
	if len(found.Uses) > 0 {
		records = append(records, record.Uses{Path: file.Path, Symbols: found.Uses})
	}
	embed := record.Embedding{Embed: true}
	if text.Count() > 0 {
		records = append(records, record.Card{Path: file.Path, Embedding: embed, Text: cmp.Or(card.Text(found), file.Path)})
	}
	for _, lines := range chunk.Split(text, found, chunkSize) {
		records = append(records, record.Chunk{
			Path: file.Path, Lines: lines, Embedding: embed, Text: text.Lines(lines.First(), lines.Last()),
		})
	}
	return records
}

func whatWasLost(found *outline.Outline, err error) string {
	if err != nil {
		return fmt.Sprintf("no symbols were found, because %v", err)
	}
	if len(found.Unread) == 0 {
		return ""
	}
	reason := fmt.Sprintf("a definition may be missing: lines %d-%d could not be parsed", found.Unread[0].First(), found.Unread[0].Last())
	if more := len(found.Unread) - 1; more > 0 {
		reason += fmt.Sprintf(", nor %d more", more)
	}
	return reason
}
