package asking

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

type scrub struct {
	DryRun     bool `long:"dry-run" description:"Count, and change nothing"`
	PurgeCache bool `long:"purge-cache" description:"Delete every cached answer"`
	command.WithPath
}

type exposures struct {
	Places []record.Exposure `json:"places"`
}

func (c *scrub) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	places, err := collect[record.Exposure](ctx, s, c.Args.Path, func() []pipeline.Stage {
		return []pipeline.Stage{
			pipeline.Table.With("scrub", "--project="+s.Project.Root).If(c.DryRun, "--dry-run").If(c.PurgeCache, "--purge"),
			pipeline.Learn.With("bank", "scrub").If(c.DryRun, "--dry-run"),
		}
	})
	if err != nil {
		return nil, err
	}
	return exposures{places}, nil
}

func (e exposures) Text(w *strings.Builder) {
	for _, place := range e.Places {
		fmt.Fprintf(w, "%s: %s", place.Place, cmp.Or(command.Tally(place.Kinds), "nothing found"))
		if place.Action != "none" {
			fmt.Fprintf(w, "; %s", place.Action)
		}
		if place.Remedy != "" {
			fmt.Fprintf(w, "; left as it is: %s", place.Remedy)
		}
		w.WriteByte('\n')
	}
}
