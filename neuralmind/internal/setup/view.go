package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// changes is the view of every set-up command.
type changes struct {
	Success     bool                `json:"success"`
	Project     string              `json:"project"`
	DryRun      bool                `json:"dry_run"`
	Uninstall   bool                `json:"uninstall"`
	Build       command.View        `json:"build,omitempty"`
	Files       []record.Installed  `json:"files"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
	// buildShown is set if the user saw the build when they were asked.
	buildShown bool
}

func (v *changes) count(outcome record.Outcome) (n int) {
	for _, file := range v.Files {
		if file.Outcome == outcome {
			n++
		}
	}
	return n
}

func (v *changes) Text(w *strings.Builder) {
	if v.Build != nil && !v.buildShown {
		v.Build.Text(w)
		w.WriteString("\n")
	}
	switch {
	case len(v.Files) == 0:
		w.WriteString("No coding agent was found. Name one, as in \"neuralmind init --agent claude\".\n")
	case v.Uninstall && v.count(record.OutcomeUnchanged) == len(v.Files):
		w.WriteString("Nothing of NeuralMind's was installed there.\n")
	case v.Success && v.Files[0].Snippet != "":
		v.writeSnippets(w)
	default:
		v.writeFiles(w)
		v.writeRefusals(w)
		v.writeClosing(w)
	}
}

// writeSnippets leaves a single one bare, so that it can be piped into a file.
func (v *changes) writeSnippets(w *strings.Builder) {
	for _, file := range v.Files {
		if len(v.Files) > 1 {
			fmt.Fprintf(w, "==> %s <==\n", v.short(file.Location))
		}
		w.WriteString(file.Snippet)
	}
}

func (v *changes) writeFiles(w *strings.Builder) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, file := range v.Files {
		outcome := string(file.Outcome)
		switch {
		case v.Uninstall && file.Outcome == record.OutcomeUnchanged:
			continue
		case v.DryRun && file.Outcome != record.OutcomeUnchanged:
			outcome = "would " + strings.TrimSuffix(outcome, "d")
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", file.Agent, strings.Join(file.Parts, ", "), outcome, v.short(file.Location))
	}
	table.Flush()
}

func (v *changes) writeRefusals(w *strings.Builder) {
	for _, file := range v.Files {
		if file.Outcome == record.OutcomeRefused {
			fmt.Fprintf(w, "\n%s: %s\n%s", v.short(file.Location), file.Reason, file.Snippet)
		}
	}
}

func (v *changes) writeClosing(w *strings.Builder) {
	var backups string
	var steps []string
	for _, file := range v.Files {
		if file.Backup != "" {
			backups = filepath.Dir(filepath.Dir(file.Backup))
		}
		for _, step := range file.Next {
			if !v.DryRun && !slices.Contains(steps, step) {
				steps = append(steps, step)
			}
		}
	}
	if backups != "" {
		fmt.Fprintf(w, "\nBackups are in %s.\n", v.short(backups))
	}
	if len(steps) > 0 {
		fmt.Fprintf(w, "\nStill to do:\n  %s\n", strings.Join(steps, "\n  "))
	}
}

// short writes a path from the project or the home folder.
func (v *changes) short(path string) string {
	if inside, err := filepath.Rel(v.Project, path); err == nil && filepath.IsLocal(inside) {
		return inside
	}
	home, _ := os.UserHomeDir()
	if inside, err := filepath.Rel(home, path); err == nil && filepath.IsLocal(inside) {
		return filepath.Join("~", inside)
	}
	return path
}
