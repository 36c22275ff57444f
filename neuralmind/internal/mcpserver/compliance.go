package mcpserver

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/checking"
	"neuralmind/neuralmind/internal/serving"
)

// maxCited is how many annotations one answer lists.
const maxCited = 200

type complianceReport struct {
	Format string `json:"format,omitempty" jsonschema:"json or markdown"`
	Offset int    `json:"offset,omitempty" jsonschema:"The next_offset of an earlier answer"`
	common
}

type cited struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	ControlID string `json:"control_id"`
	Framework string `json:"framework"`
	Text      string `json:"text"`
	Symbol    string `json:"symbol,omitempty"`
}

type complianceResult struct {
	Timestamp   int64   `json:"timestamp"`
	Project     string  `json:"project"`
	Annotations []cited `json:"compliance_annotations"`
	Total       int     `json:"total_annotations"`
	Controls    int     `json:"unique_controls"`
	// Evidence holds the files of each control, among the annotations that are listed.
	Evidence   map[string][]string `json:"evidence_map"`
	NextOffset int                 `json:"next_offset,omitempty"`
	Markdown   string              `json:"markdown,omitempty"`
	Freshness  string              `json:"freshness,omitempty"`
}

func (a *complianceReport) answer(c *call) (any, error) {
	if !slices.Contains([]string{"", "json", "markdown"}, a.Format) || a.Offset < 0 {
		return nil, serving.Invalid(`"format" is json or markdown, and "offset" is 0 or more`)
	}
	var all []checking.Citation
	if err := c.run(&all, checking.Compliance, nil, c.project.Root); err != nil {
		return nil, err
	}
	result := complianceResult{
		Timestamp: time.Now().Unix(), Project: filepath.Base(c.project.Root), Total: len(all),
		Annotations: []cited{}, Evidence: map[string][]string{}, Freshness: c.freshness(),
	}
	controls := map[string]bool{}
	for i, one := range all {
		controls[one.ControlID] = true
		if i-a.Offset == maxCited {
			result.NextOffset = i
		} else if i >= a.Offset && result.NextOffset == 0 {
			result.Annotations = append(result.Annotations, cited{one.File, one.Line, one.ControlID, one.Framework, one.MatchText, one.Symbol})
			result.Evidence[one.ControlID] = slices.Compact(append(result.Evidence[one.ControlID], one.File))
		}
	}
	if result.Controls = len(controls); a.Format == "markdown" {
		result.Markdown = result.markdown()
	}
	return result, nil
}

func (r complianceResult) markdown() string {
	var w strings.Builder
	fmt.Fprintf(&w, "# Compliance annotations of %s\n\nAnnotations: %d. Controls: %d. Each is a claim, and not proof.\n", r.Project, r.Total, r.Controls)
	for _, control := range slices.Sorted(maps.Keys(r.Evidence)) {
		fmt.Fprintf(&w, "\n## %s\n\n", control)
		for _, a := range r.Annotations {
			if a.ControlID == control {
				fmt.Fprintf(&w, "- `%s:%d` %s\n", a.File, a.Line, a.Text)
			}
		}
	}
	return w.String()
}
