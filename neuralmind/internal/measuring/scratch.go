package measuring

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// scratch is a private copy of the index, without vectors. Comments are tried
// there, so the user's files never hold one that was not kept.
type scratch struct {
	s      *command.Session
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
		s: e.s, folder: folder, header: record.Stream{Version: record.Version, Root: filepath.Join(folder, "project")},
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

// load gives the copy one of the user's files, with the comment added if that has text.
func (c *scratch) load(ctx context.Context, comment record.Comment) (record.Comment, error) {
	return commented(ctx, c.s, pipeline.Pipeline{
		Input:  []record.Record{c.header, comment, record.End{}},
		Stages: c.apart(pipeline.Graph.With("comment", "--from="+c.s.Project.Root), pipeline.Graph.With("extract"), pipeline.Index.With("write")),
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
		sum += reciprocalRank(scored.SymbolRank)
	}
	return command.Round(sum/float64(len(trials)), 4), nil
}
