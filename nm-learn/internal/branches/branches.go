// Package branches is "nm-learn branches" and "nm-learn adopt", by which a merged branch's lessons reach the default branch.
package branches

import (
	"context"
	"database/sql"
	"strings"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const example = "nm-learn branches | nm-graph merged | nm-learn adopt"

// List declares the first command.
var List = cli.Verb{
	Name:    "branches",
	Usage:   "[PATH]",
	Summary: "List the branches that have lessons of their own",
	Details: "\nReads nothing, and produces branch records.",
	Example: example,
	New:     func() cli.Command { return new(list) },
}

// Adopt declares the second.
var Adopt = cli.Verb{
	Name:    "adopt",
	Summary: "Move the lessons of merged branches to the personal namespace",
	Details: "\nConsumes branch records, and produces those whose lessons were moved.",
	Example: example,
	New:     func() cli.Command { return new(adopt) },
}

type list struct {
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *list) Run(ctx context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	var namespaces []string
	err = activity.Recall(ctx, p, true, func(tx *sql.Tx) (err error) {
		namespaces, err = synapse.In(tx).Namespaces()
		return err
	})
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	for _, namespace := range namespaces {
		if name, ok := strings.CutPrefix(namespace, synapse.BranchPrefix); ok {
			pipe.Emit(record.Branch{Name: name})
		}
	}
	return pipe.Close()
}

type adopt struct{}

func (*adopt) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeBranch {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(branch record.Branch) error {
			if !branch.Merged {
				return nil
			}
			pipe.Emit(branch)
			return activity.Update(ctx, p, activity.HookPatience, func(tx *sql.Tx) error {
				_, err := synapse.In(tx).Move(synapse.BranchPrefix+branch.Name, synapse.Personal)
				return err
			})
		})
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}
