package extract

import (
	"cmp"
	"context"
	"errors"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/nm-graph/internal/pdf"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// Document returns all the records for a file, ingested or not.
func Document(ctx context.Context, cache pdf.Cache, d shelf.Document, file record.File) []record.Record {
	if d.Language() != record.LanguagePDF {
		return describe(d, file)
	}
	file.Extractor = Version + d.Options()
	data, err := Bytes(d)
	if errors.Is(err, source.ErrTooLarge) {
		return skipped(file, pdf.TooLarge)
	} else if err != nil {
		return skipped(file, skipFor(err))
	}
	file.Size, file.Hash = int64(len(data)), source.Hash(data)
	content, skip := cache.Read(ctx, d.Path, file.Hash+file.Extractor, data)
	if skip != nil {
		return skipped(file, skip)
	}
	text := source.NewText(content.Text)
	file.ID, file.LineCount = cmp.Or(file.ID, nodeid.File(file.Path)), text.Count()
	file.Language, file.Kind = record.LanguagePDF, record.FileDocument
	found := content.Outline(text)
	found.Identify(file.ID)
	records := contentRecords(file, text, found, d.ChunkSize)
	if blank := content.Blank(text); blank != "" {
		records = append(records, record.Diagnostic{Code: "documents", Path: file.Path, Reason: blank, Remedy: "if they are scans, run OCR on the file"})
	}
	return records
}

// Bytes reads a file, up to the limit for its format.
func Bytes(d shelf.Document) ([]byte, error) {
	if d.Language() == record.LanguagePDF {
		return source.ReadUpTo(d.Root, d.Local, pdf.MaxSize)
	}
	return source.ReadUpTo(d.Root, d.Local, classify.SizeLimit(d.Local))
}

func skipped(file record.File, skip *classify.Skip) []record.Record {
	return []record.Record{record.Skipped{
		Path: file.Path, Reason: skip.Reason, Remedy: skip.Remedy, Stat: file.Stat, Extractor: file.Extractor,
	}}
}
