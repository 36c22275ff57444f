package checking

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Secrets declares the command.
var Secrets = cli.Verb{
	Name:    "scan-for-secrets",
	Usage:   "[PATH]",
	Summary: "Find credentials before they are committed",
	Details: `
Reads every file that could be committed, key and .env files too, and needs no index.
Only the first characters of a secret are ever shown.

Exits 1 for a finding of high confidence, or with --strict for any.`,
	Example: "neuralmind scan-for-secrets\nneuralmind scan-for-secrets --staged --strict\nneuralmind scan-for-secrets --sarif > secrets.sarif",
	New:     command.New[secretScan],
}

type secretScan struct {
	Staged   bool `long:"staged" description:"Read the staged text of the files that the next commit changes"`
	Strict   bool `long:"strict" description:"Exit 1 for heuristic findings too"`
	HighOnly bool `long:"high-confidence-only" description:"Leave out heuristic findings"`
	Ignored  bool `long:"include-ignored" description:"Also read the files that git ignores"`
	Examples bool `long:"include-examples" description:"Also report placeholders and test data, as heuristic findings"`
	OwnRules bool `long:"use-neuralmindignore" description:"Leave out what .neuralmindignore does"`
	Accept   bool `long:"accept" description:"Add the findings to .neuralmind-accepted-secrets, so that only new ones are reported"`
	Format
	command.WithPath
}

func (c *secretScan) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	scan := pipeline.Graph.With("scan", s.Project.Root).If(c.Staged, "--staged").If(c.HighOnly, "--high-confidence-only").
		If(c.Ignored, "--include-ignored").If(c.Examples, "--include-examples").If(c.OwnRules, "--use-neuralmindignore").If(c.Accept, "--accept")
	findings, records, err := c.Gather(ctx, s, "secrets", pipeline.Of(scan))
	if err != nil {
		return nil, err
	}
	report, err := newSecretReport(findings, records)
	if err != nil {
		return nil, err
	}
	report.Project, report.GitignoreRespected, report.Diagnostics = s.Project.Root, s.Project.Git != nil && !c.Ignored, s.Diagnostics
	view, err := c.Shown(records, report)
	if err == nil && (report.High > 0 || c.Strict && report.Heuristic > 0) {
		err = cli.Exit(cli.ExitFailure)
	}
	return view, err
}

type secretReport struct {
	Project            string              `json:"project"`
	Findings           []secretRow         `json:"findings"`
	High               int                 `json:"high_confidence"`
	Heuristic          int                 `json:"heuristic"`
	GitignoreRespected bool                `json:"gitignore_respected"`
	Ignored            int                 `json:"ignored_files_skipped"`
	Worktrees          []string            `json:"skipped_worktrees"`
	Files              int                 `json:"files_scanned"`
	Skipped            map[string]int      `json:"files_skipped"`
	Accepted           int                 `json:"accepted"`
	Examples           int                 `json:"examples"`
	Diagnostics        []record.Diagnostic `json:"diagnostics"`
}

type secretRow struct {
	Path       string `json:"path"`
	Line       int    `json:"line"`
	Kind       string `json:"kind"`
	Confidence string `json:"confidence"`
	Preview    string `json:"preview"`
	// Tracked is nil outside a repository.
	Tracked     *bool  `json:"tracked"`
	Fingerprint string `json:"fingerprint"`
}

const highConfidence = "high"

func newSecretReport(findings []record.Finding, records command.Records) (*secretReport, error) {
	scanned, scannedErr := command.Last[record.Scanned](records)
	skipped, skippedErr := command.All[record.Skipped](records)
	r := &secretReport{
		Findings: []secretRow{}, Worktrees: append([]string{}, scanned.Worktrees...), Skipped: map[string]int{},
		Files: scanned.Files, Ignored: scanned.Ignored, Accepted: scanned.Accepted, Examples: scanned.Examples,
	}
	for _, file := range skipped {
		r.Skipped[file.Reason]++
	}
	var doubtful []secretRow
	for _, f := range findings {
		row := secretRow{Path: f.Path, Line: f.Lines.First(), Kind: f.Rule, Confidence: "heuristic", Preview: f.Properties["preview"], Fingerprint: f.Fingerprint}
		if tracked, known := f.Properties["tracked"]; known {
			row.Tracked = new(tracked == "true")
		}
		if f.Level == record.LevelError {
			row.Confidence = highConfidence
			r.Findings = append(r.Findings, row)
		} else {
			doubtful = append(doubtful, row)
		}
	}
	r.High, r.Heuristic, r.Findings = len(r.Findings), len(doubtful), append(r.Findings, doubtful...)
	return r, errors.Join(scannedErr, skippedErr)
}

func (r *secretReport) Text(w *strings.Builder) {
	if len(r.Findings) == 0 {
		fmt.Fprintf(w, "No secrets found in %s.\n", command.Plural(r.Files, "file"))
	} else {
		r.writeFindings(w)
	}
	if r.Accepted > 0 {
		fmt.Fprintf(w, "Left out %s.\n", command.Plural(r.Accepted, "accepted finding"))
	}
	if r.Examples > 0 {
		fmt.Fprintf(w, "Left out %s taken for examples or test data; --include-examples lists them.\n", command.Plural(r.Examples, "value"))
	}
	if len(r.Skipped) > 0 {
		fmt.Fprintf(w, "Skipped: %s.\n", command.Tally(r.Skipped))
	}
	if len(r.Worktrees) > 0 {
		fmt.Fprintf(w, "Skipped %s (%s); scan each from inside.\n", command.Plural(len(r.Worktrees), "linked worktree"), strings.Join(r.Worktrees, ", "))
	}
	if r.Ignored > 0 {
		fmt.Fprintf(w, "Skipped %s that git ignores; --include-ignored reads those too.\n", command.Plural(r.Ignored, "file"))
	}
}

func (r *secretReport) writeFindings(w *strings.Builder) {
	tracked := 0
	for _, row := range r.Findings {
		tier, state := "maybe", ""
		if row.Confidence == highConfidence {
			tier = "HIGH "
		}
		if row.Tracked != nil && *row.Tracked {
			state = "  [tracked]"
			tracked++
		} else if row.Tracked != nil {
			state = "  [untracked]"
		}
		fmt.Fprintf(w, "[%s] %s:%d  %s  (%s)%s\n", tier, row.Path, row.Line, row.Kind, row.Preview, state)
	}
	fmt.Fprintf(w, "\n%d high-confidence and %d heuristic, in %s read.\n", r.High, r.Heuristic, command.Plural(r.Files, "file"))
	if tracked > 0 {
		w.WriteString("Revoke the tracked ones first: deleting a line does not remove it from git's history.\n")
	}
	w.WriteString("For a harmless one, put \"neuralmind:allow\" in a comment on its line; --accept accepts them all.\n")
}
