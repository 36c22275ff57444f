package indexing

import (
	"context"
	"fmt"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// analyze finds the communities, and writes index_ir.json unless it would be huge.
func analyze(ctx context.Context, s *command.Session, summary Summary) error {
	if s.Printing() && s.Project.Built() && !s.Tools.Replaced(pipeline.Index) {
		summary, _ = Summarise(ctx, s.Looking()) // the size chooses the stages, and an unreadable index is taken for small
	}
	stages := []pipeline.Stage{
		pipeline.Index.With("dump", "--graph", s.Project.Root), pipeline.Graph.With("analyze").If(!summary.exportable(), "--drop-graph"),
	}
	if summary.exportable() {
		stages = append(stages, pipeline.Graph.With("ir", "--write"))
	}
	_, err := s.Run(ctx, pipeline.Of(append(stages, pipeline.Index.With("write"))...))
	return err
}

// largestExport is the number of nodes and edges above which a build leaves out index_ir.json, at some 400 bytes each.
const largestExport = 1_000_000

func (s Summary) exportable() bool { return s.Nodes()+s.Edges <= largestExport }

// noExport is the note for a project that is not exportable.
func noExport(summary Summary) record.Diagnostic {
	return record.Diagnostic{
		Code: "export_skipped",
		Reason: fmt.Sprintf("index_ir.json is not written or updated, because the graph has %s nodes and edges and the limit is %s",
			command.Count(summary.Nodes()+summary.Edges), command.Count(largestExport)),
		Remedy: `"neuralmind validate --write" writes it if you need it`,
	}
}
