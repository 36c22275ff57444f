package checking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// CICheck declares the command.
var CICheck = cli.Verb{
	Name:    "ci-check",
	Usage:   "[PATH]",
	Summary: "List the compliance controls that a change touches",
	Details: `
Warns of each control that a changed file cites, or cited before the change.
Exits 1 with --fail-on-warning if there is one, and 2 if git cannot compare.`,
	Example: "neuralmind ci-check --framework soc2 --diff origin/main --fail-on-warning",
	New:     command.New[ciCheck],
}

type ciCheck struct {
	Framework     string `long:"framework" value-name:"NAME" default:"all" description:"Only cmmc, nist, sox, hipaa, iso or soc2"`
	Diff          string `long:"diff" also:"base" value-name:"REF" default:"HEAD" description:"Compare with this commit, or with where this branch left that one"`
	FailOnWarning bool   `long:"fail-on-warning" description:"Exit 1 if a control is touched"`
	Format
	command.WithPath
}

type touchedControls struct {
	Framework        string    `json:"framework"`
	Base             string    `json:"base"`
	ChangedFiles     int       `json:"changed_files"`
	AnnotatedFiles   int       `json:"files_with_compliance_annotations"`
	AffectedControls []string  `json:"affected_controls"`
	Findings         []touched `json:"findings"`
	Warnings         []string  `json:"warnings"`
	Summary          string    `json:"summary"`
	Pass             bool      `json:"pass"`
}

type touched struct {
	Citation
	// Action is "annotation_detected" or "annotation_removed".
	Action string        `json:"action"`
	Effect record.Effect `json:"effect"`
	Reason string        `json:"reason"`
}

func (c *ciCheck) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	switch {
	case s.Project.Git == nil:
		return nil, cli.Usagef(`%s is not in a git repository, so there is no change to check; "neuralmind compliance" lists all annotations`, s.Project.Root)
	case c.Diff == "":
		return nil, cli.Usagef("--diff is empty; give a branch, tag or commit, such as main or HEAD~1")
	}
	_, records, err := c.Gather(ctx, s, "ci-check", pipeline.Of(
		pipeline.Graph.With("diff", "--base="+c.Diff, s.Project.Root),
		pipeline.Graph.With("annotations", "--base="+c.Diff, "--framework="+c.Framework).If(c.SARIF, "--findings")))
	if usage, ok := errors.AsType[*cli.ExitError](err); ok && usage.Code == cli.ExitUsage {
		return nil, cli.Usagef("%s", strings.ReplaceAll(err.Error(), "--base", "--diff"))
	}
	if err != nil {
		return nil, err
	}
	own, err := c.view(records)
	if err != nil {
		return nil, err
	}
	view, err := c.Shown(records, own)
	if err == nil && !own.Pass {
		err = cli.Exit(cli.ExitFailure)
	}
	return view, err
}

func (c *ciCheck) view(records command.Records) (*touchedControls, error) {
	changes, changesErr := command.All[record.Change](records)
	annotations, annotationsErr := command.All[record.Annotation](records)
	surveyed, surveyedErr := command.Last[record.Surveyed](records)
	v := &touchedControls{
		Framework: c.Framework, Base: c.Diff, ChangedFiles: len(changes), AffectedControls: []string{}, Findings: []touched{}, Warnings: []string{},
		Summary: "No compliance annotations affected by this diff.",
	}
	files, reasons := map[string]bool{}, map[string][]string{}
	for _, a := range annotations {
		action := "annotation_detected"
		if a.Effect.Gone() {
			action = "annotation_removed"
		}
		v.Findings = append(v.Findings, touched{cite(a), action, a.Effect, a.Happened()})
		if files[a.Path] = true; !slices.Contains(reasons[a.ControlID], a.Happened()) {
			reasons[a.ControlID] = append(reasons[a.ControlID], a.Happened())
		}
	}
	for _, control := range slices.Sorted(maps.Keys(reasons)) {
		v.AffectedControls = append(v.AffectedControls, control)
		v.Warnings = append(v.Warnings, fmt.Sprintf("Check that %s is still met: %s.", control, strings.Join(reasons[control], "; ")))
	}
	if v.AnnotatedFiles = len(files); len(files) > 0 {
		v.Summary = fmt.Sprintf("The change touches %s in %s: %s.",
			command.Plural(len(reasons), "control"), command.Plural(len(files), "file"), strings.Join(v.AffectedControls, ", "))
	}
	if surveyed.Unread > 0 {
		unread := command.Plural(surveyed.Unread, "changed file") + " could not be read."
		v.Warnings, v.Summary = append(v.Warnings, unread), v.Summary+" "+unread
	}
	v.Pass = !c.FailOnWarning || len(v.Warnings) == 0
	return v, cmp.Or(changesErr, annotationsErr, surveyedErr)
}

func (v *touchedControls) Text(w *strings.Builder) {
	fmt.Fprintf(w, "NeuralMind CI Compliance Check\nFramework: %s\nBase ref: %s\nChanged files: %d\n\n", strings.ToUpper(v.Framework), v.Base, v.ChangedFiles)
	for _, f := range v.Findings {
		f.write(w, "Warning: "+f.Reason)
	}
	w.WriteString(v.Summary + "\n")
	if v.ChangedFiles == 0 && v.Base == "HEAD" {
		w.WriteString("Nothing is uncommitted. To check a branch, give the one that it joins, as in --diff origin/main.\n")
	}
}
