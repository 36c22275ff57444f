package measuring

import (
	"cmp"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/record"
)

type optimized struct {
	// Status is no_blind_spots, dry_run, no_model, complete or failed.
	Status       string    `json:"status"`
	Project      string    `json:"project"`
	Undocumented int       `json:"undocumented"`
	Checked      int       `json:"checked"`
	BlindSpots   int       `json:"blind_spots"`
	Results      []attempt `json:"results"`
	Summary      struct {
		Total    int     `json:"total"`
		Promoted int     `json:"promoted"`
		Fitness  float64 `json:"avg_fitness"`
	} `json:"summary"`
	Remedy      string              `json:"remedy,omitempty"`
	Diagnostics []record.Diagnostic `json:"diagnostics"`
}

// attempt is a blind spot, and what was done about it.
type attempt struct {
	Name  string `json:"name"`
	File  string `json:"file"`
	Line  int    `json:"line"`
	First string `json:"first,omitempty"`
	// Questions judge the comments. Before and Fitness are their mean reciprocal rank without and with the best one.
	Questions []string `json:"questions,omitempty"`
	Before    float64  `json:"fitness_before"`
	Fitness   float64  `json:"fitness"`
	Promoted  bool     `json:"promoted"`
	Comment   *string  `json:"variant"`
	// Reason says why no comment was added.
	Reason string `json:"reason,omitempty"`
	trial  record.Trial
}

func (v *optimized) addUp() {
	v.BlindSpots, v.Summary.Total = len(v.Results), len(v.Results)
	for _, a := range v.Results {
		if v.Summary.Fitness += a.Fitness / float64(len(v.Results)); a.Promoted {
			v.Summary.Promoted++
		}
	}
	v.Summary.Fitness = command.Round(v.Summary.Fitness, 4)
}

func (v *optimized) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Checked %d of %s: %s.\n", v.Checked, command.Plural(v.Undocumented, "undocumented function"), command.Plural(v.BlindSpots, "blind spot"))
	for _, a := range v.Results {
		outcome := cmp.Or(a.Reason, "its name finds "+cmp.Or(a.First, "nothing"))
		if a.Promoted {
			outcome = fmt.Sprintf("added, %.2f → %.2f: %s", a.Before, a.Fitness, *a.Comment)
		}
		fmt.Fprintf(w, "  %s:%d %s\n    %s\n", a.File, a.Line, a.Name, outcome)
	}
	if v.Summary.Promoted > 0 {
		fmt.Fprintf(w, "\nAdded %s. A model wrote them, so read them before you commit.\n", command.Plural(v.Summary.Promoted, "comment"))
	}
	if v.Remedy != "" {
		w.WriteString("\n" + v.Remedy)
	}
}
