package indexing

import (
	"context"
	"os"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// adoptedName is the file that holds the commit at which merged branches were last looked for.
const adoptedName = "adopted"

// AdoptMerged gives the default branch the lessons of the branches that were merged into it. It looks once for each commit.
func AdoptMerged(ctx context.Context, s *command.Session) {
	p := s.Project
	branch, head := p.Head()
	if s.Printing() || head == "" || p.ID() == "" || branch != p.DefaultBranch() {
		return
	}
	marker := filepath.Join(p.SharedDir(), adoptedName)
	if seen, _ := safefile.Read(marker); string(seen) == head {
		return
	}
	if safefile.CheckDir(p.SharedDir()) != nil || safefile.Write(marker, []byte(head)) != nil {
		return // where nothing can be written, nothing can be moved
	}
	_, err := s.Run(ctx, pipeline.Of(pipeline.Learn.With("branches", p.Root), pipeline.Graph.With("merged"), pipeline.Learn.With("adopt")))
	if err != nil {
		os.Remove(marker)
		s.Report(record.Diagnostic{Code: "memory", Reason: "merged branches were not looked for: " + err.Error()})
	}
}
