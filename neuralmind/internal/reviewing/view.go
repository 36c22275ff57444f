package reviewing

import (
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

// listedChanges is how many changed files people are shown.
const listedChanges = 20

// View is what "review" found.
type View struct {
	ChangedFiles []string `json:"changed_files"`
	AtRisk       []atRisk `json:"at_risk"`
	Base         string   `json:"base"`
	// Message says why nothing is at risk.
	Message string   `json:"message,omitempty"`
	Stale   []string `json:"stale,omitempty"`

	changes []record.Change
}

type atRisk struct {
	File       string   `json:"file"`
	Likelihood float64  `json:"synapse_weight"`
	Reasons    []string `json:"reasons"`
}

func (c *review) view(changes []record.Change, risks []record.Risk) *View {
	v := &View{ChangedFiles: []string{}, AtRisk: []atRisk{}, Base: c.base(), Stale: c.Stale, changes: changes}
	for _, change := range changes {
		v.ChangedFiles = append(v.ChangedFiles, change.Path)
	}
	for _, risk := range risks {
		v.AtRisk = append(v.AtRisk, atRisk{risk.Path, risk.Likelihood, risk.Reasons})
	}
	switch {
	case len(changes) == 0 && c.Staged:
		v.Message = "Nothing is staged."
	case len(changes) == 0 && c.Base == "":
		v.Message = "No changes against HEAD. To review commits, add --base HEAD~1 or --base BRANCH."
	case len(changes) == 0:
		v.Message = fmt.Sprintf("No changes against %s.", v.Base)
	case len(risks) == 0 && len(c.Paths)+len(c.Languages) > 0:
		v.Message = "No other file within the filter is tied closely to this change."
	case len(risks) == 0:
		v.Message = "No other file is tied closely to this change."
	}
	return v
}

// Text lists the change, and then the files at risk.
func (v *View) Text(w *strings.Builder) {
	if len(v.changes) > 0 {
		v.writeChanges(w)
	}
	if v.Message != "" {
		fmt.Fprintln(w, v.Message)
		return
	}
	w.WriteString("Also check, likeliest first:\n")
	for _, risk := range v.AtRisk {
		fmt.Fprintf(w, "%4.0f%%  %s\n", 100*risk.Likelihood, risk.File)
		for _, reason := range risk.Reasons {
			fmt.Fprintf(w, "         %s\n", reason)
		}
	}
}

func (v *View) writeChanges(w *strings.Builder) {
	fmt.Fprintf(w, "Reviewing %s:\n", command.Plural(len(v.changes), "file"))
	for _, change := range v.changes[:min(len(v.changes), listedChanges)] {
		note := ""
		switch change.Status {
		case record.ChangeRenamed:
			note = " (was " + change.OldPath + ")"
		case record.ChangeAdded, record.ChangeDeleted:
			note = " (" + string(change.Status) + ")"
		}
		fmt.Fprintf(w, "  %s%s\n", change.Path, note)
	}
	if more := len(v.changes) - listedChanges; more > 0 {
		fmt.Fprintf(w, "  and %s more\n", command.Count(more))
	}
	w.WriteByte('\n')
}
