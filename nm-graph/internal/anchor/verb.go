// Package anchor ties decisions to code: it finds what they are about, whether
// that has changed, and the ones that commit messages hold.
package anchor

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares "nm-graph anchor".
var Verb = cli.Verb{
	Name:    "anchor",
	Summary: "Fingerprint the code that decisions are about, and compare it with HEAD",
	Details: `
Consumes decision records and produces them again. An anchor without a fingerprint
gets one, an anchor follows its code to another file, and "change" is set where
HEAD has changed or deleted the code. Outside git, the working tree stands for HEAD.`,
	Example: "nm-learn decision list . | nm-graph anchor | nm-learn decision scan",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	New     bool `long:"new" description:"Look up the anchors' symbols, and fail unless each has one definition"`
	Orphans bool `long:"orphans" description:"Also mark the decisions whose commit is on no branch or tag"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	checkout, err := open(ctx, p)
	if err != nil {
		return err
	}
	err = pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeDecision {
			pipe.Pass(line)
			return nil
		}
		d, err := stream.Decode[record.Decision](line)
		if err != nil {
			return err
		}
		return c.anchor(checkout, pipe, d)
	})
	if err = cmp.Or(err, checkout.close(), ctx.Err()); err != nil {
		return err
	}
	return pipe.Close()
}

func (c *command) anchor(checkout *checkout, pipe *stream.Pipe, d record.Decision) (err error) {
	if c.New {
		if d.Anchors, err = checkout.resolve(d.Anchors); err != nil {
			return err
		}
		d.Commit = cmp.Or(d.Commit, checkout.head)
	}
	if strings.Trim(d.Commit, "0123456789abcdef") != "" { // such as HEAD or a tag
		d.Commit = cmp.Or(checkout.commit(d.Commit), d.Commit)
	}
	for i, a := range d.Anchors {
		if d.Status != record.NoteInvalidated {
			d.Anchors[i] = checkout.compare(checkout.take(a))
		}
		if c.New && d.Anchors[i].Fingerprint == "" {
			pipe.Emit(record.Diagnostic{Code: "anchor", Path: a.Path, Reason: "it does not exist; the decision will be about its first commit"})
		}
	}
	d.Orphaned = c.Orphans && checkout.orphaned(d.Commit)
	pipe.Emit(d)
	return nil
}

func (c *checkout) orphaned(commit string) bool {
	if c.head == "" || commit == "" {
		return false
	}
	id := c.commit(commit)
	return id == "" || slices.Contains(strings.Fields(c.ask("rev-list", "--max-count=1", id, "--not", "--all")), id)
}
