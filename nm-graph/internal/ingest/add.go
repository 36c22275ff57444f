package ingest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/pdf"
	"neuralmind/nm-graph/internal/shelf"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

type add struct {
	Format    string                  `long:"format" choices:"pdf markdown text" description:"Read a file as this; of a folder, take only such files"`
	Shallow   bool                    `long:"shallow" description:"Leave out subfolders"`
	ChunkSize int                     `long:"chunk-size" value-name:"BYTES" description:"The size of chunk to aim for"`
	Force     bool                    `short:"f" long:"force" description:"Have the documents read again, changed or not"`
	Inside    bool                    `long:"inside" description:"Refuse a source outside the project"`
	Timeout   float64                 `long:"timeout" value-name:"SECONDS" description:"Stop after this long, and list only the files that were read"`
	DryRun    bool                    `long:"dry-run" description:"Write nothing"`
	Args      struct{ Source string } `positional-args:"yes" required:"yes"`
}

func (c *add) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	known, err := readKnown(pipe)
	if err != nil {
		return err
	}
	source, err := c.source(p)
	if err != nil {
		return err
	}
	documents, err := c.find(p, source)
	if err != nil {
		return err
	}
	read, finished := c.readAll(ctx, pipe, pdf.Cache{Project: p, ReadOnly: c.DryRun}, documents, known)
	if finished && len(read) > 0 {
		read = []record.Source{source}
	}
	if len(read) > 0 && !c.DryRun {
		if err := save(ctx, p, func(sources []record.Source) []record.Source { return replace(p, sources, read) }); err != nil {
			return err
		}
	}
	return pipe.Close()
}

func readKnown(pipe *stream.Pipe) (map[string]record.Known, error) {
	known := map[string]record.Known{}
	return known, pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeKnown {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(k record.Known) error { known[k.Path] = k; return nil })
	})
}

func (c *add) source(p project.Project) (record.Source, error) {
	path, err := shelf.PathOf(p, c.Args.Source)
	switch {
	case err != nil:
		return record.Source{}, err
	case c.Inside && strings.HasPrefix(path, record.OutsidePrefix):
		return record.Source{}, fmt.Errorf(`%s is outside the project; only the user can add it, with "neuralmind ingest"`, c.Args.Source)
	case !utf8.ValidString(path) || path == record.OutsidePrefix:
		return record.Source{}, fmt.Errorf("%q cannot be ingested; name a file or folder below the root, in UTF-8", c.Args.Source)
	}
	if err := p.CheckNamed(c.Args.Source); err != nil {
		return record.Source{}, err
	}
	source := record.Source{Path: path, Format: c.Format, Shallow: c.Shallow, ChunkSize: c.ChunkSize}
	listed, err := shelf.Load(p)
	for _, other := range listed {
		if shelf.Holds(path, other.Path) || shelf.Holds(other.Path, path) {
			source.Revision = max(source.Revision, other.Revision)
		}
	}
	if c.Force {
		source.Revision++
	}
	return source, err
}

func (c *add) find(p project.Project, source record.Source) ([]shelf.Document, error) {
	documents, err := shelf.Find(p, source)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist; name a document, or a folder of them", c.Args.Source)
	case err == nil && len(documents) == 1 && documents[0].Language() == "":
		return nil, fmt.Errorf("%s is not named like Markdown, text or PDF; convert it, or say which it is with --type", c.Args.Source)
	}
	return documents, err
}

// readAll reports on every document, and returns those that could be read.
func (c *add) readAll(ctx context.Context, pipe *stream.Pipe, cache pdf.Cache, documents []shelf.Document, known map[string]record.Known) (read []record.Source, finished bool) {
	start, advanced := time.Now(), false
	for i, d := range documents {
		report := record.Document{Path: d.Path, Location: d.Location(), Status: record.DocumentUnreached}
		// Time runs out only after something new was read, so each run gets further.
		if finished = !advanced || c.Timeout == 0 || time.Since(start).Seconds() < c.Timeout; finished {
			summarise(&report, extract.Document(ctx, cache, d, record.File{Path: d.Path}), known[d.Path])
			advanced = advanced || report.Status == record.DocumentNew
			if report.Status != record.DocumentFailed {
				read = append(read, d.Source)
			}
		}
		pipe.Emit(report)
		if done := i + 1; done < len(documents) {
			pipe.Emit(record.Progress{Task: "documents", Done: done, Total: len(documents)})
		}
		pipe.Flush() // Close reports any error
	}
	return read, finished
}

func summarise(report *record.Document, records []record.Record, known record.Known) {
	isPDF := false
	for _, r := range records {
		switch r := r.(type) {
		case record.Skipped:
			report.Status, report.Problem = record.DocumentFailed, r.Reason+"; "+r.Remedy
		case record.File:
			report.Status, report.Bytes, report.Nodes, isPDF = record.DocumentNew, r.Size, 1, r.Language == record.LanguagePDF
			if r.Hash == known.Hash && r.Extractor == known.Extractor {
				report.Status = record.DocumentUnchanged
			}
		case *record.Symbol:
			report.Nodes++
		case record.Chunk:
			report.Chunks++
		}
	}
	if isPDF {
		report.Pages = report.Nodes - 1
	}
}

// replace adds sources, in place of those that they make needless.
func replace(p project.Project, sources, added []record.Source) []record.Source {
	covered := shelf.Of(p, added).Documents
	isCovered := func(path string) bool {
		_, found := covered[path]
		return found
	}
	return append(slices.DeleteFunc(sources, func(old record.Source) bool {
		if !slices.ContainsFunc(added, func(source record.Source) bool { return source.Path == old.Path }) {
			return isCovered(old.Path)
		}
		// The same folder stays too if it gave documents of another format or depth.
		documents, _ := shelf.Find(p, old) // one that cannot be seen gives none
		return !slices.ContainsFunc(documents, func(d shelf.Document) bool { return !isCovered(d.Path) })
	}), added...)
}
