package diff

import (
	"context"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Changed declares the command that completes a query's filter.
var Changed = cli.Verb{
	Name:    "changed",
	Summary: "Put the changed files into a query's filter",
	Details: `
For a query record whose filter has "since", fills in "changed" with the files
that "diff --base" would list. Other records pass on.`,
	Example: `echo '{"type":"query","text":"retry","filter":{"since":"main"}}' | nm-graph changed | nm-index search`,
	New:     func() cli.Command { return new(changed) },
}

type changed struct{}

func (*changed) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	fill := func(query record.Query) error {
		if since := query.Filter.Since; since != "" {
			if p.Git == nil {
				return cli.Usagef("%s is not in a git repository, so nothing tells which files changed", p.Root)
			}
			if since == "HEAD" {
				since = "" // which also works before the first commit
			}
			changes, err := comparison{project: p, base: since}.changes(ctx)
			if err != nil {
				return err
			}
			query.Filter.Changed = nil
			for _, change := range changes {
				query.Filter.Changed = append(query.Filter.Changed, change.Path)
			}
		}
		pipe.Emit(query)
		return nil
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeQuery {
			pipe.Pass(line)
			return nil
		}
		query, err := stream.Decode[record.Query](line)
		if err != nil {
			return err
		}
		return fill(query) // whose errors are about the repository, and need no line number
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}
