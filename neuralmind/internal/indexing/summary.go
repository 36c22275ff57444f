package indexing

import (
	"context"
	"fmt"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const backend = "nm-index"

// summary is what "build" and "stats" both say of the index.
type summary struct {
	Project     string         `json:"project"`
	Backend     string         `json:"backend"`
	DBPath      string         `json:"db_path"`
	BuiltAt     time.Time      `json:"built_at,omitzero"`
	Files       int            `json:"files"`
	Lines       int            `json:"lines"`
	Symbols     int            `json:"symbols"`
	Edges       int            `json:"edges"`
	Communities int            `json:"communities"`
	Languages   map[string]int `json:"languages"`
	Skipped     map[string]int `json:"skipped"`
	Vectors     vectorState    `json:"vectors"`
	DiskBytes   int64          `json:"disk_bytes"`
}

type vectorState struct {
	record.Coverage
	Running bool `json:"running"`
	// Problem is why the last attempt to compute vectors failed.
	Problem string `json:"problem,omitempty"`
	off     bool
}

func dumpStats(s *command.Session) pipeline.Stage {
	return pipeline.Index.With("dump", "--stats", s.Project.Root)
}

func readStats(ctx context.Context, s *command.Session) (record.Stats, error) {
	return command.RunFor[record.Stats](ctx, s, pipeline.Of(dumpStats(s)))
}

func emptySummary(s *command.Session) summary {
	return summary{
		Project: s.Project.Name(), Backend: backend, DBPath: s.Project.StateDir(),
		Languages: map[string]int{}, Skipped: map[string]int{},
	}
}

func summarise(ctx context.Context, s *command.Session) (summary, error) {
	v := emptySummary(s)
	stats, err := readStats(ctx, s)
	if err != nil || s.Printing() {
		return v, err
	}
	v.BuiltAt, v.Files, v.Lines, v.Symbols, v.Edges = stats.BuiltAt, stats.Files, stats.Lines, stats.Symbols, stats.Edges
	v.Languages, v.Skipped, v.DiskBytes = stats.Languages, stats.Skipped, stats.DiskBytes
	problem, _ := safefile.Read(stateFile(s, errorName))
	v.Vectors = vectorState{Coverage: stats.Vectors, Running: embedderRunning(s), Problem: string(problem)}
	return v, nil
}

func (v summary) nodes() int { return v.Files + v.Symbols }

func (v summary) skippedText() string {
	if len(v.Skipped) == 0 {
		return "0 files"
	}
	return fmt.Sprintf(`%s: %s ("neuralmind stats --skipped" lists them)`, command.Plural(command.Sum(v.Skipped), "file"), command.Tally(v.Skipped))
}

func (v vectorState) text() string {
	counts := fmt.Sprintf("%s of %s", command.Count(v.Embedded), command.Count(v.Total))
	switch {
	case v.off:
		return "off"
	case v.Embedded == v.Total:
		return counts
	case v.Problem != "":
		return counts + "; the last attempt failed: " + v.Problem
	case v.Running:
		return counts + "; the rest follow in the background, and search works now"
	}
	return counts + `; "neuralmind build --vectors wait" computes the rest`
}
