package auditing

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

type verify struct {
	File string `long:"file" value-name:"FILE" description:"Check this exported copy instead"`
	command.WithPath
}

// verdict adds the Python NeuralMind's keys, which are null where they do not apply.
type verdict struct {
	record.AuditCheck
	FirstBadLine   *int    `json:"first_bad_line"`
	Unchained      int     `json:"unchained"`
	ContinuesFrom  *string `json:"continues_from"`
	ArchiveChecked *bool   `json:"archive_checked"`
	Reason         *string `json:"reason"`
}

func orNull[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func (c *verify) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	records, err := run(ctx, s, c.Args.Path, pipeline.Learn.With("audit", "verify").Option("--file", c.File))
	if err != nil {
		return verdict{Reason: orNull(err.Error())}, err
	}
	check, err := command.Last[record.AuditCheck](records)
	if err != nil || s.Printing() {
		return nil, err
	}
	view := verdict{AuditCheck: check, FirstBadLine: orNull(check.Line), ContinuesFrom: orNull(check.ContinuesFrom), Reason: orNull(check.Reason)}
	if check.ContinuesFrom != "" {
		view.ArchiveChecked = &check.ArchiveChecked
	}
	switch {
	case check.OK:
		return view, nil
	case check.Line == 0:
		return view, fmt.Errorf("the audit trail is broken: %s", check.Reason)
	}
	return view, fmt.Errorf("the audit trail is broken at line %d of %s: %s", check.Line, check.File, check.Reason)
}

func (v verdict) Text(w *strings.Builder) {
	if !v.OK {
		return // the error says it all
	}
	fmt.Fprintf(w, "✓ Audit trail integrity OK (%s)\n", command.Plural(v.Total, "event"))
	if v.Head != "" {
		fmt.Fprintf(w, "  The last hash is %s.\n", v.Head)
	}
	if v.ContinuesFrom != nil {
		fmt.Fprintf(w, "  The chain continues from the archive %s.\n", *v.ContinuesFrom)
	}
	if v.Pruned > 0 {
		fmt.Fprintf(w, "  Its first %s were deleted to stay within audit.max_mb, as it records.\n", command.Plural(v.Pruned, "event"))
	}
	if v.Missing > 0 {
		fmt.Fprintf(w, "  Its oldest archives are gone, and were not checked: it does not say what became of %s.\n", command.Plural(v.Missing, "event"))
	}
	if v.Unfinished {
		w.WriteString("  A writer was stopped in the middle of the last line, which the next event replaces.\n")
	}
}
