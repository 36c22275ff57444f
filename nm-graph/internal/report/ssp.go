package report

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	title  = "Control evidence"
	caveat = "Each entry is an annotation that someone wrote in the project's code or documents. It is a claim that a control " +
		"is addressed there, and not proof: nothing here tests that the control works. Controls that nobody annotated are not listed."
)

// evidence is what a report says.
type evidence struct {
	project     string
	date        time.Time
	surveyed    record.Surveyed
	annotations []record.Annotation
}

// write returns the number of pages.
func (e evidence) write(out io.Writer) (int, error) {
	d, err := newDocument(title+": "+e.project, e.date)
	if err != nil {
		return 0, err
	}
	d.paragraph(titleStyle, title)
	d.paragraph(leadStyle, "For the system security plan of "+e.project)
	d.table([]float64{0.2, 0.8}, nil, e.facts())
	d.heading("How to read this")
	d.paragraph(bodyStyle, caveat)
	d.heading("Summary")
	slices.SortStableFunc(e.annotations, func(a, b record.Annotation) int {
		return cmp.Or(cmp.Compare(a.Framework, b.Framework), cmp.Compare(sortKey(a.ControlID), sortKey(b.ControlID)))
	})
	frameworks := byFramework(e.annotations)
	if len(frameworks) == 0 {
		d.paragraph(bodyStyle, "No compliance annotations were found, so this report holds no evidence.")
	} else {
		d.table([]float64{0.4, 0.2, 0.2, 0.2}, []string{"Framework", "Controls", "Annotations", "Files"}, summary(frameworks))
	}
	for _, framework := range frameworks {
		d.heading(framework[0].Framework)
		d.table([]float64{0.17, 0.32, 0.23, 0.28}, []string{"Control", "File and line", "Symbol or section", "Claim"}, places(framework))
	}
	return d.finish(out)
}

func (e evidence) facts() [][]string {
	commit, searched := cmp.Or(e.surveyed.Commit, "None"), strconv.Itoa(e.surveyed.Files)
	if e.surveyed.Uncommitted {
		commit += ", with uncommitted changes"
	}
	if e.surveyed.Unread > 0 {
		searched += fmt.Sprintf("; %d more could not be read", e.surveyed.Unread)
	}
	return [][]string{
		{"Project", e.project}, {"Commit", commit}, {"Date", e.date.Format("2006-01-02 15:04 MST")},
		{"Files searched", searched}, {"Made by", "NeuralMind " + cli.Version},
	}
}

func summary(frameworks [][]record.Annotation) (rows [][]string) {
	for _, framework := range frameworks {
		controls, files := map[string]bool{}, map[string]bool{}
		for _, a := range framework {
			controls[a.ControlID], files[a.Path] = true, true
		}
		rows = append(rows, []string{framework[0].Framework, strconv.Itoa(len(controls)), strconv.Itoa(len(framework)), strconv.Itoa(len(files))})
	}
	return rows
}

func places(annotations []record.Annotation) (rows [][]string) {
	for _, a := range annotations {
		rows = append(rows, []string{a.ControlID, fmt.Sprintf("%s:%d", a.Path, a.Line), cmp.Or(a.Symbol, "(whole file)"), cmp.Or(a.Label, "(no description)")})
	}
	return rows
}

func byFramework(sorted []record.Annotation) (all [][]record.Annotation) {
	for i, a := range sorted {
		if i == 0 || a.Framework != sorted[i-1].Framework {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], a)
	}
	return all
}

var digits = regexp.MustCompile(`\d+`)

// sortKey pads an id's numbers, so that AC-2 comes before AC-10.
func sortKey(id string) string {
	return digits.ReplaceAllStringFunc(id, func(number string) string { return fmt.Sprintf("%09s", number) })
}
