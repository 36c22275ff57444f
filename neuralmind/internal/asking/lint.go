package asking

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

type lint struct{ command.WithPath }

type collisions struct {
	Hard  []record.Finding `json:"hard"`
	Soft  []record.Finding `json:"soft"`
	Bloat []record.Finding `json:"bloat"`
}

func (c *lint) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	findings, err := collect[record.Finding](ctx, s, c.Args.Path, func() []pipeline.Stage {
		return []pipeline.Stage{menuStage(s, ""), pipeline.Select.With("route", "--lint")}
	})
	if err != nil {
		return nil, err
	}
	view := collisions{[]record.Finding{}, []record.Finding{}, []record.Finding{}}
	for _, f := range findings {
		switch {
		case f.Level == record.LevelError:
			view.Hard = append(view.Hard, f)
		case f.Rule == "bloat":
			view.Bloat = append(view.Bloat, f)
		default:
			view.Soft = append(view.Soft, f)
		}
	}
	if len(view.Hard) > 0 {
		return view, cli.Exit(cli.ExitFailure)
	}
	return view, nil
}

func (c collisions) Text(w *strings.Builder) {
	write := func(kind string, findings []record.Finding) {
		for _, f := range findings {
			fmt.Fprintf(w, "%s: %s\n  %s\n", kind, escapeBreaks(f.Message), f.Help)
		}
	}
	write("hard", c.Hard)
	write("soft", c.Soft)
	write("bloat", c.Bloat)
	fmt.Fprintf(w, "%d hard, %d soft, %d bloat\n", len(c.Hard), len(c.Soft), len(c.Bloat))
}
