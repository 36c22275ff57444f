package indexing

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const (
	naiveTokens   = 50000
	queryBudget   = 1200
	wakeupBudget  = 500
	bytesPerToken = 4
	ignoredByGit  = "ignored by git"
	maxIgnored    = 20
)

// forecast is what a build would index.
type forecast struct {
	Project   string         `json:"project"`
	Files     int            `json:"total_files"`
	Lines     int            `json:"total_lines"`
	Languages map[string]int `json:"languages"`
	Skipped   map[string]int `json:"skipped"`
	Ignored   ignored        `json:"excluded_by_gitignore"`
	Nodes     int            `json:"est_nodes"`
	Tokens    int            `json:"est_full_tokens"`
	Baseline  string         `json:"baseline"`
	// The next two are the default budgets, so the ratio is a floor.
	WakeupTokens int     `json:"est_wakeup_tokens"`
	QueryTokens  int     `json:"est_query_tokens"`
	Ratio        float64 `json:"est_reduction_ratio"`
}

// ignored files are not read, so their lines and nodes are estimated from the project's average file.
type ignored struct {
	Files int      `json:"files"`
	Lines int      `json:"lines"`
	Nodes int      `json:"est_nodes"`
	Paths []string `json:"paths"`
}

func dryRun(ctx context.Context, s *command.Session, naive bool) (command.View, error) {
	v := &forecast{
		Project: s.Project.Name(), Languages: map[string]int{}, Skipped: map[string]int{}, Ignored: ignored{Paths: []string{}},
		Baseline: "measured", WakeupTokens: wakeupBudget, QueryTokens: queryBudget,
	}
	p := pipeline.Of(pipeline.Graph.With("files", "--ignored", s.Project.Root), pipeline.Graph.With("extract"))
	if err := s.Each(ctx, p, v.count); err != nil {
		return nil, err
	}
	if naive {
		v.Tokens, v.Baseline = naiveTokens, "naive-50k"
	}
	v.Ignored.Lines, v.Ignored.Nodes = v.Ignored.Files*v.Lines/max(1, v.Files), v.Ignored.Files*v.Nodes/max(1, v.Files)
	v.Ratio = command.Round(float64(v.Tokens)/queryBudget, 1)
	return v, nil
}

func (v *forecast) count(line stream.Line) error {
	switch line.Type {
	case record.TypeSymbol:
		v.Nodes++
	case record.TypeFile:
		return stream.Apply(line, func(file record.File) error {
			v.Files, v.Nodes, v.Lines, v.Tokens = v.Files+1, v.Nodes+1, v.Lines+file.LineCount, v.Tokens+int(file.Size/bytesPerToken)
			v.Languages[file.Language]++
			return nil
		})
	case record.TypeSkipped:
		return stream.Apply(line, func(file record.Skipped) error {
			if file.Reason != ignoredByGit {
				v.Skipped[file.Reason]++
			} else if v.Ignored.Files++; len(v.Ignored.Paths) < maxIgnored {
				v.Ignored.Paths = append(v.Ignored.Paths, file.Path)
			}
			return nil
		})
	}
	return nil
}

func (v *forecast) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Would index %s (%s): %s\n", command.Plural(v.Files, "file"), command.Plural(v.Lines, "line"), command.Tally(v.Languages))
	if len(v.Skipped) > 0 {
		fmt.Fprintf(w, "Would skip %s: %s\n", command.Plural(command.Sum(v.Skipped), "file"), command.Tally(v.Skipped))
	}
	fmt.Fprintf(w, "Git ignores %s\n", command.Plural(v.Ignored.Files, "more file"))
	fmt.Fprintf(w, "An answer takes at most %s; the project has about %s (%s)\n", command.Plural(v.QueryTokens, "token"), command.Count(v.Tokens), v.Baseline)
	w.WriteString("Nothing was written.\n")
}
