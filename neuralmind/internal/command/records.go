package command

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Records is a pipeline's output.
type Records []stream.Line

// Reader returns the records as the input of another pipeline.
func (r Records) Reader() io.Reader {
	var lines bytes.Buffer
	for _, line := range r {
		lines.Write(line.Raw)
		lines.WriteByte('\n')
	}
	return &lines
}

// Paths returns the files that the records speak of, apart from mere near misses.
func (r Records) Paths() []string {
	var paths []string
	for _, line := range r {
		found := gjson.GetBytes(line.Raw, "path")
		if line.Type == record.TypeResolved && gjson.GetBytes(line.Raw, "resolution").Str != string(record.ResolvedNone) {
			found = gjson.GetBytes(line.Raw, "nodes.#.path")
		}
		for _, path := range found.Array() {
			paths = append(paths, path.Str)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// All decodes the records of type R.
func All[R record.Record](records Records) ([]R, error) {
	var found []R
	var zero R
	for _, line := range records {
		if line.Type == zero.Type() {
			if err := stream.Collect(line, &found); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// Last decodes the last record of type R. If there is none, the record is empty.
func Last[R record.Record](records Records) (last R, err error) {
	found, err := All[R](records)
	if len(found) > 0 {
		last = found[len(found)-1]
	}
	return last, err
}

// RunFor runs a pipeline for the one record of type R in its output.
func RunFor[R record.Record](ctx context.Context, s *Session, p pipeline.Pipeline) (R, error) {
	records, err := s.Run(ctx, p)
	if err != nil {
		var zero R
		return zero, err
	}
	return Last[R](records)
}
