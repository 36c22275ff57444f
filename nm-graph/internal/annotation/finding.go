package annotation

import (
	"cmp"
	"fmt"
	"strings"

	"neuralmind/schema/record"
)

// finding restates an annotation for code scanning services. Each control is a rule.
func finding(a record.Annotation) record.Finding {
	f := record.Finding{
		Check: "compliance", Rule: strings.ReplaceAll(a.Framework, " ", "-") + "/" + a.ControlID, Title: a.Control(),
		Level: record.LevelNote, Path: a.Path, Lines: record.Span{a.Line, a.Line},
		Message:     fmt.Sprintf("%s is annotated with %s.", cmp.Or(a.Symbol, a.Path), a.Control()),
		Help:        "An annotation is its author's claim. Check that the control is still met.",
		Fingerprint: record.Fingerprint(a.Path, a.Control(), a.Symbol, a.Label, string(a.Effect)),
	}
	if a.Effect != "" {
		f.Check, f.Level, f.Message = "ci-check", record.LevelWarning, a.Control()+": "+a.Happened()+"."
	}
	if a.Effect.Gone() {
		f.Lines = record.Span{} // its line holds something else now
	}
	return f
}
