package asking

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

type gaps struct{ command.WithPath }

type missing struct {
	Gaps []record.Wanted `json:"gaps"`
}

// maxQuestions is how many of a cluster's questions people are shown.
const maxQuestions = 5

func (c *gaps) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	wanted, err := collect[record.Wanted](ctx, s, c.Args.Path, func() []pipeline.Stage {
		return []pipeline.Stage{pipeline.Learn.With("bank", "gaps", s.Project.Root)}
	})
	if err != nil {
		return nil, err
	}
	return missing{wanted}, nil
}

func (m missing) Text(w *strings.Builder) {
	if len(m.Gaps) == 0 {
		w.WriteString("The audit log holds no question that is still refused.\n")
	}
	for _, gap := range m.Gaps {
		w.WriteString(command.Plural(gap.Count, "refusal"))
		if len(gap.Terms) > 0 {
			fmt.Fprintf(w, " about %s", strings.Join(gap.Terms, ", "))
		}
		if len(gap.Words) > 0 {
			fmt.Fprintf(w, "; unconsumed: %s", escapeBreaks(command.Tally(gap.Words)))
		}
		w.WriteByte('\n')
		if indented(w, gap.Questions[:min(len(gap.Questions), maxQuestions)]); len(gap.Questions) > maxQuestions {
			fmt.Fprintf(w, "  and %d more; --json lists them\n", len(gap.Questions)-maxQuestions)
		}
	}
}
