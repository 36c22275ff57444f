package deciding

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

var scanVerb = cli.Verb{
	Name:    "scan",
	Usage:   "[PATH]",
	Summary: "Compare decisions with HEAD, and import trailers",
	Details: `
Marks a decision stale if HEAD has changed its code, and active again if the code
is back. Git's hooks run it, so it exits 0 even if it fails.`,
	Example: "neuralmind decisions scan",
	New:     command.New[scan],
}

type scan struct {
	Quiet bool   `short:"q" long:"quiet" description:"Read only new commits, and print only the decisions that went stale"`
	Since string `long:"since" value-name:"REV" description:"No effect: every scan covers all commits"`
	command.WithPath
}

type scanned struct {
	Commit   string   `json:"commit"`
	Stale    []turned `json:"stale"`
	Imported []string `json:"imported"`
	Revived  []turned `json:"revived"`
	Skipped  string   `json:"skipped,omitempty"`
	quiet    bool
}

// turned is a decision whose status changed.
type turned struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason,omitempty"`
}

func (c *scan) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	view := &scanned{Stale: []turned{}, Imported: []string{}, Revived: []turned{}, quiet: c.Quiet}
	if setting := scanning.Off(s); setting != "" {
		view.Skipped = "it is switched off by " + setting
		return view, nil
	}
	_, view.Commit = s.Project.Head()
	all, err := scanning.Scan(ctx, s, !c.Quiet)
	if err != nil {
		view.Skipped = plainly(err).Error()
	}
	for _, d := range all {
		switch d.Outcome {
		case record.DecisionImported:
			view.Imported = append(view.Imported, d.ID)
		case record.DecisionWentStale:
			view.Stale = append(view.Stale, turned{d.ID, d.Title, d.StaleReason})
		case record.DecisionRevived:
			view.Revived = append(view.Revived, turned{ID: d.ID, Title: d.Title})
		}
	}
	return view, nil
}

func (v *scanned) Text(w *strings.Builder) {
	if len(v.Stale) > 0 {
		fmt.Fprintf(w, "[neuralmind] %s marked STALE:\n", command.Plural(len(v.Stale), "decision"))
		for _, d := range v.Stale {
			fmt.Fprintf(w, "  - %s (%s): %s\n", d.Title, d.ID, d.Reason)
		}
		w.WriteString("  If one still holds: neuralmind decisions restore ID\n")
	}
	if v.quiet {
		return
	}
	for _, d := range v.Revived {
		fmt.Fprintf(w, "Active again: %s (%s)\n", d.Title, d.ID)
	}
	if len(v.Imported) > 0 {
		fmt.Fprintf(w, "Imported %s.\n", command.Plural(len(v.Imported), "decision"))
	}
	if v.Skipped != "" {
		fmt.Fprintf(w, "Decision scan skipped: %s.\n", v.Skipped)
	} else if w.Len() == 0 {
		w.WriteString("No decision has changed its status.\n")
	}
}
