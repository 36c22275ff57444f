package measuring

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// scratch is a private copy of the index, without vectors. Comments are tried
// there, so the user's files never hold one that was not kept.
type scratch struct {
	s      *command.Session
	files  map[string]record.File
	folder string
	header record.Stream
	search []pipeline.Stage
}

func newScratch(ctx context.Context, e *exam) (*scratch, error) {
	folder, err := os.MkdirTemp("", "neuralmind-docs-")
	if err != nil {
		return nil, err
	}
	c := &scratch{
		s: e.s, files: e.files, folder: folder, header: record.Stream{Version: record.Version, Root: filepath.Join(folder, "project")},
		search: withoutMemory(e.listing(symbolDepth, symbolDepth)),
	}
	if err := errors.Join(os.Mkdir(c.header.Root, 0o700), c.copyIndex(ctx)); err != nil {
		c.remove()
		return nil, err
	}
	return c, nil
}

func (c *scratch) remove() { os.RemoveAll(c.folder) }

func (c *scratch) copyIndex(ctx context.Context) error {
	dump, err := stream.Append(nil, c.header)
	if err != nil {
		return err
	}
	err = c.s.Each(ctx, pipeline.Of(pipeline.Index.With("dump", c.s.Project.Root)), func(line stream.Line) error {
		if line.Type != record.TypeStream && line.Type != record.TypeBase {
			dump = append(append(dump, line.Raw...), '\n')
		}
		return nil
	})
	if err == nil {
		_, err = c.s.Run(ctx, pipeline.Pipeline{Source: bytes.NewReader(dump), Stages: c.apart(pipeline.Index.With("write"))})
	}
	return err
}

// apart keeps the stages' state out of the user's data folder.
func (c *scratch) apart(stages ...pipeline.Stage) []pipeline.Stage {
	stages = slices.Clone(stages)
	for i := range stages {
		stages[i].Env = []string{"XDG_DATA_HOME=" + filepath.Join(c.folder, "data")}
	}
	return stages
}

// parsed is what the extractor makes of a file.
type parsed struct {
	symbols []record.Symbol
	// lines has secrets masked.
	lines []string
}

// load gives a file new content.
func (c *scratch) load(ctx context.Context, path string, content []byte) (parsed, error) {
	place := filepath.Join(c.header.Root, path)
	if err := errors.Join(os.MkdirAll(filepath.Dir(place), 0o700), os.WriteFile(place, content, 0o600)); err != nil {
		return parsed{}, err
	}
	records, err := c.s.Run(ctx, pipeline.Pipeline{
		Input: []record.Record{c.header, record.File{Path: path, ID: c.files[path].ID}, record.End{}}, Stages: c.apart(pipeline.Graph.With("extract")),
	})
	if err != nil {
		return parsed{}, err
	}
	_, err = c.s.Run(ctx, pipeline.Pipeline{Source: records.Reader(), Stages: c.apart(pipeline.Index.With("write"))})
	symbols, symbolsErr := command.All[record.Symbol](records)
	chunks, chunksErr := command.All[record.Chunk](records)
	p := parsed{symbols: symbols}
	for _, chunk := range chunks {
		p.lines = slices.AppendSeq(p.lines, strings.Lines(chunk.Text))
	}
	return p, errors.Join(err, symbolsErr, chunksErr)
}

// find returns a symbol and the start of its source.
func (p parsed) find(id string) (symbol record.Symbol, source string, ok bool) {
	const maxLines = 150
	i := slices.IndexFunc(p.symbols, func(s record.Symbol) bool { return s.ID == id })
	if i < 0 {
		return symbol, "", false
	}
	symbol = p.symbols[i]
	lines := p.lines[symbol.Lines.First()-1 : min(symbol.Lines.Last(), len(p.lines))]
	return symbol, symbol.Path + ", " + symbol.Label() + ":\n" + strings.Join(lines[:min(len(lines), maxLines)], ""), true
}

// onlyDocuments reports whether the sole difference from before is that one symbol has a doc comment.
func (p parsed) onlyDocuments(before parsed, id string) bool {
	return slices.EqualFunc(p.symbols, before.symbols, func(now, then record.Symbol) bool {
		return now.ID == then.ID && now.Kind == then.Kind && now.Parent == then.Parent && now.Signature == then.Signature &&
			(now.Doc != then.Doc) == (now.ID == id)
	})
}

// fitness is the mean reciprocal rank of the trials' symbol.
func (c *scratch) fitness(ctx context.Context, trials []record.Trial) (float64, error) {
	sum := 0.0
	for _, trial := range trials {
		scored, err := command.RunFor[record.Scored](ctx, c.s, pipeline.Pipeline{
			Input: []record.Record{c.header, record.Query{Text: trial.Text}, trial, record.End{}}, Stages: c.apart(c.search...),
		})
		if err != nil {
			return 0, err
		}
		sum += inverse(scored.SymbolRank)
	}
	return rounded(sum/float64(len(trials)), 4), nil
}
