// Package checking holds the commands that check a working tree or a change, for commit hooks and CI.
package checking

import (
	"context"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// Format is the flag that every check embeds.
type Format struct {
	SARIF bool `long:"sarif" description:"Print SARIF 2.1.0, for code scanning services"`
}

// Piped returns a pipeline that gives findings, followed by the stage that --sarif needs.
func (f Format) Piped(check string, p pipeline.Pipeline) pipeline.Pipeline {
	if f.SARIF {
		p.Stages = append(slices.Clone(p.Stages), pipeline.Select.With("sarif", "--category", check))
	}
	return p
}

// Gather runs a [Format.Piped] pipeline, and returns its findings and all its records.
func (f Format) Gather(ctx context.Context, s *command.Session, check string, p pipeline.Pipeline) ([]record.Finding, command.Records, error) {
	records, err := s.Run(ctx, f.Piped(check, p))
	if err != nil {
		return nil, nil, command.Plainly(err)
	}
	findings, err := command.All[record.Finding](records)
	return findings, records, err
}

// Shown returns the check's own view, or with --sarif the log among the records.
func (f Format) Shown(records command.Records, own command.View) (command.View, error) {
	if !f.SARIF {
		return own, nil
	}
	log, err := command.Last[record.SARIF](records)
	return sarifLog(log.Text), err
}

// sarifLog reads the same for people and for programs.
type sarifLog string

func (l sarifLog) Text(w *strings.Builder)      { w.WriteString(string(l)) }
func (l sarifLog) MarshalJSON() ([]byte, error) { return []byte(l), nil }
