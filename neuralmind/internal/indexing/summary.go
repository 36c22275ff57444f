package indexing

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const backend = "nm-index"

// Summary is what commands say of the index.
type Summary struct {
	Project        string         `json:"project"`
	Backend        string         `json:"backend"`
	DBPath         string         `json:"db_path"`
	GraphSource    string         `json:"graph_source"`
	BuiltAt        time.Time      `json:"built_at,omitzero"`
	Files          int            `json:"files"`
	Lines          int            `json:"lines"`
	Symbols        int            `json:"symbols"`
	Edges          int            `json:"edges"`
	Communities    int            `json:"communities"`
	Languages      map[string]int `json:"languages"`
	Skipped        map[string]int `json:"skipped"`
	Vectors        VectorState    `json:"vectors"`
	DiskBytes      int64          `json:"disk_bytes"`
	communitySizes []int
	vectorBits     int
}

// VectorState says how far embedding has come.
type VectorState struct {
	record.Coverage
	// Budget is how many texts get a vector, where that is fewer than all.
	Budget  int  `json:"budget,omitempty"`
	Running bool `json:"running"`
	// Problem is why the last attempt to compute vectors failed.
	Problem string `json:"problem,omitempty"`
	off     bool
}

// WithBudget holds coverage against the budget.
func WithBudget(s *command.Session, coverage record.Coverage) VectorState {
	v := VectorState{Coverage: coverage}
	if budget := s.Setting(settings.VectorBudget).Int(); budget < coverage.Total {
		v.Budget = budget
	}
	return v
}

// Wanted is how many texts are to have a vector.
func (v VectorState) Wanted() int { return cmp.Or(v.Budget, v.Total) }

// Unfinished reports whether vectors are missing that the budget allows.
func (v VectorState) Unfinished() bool { return v.Embedded < v.Wanted() }

// DumpStats is the stage that describes the index.
func DumpStats(s *command.Session) pipeline.Stage {
	return pipeline.Index.With("dump", "--stats", s.Project.Root)
}

// Summarise describes the index as it stands.
func Summarise(ctx context.Context, s *command.Session) (Summary, error) {
	return summariseWith(ctx, s, DumpStats(s))
}

// Verify is like [Summarise], but first checks every byte.
func Verify(ctx context.Context, s *command.Session) (Summary, error) {
	return summariseWith(ctx, s, pipeline.Index.With("check", s.Project.Root))
}

func summariseWith(ctx context.Context, s *command.Session, stage pipeline.Stage) (Summary, error) {
	v := Summary{
		Project: s.Project.Name(), Backend: backend, DBPath: s.Project.StateDir(), GraphSource: lastSource(s),
		Languages: map[string]int{}, Skipped: map[string]int{},
	}
	stats, err := command.RunFor[record.Stats](ctx, s, pipeline.Of(stage))
	if err != nil || s.Printing() {
		return v, err
	}
	v.Communities, v.communitySizes = len(stats.Communities), stats.Communities
	v.BuiltAt, v.Files, v.Lines, v.Symbols, v.Edges = stats.BuiltAt, stats.Files, stats.Lines, stats.Symbols, stats.Edges
	v.Languages, v.Skipped, v.DiskBytes, v.vectorBits = stats.Languages, stats.Skipped, stats.DiskBytes, stats.VectorBits
	problem, _ := safefile.Read(stateFile(s, errorName))
	v.Vectors = WithBudget(s, stats.Vectors)
	v.Vectors.Running, v.Vectors.Problem = busy(s, vectorsLock), string(problem)
	return v, nil
}

// Nodes counts files and symbols.
func (v Summary) Nodes() int { return v.Files + v.Symbols }

func (v Summary) skippedText() string {
	if len(v.Skipped) == 0 {
		return "0 files"
	}
	return fmt.Sprintf(`%s: %s ("neuralmind stats --skipped" lists them)`, command.Plural(command.Sum(v.Skipped), "file"), command.Tally(v.Skipped))
}

// Describe puts the state on one line.
func (v VectorState) Describe() string {
	counts := fmt.Sprintf("%s of %s", command.Count(v.Embedded), command.Count(v.Total))
	rest := "the rest"
	if v.Budget > 0 {
		rest = "the most useful " + command.Count(v.Budget)
	}
	switch {
	case v.off:
		return "off"
	case v.Embedded == v.Total:
		return counts
	case v.Problem != "":
		return counts + "; the last attempt failed: " + v.Problem
	case !v.Unfinished():
		return fmt.Sprintf("%s; partial by budget, the most useful first (%s is %s; 0 for all)", counts, settings.VectorBudget.Key, command.Count(v.Budget))
	case v.Running:
		return counts + "; " + rest + " follow in the background, and search works now"
	}
	return counts + `; "neuralmind build --vectors wait" computes ` + rest
}
