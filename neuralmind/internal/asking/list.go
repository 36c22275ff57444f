package asking

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

type list struct {
	Source string `long:"source" value-name:"NAME" description:"Only those of this data source"`
	command.WithPath
}

type listing struct {
	Probes []record.Probe `json:"probes"`
}

func (c *list) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	probes, err := collect[record.Probe](ctx, s, c.Args.Path, func() []pipeline.Stage {
		return []pipeline.Stage{menuStage(s, c.Source), pipeline.Select.With("route", "--list")}
	})
	if err != nil {
		return nil, err
	}
	return listing{slices.DeleteFunc(probes, func(p record.Probe) bool { return c.Source != "" && p.Source == "" })}, nil
}

func (l listing) Text(w *strings.Builder) {
	for i, probe := range l.Probes {
		if i > 0 && probe.Source != l.Probes[i-1].Source {
			w.WriteByte('\n')
		}
		fmt.Fprintf(w, "%s: %s", escapeBreaks(probe.Name), escapeBreaks(probe.Description))
		if probe.Confirm {
			w.WriteString(" (needs confirming)")
		}
		w.WriteByte('\n')
		if indented(w, probe.Examples); len(probe.Examples) == 0 && probe.Operation == "" {
			indented(w, probe.Triggers)
		}
	}
}
