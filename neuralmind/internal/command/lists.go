package command

import (
	"context"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// ListOf is [All] for a view: the list is never nil, which JSON would show as null.
func ListOf[R record.Record](records Records) ([]R, error) {
	all, err := All[R](records)
	return append([]R{}, all...), err
}

// RunList runs a pipeline for the [ListOf] its records of type R. A stage's refusal is given [Plainly].
func RunList[R record.Record](ctx context.Context, s *Session, p pipeline.Pipeline) ([]R, error) {
	records, err := s.Run(ctx, p)
	if err != nil {
		return nil, Plainly(err)
	}
	return ListOf[R](records)
}

// AsRecords lets records of one type be part of a [Session.Request].
func AsRecords[R record.Record](values []R) []record.Record {
	records := make([]record.Record, len(values))
	for i, value := range values {
		records[i] = value
	}
	return records
}

// First returns at most limit items, or all if limit is 0.
func First[T any](items []T, limit int) []T {
	if limit == 0 || len(items) <= limit {
		return items
	}
	return items[:limit]
}
