package ingest

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/nm-index/internal/table/profile"
	"neuralmind/nm-index/internal/table/read"
	"neuralmind/schema/record"
)

const (
	// batchValues is about how many values one INSERT binds. The driver's cost grows with their square.
	batchValues = 64
	// progressStep is how many rows lie between reports of progress.
	progressStep = 10_000
)

func repeat(text string, n int) string { return strings.TrimSuffix(strings.Repeat(text+",", n), ",") }

func (l *loader) write(ctx context.Context, name string, columns []*profile.Column, rows *spool) error {
	definitions := make([]string, len(columns))
	for i, c := range columns {
		if definitions[i] = read.Quote(c.Name) + " TEXT"; c.IsNumeric() {
			definitions[i] = read.Quote(c.Name) + " NUMERIC"
		}
	}
	if _, err := l.tx.Exec(fmt.Sprintf("CREATE TABLE %s (%s)", read.Quote(name), strings.Join(definitions, ", "))); err != nil {
		return err
	}
	insert := func(rows int) string {
		return fmt.Sprintf("INSERT INTO %s VALUES %s", read.Quote(name), repeat("("+repeat("?", len(columns))+")", rows))
	}
	batchRows := max(1, batchValues/len(columns))
	batch, err := l.tx.Prepare(insert(batchRows))
	if err != nil {
		return err
	}
	defer batch.Close()
	var values []any
	done := 0
	err = rows.each(func(cells []read.Cell) error {
		for _, c := range columns {
			values = append(values, c.Take(cells))
		}
		if done++; done%progressStep == 0 || done == rows.rows && done > progressStep {
			l.file.Progress(record.Progress{Task: "rows", Done: done, Total: rows.rows})
		}
		if done%batchRows != 0 {
			return ctx.Err()
		}
		_, err := batch.Exec(values...)
		if values = values[:0]; err != nil {
			return err
		}
		return ctx.Err()
	})
	if err == nil && len(values) > 0 {
		_, err = l.tx.Exec(insert(len(values)/len(columns)), values...)
	}
	return err
}
