package setup

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/storage"
	"neuralmind/schema/record"
)

// departure is the view of "uninstall".
type departure struct {
	Success  bool     `json:"success"`
	DryRun   bool     `json:"dry_run"`
	Projects []string `json:"projects"`
	// Missing are the folders that were set up and are no longer there.
	Missing  []string           `json:"missing"`
	Stopped  []string           `json:"stopped"`
	Files    []record.Installed `json:"files"`
	Problems []string           `json:"problems"`
	Data     []record.Location  `json:"data"`
}

func newDeparture(dryRun bool) *departure {
	return &departure{
		DryRun: dryRun, Projects: []string{}, Missing: []string{}, Stopped: []string{},
		Files: []record.Installed{}, Problems: []string{}, Data: []record.Location{},
	}
}

// succeeded keeps a step's error, once.
func (v *departure) succeeded(subject string, err error) bool {
	if problem := fmt.Sprintf("%s: %v", subject, err); err != nil && !slices.Contains(v.Problems, problem) {
		v.Problems = append(v.Problems, problem)
	}
	return err == nil
}

// add keeps the files that something happened to. Every project names those of the user's own.
func (v *departure) add(files ...record.Installed) {
	for _, file := range files {
		if file.Outcome == record.OutcomeUnchanged || slices.ContainsFunc(v.Files, func(f record.Installed) bool { return f.Location == file.Location }) {
			continue
		}
		if v.Files = append(v.Files, file); file.Outcome == record.OutcomeRefused {
			v.Problems = append(v.Problems, file.Location+": "+file.Reason)
		}
	}
}

func (v *departure) Text(w *strings.Builder) {
	for _, process := range v.Stopped {
		if v.DryRun {
			fmt.Fprintf(w, "Would stop %s.\n", process)
		} else {
			fmt.Fprintf(w, "Stopped %s.\n", process)
		}
	}
	(&changes{DryRun: v.DryRun, Files: v.Files}).writeFiles(w)
	if len(v.Files) == 0 {
		fmt.Fprintf(w, "Nothing of NeuralMind's is in your agents' settings, or in %s.\n", command.Plural(len(v.Projects), "project"))
	}
	writeList(w, "Not done", v.Problems)
	writeList(w, "No longer there; if one was moved, run this again in it", v.Missing)
	if len(v.Data) > 0 {
		w.WriteString("\nThis data stays. To delete it:\n")
	}
	for _, l := range v.Data {
		fmt.Fprintf(w, "  %s\n      %s: %s\n", l.Remove, storage.Weigh(l), l.Holds)
	}
}

func writeList(w *strings.Builder, heading string, items []string) {
	if len(items) > 0 {
		fmt.Fprintf(w, "\n%s:\n  %s\n", heading, strings.Join(items, "\n  "))
	}
}
