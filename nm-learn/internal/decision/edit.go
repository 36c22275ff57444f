package decision

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var amendVerb = cli.Verb{
	Name:    "amend",
	Usage:   "ID [PATH]",
	Summary: "Change a decision's rationale, or add to its evidence",
	Details: `Produces the decision record. The next scan anchors an active one to the working tree.`,
	Example: `nm-learn decision amend 5b1e0c7a --evidence "load test of May"`,
	New:     func() cli.Command { return new(amend) },
}

var invalidateVerb = cli.Verb{
	Name:    "invalidate",
	Usage:   "ID [PATH]",
	Summary: "Retire a decision",
	Details: `Produces the decision record.`,
	Example: `nm-learn decision invalidate 5b1e0c7a --reason "Redis is gone"`,
	New:     func() cli.Command { return new(invalidate) },
}

var restoreVerb = cli.Verb{
	Name:    "restore",
	Usage:   "ID [PATH]",
	Summary: "Make a decision active again",
	Details: `Produces the decision record. The next scan anchors it to the working tree.`,
	Example: "nm-learn decision restore 5b1e0c7a",
	New:     func() cli.Command { return new(restore) },
}

// one is the arguments of a verb that edits a decision.
type one struct {
	Args struct {
		ID   string `required:"yes"`
		Path string
	} `positional-args:"yes"`
}

func (o *one) edit(ctx context.Context, std cli.IO, change func(Store, *record.Decision) error) error {
	p, err := project.Find(o.Args.Path)
	if err != nil {
		return err
	}
	if p.ID() == "" {
		return unknown(o.Args.ID)
	}
	edited, err := write(ctx, p, func(s Store) ([]record.Decision, error) {
		d, err := s.Get(o.Args.ID)
		if err == nil {
			err = change(s, &d)
		}
		if err == nil {
			d, err = s.update(d)
		}
		return []record.Decision{d}, err
	})
	if err != nil {
		return err
	}
	return finish(stream.Begin(std.Out, p), edited)
}

// loosen forgets what code the anchors were tied to.
func loosen(d *record.Decision) {
	for i, a := range d.Anchors {
		d.Anchors[i] = record.Anchor{Path: a.Path, Symbol: a.Symbol}
	}
}

type amend struct {
	Rationale string   `long:"rationale" value-name:"TEXT" description:"Replace the rationale"`
	Rejected  []string `long:"rejected" value-name:"TEXT" description:"Add a rejected alternative"`
	Evidence  []string `long:"evidence" value-name:"TEXT" description:"Add evidence"`
	one
}

func (c *amend) Run(ctx context.Context, std cli.IO) error {
	return c.edit(ctx, std, func(_ Store, d *record.Decision) error {
		d.Text, d.Rejected, d.Evidence = cmp.Or(strings.TrimSpace(c.Rationale), d.Text), append(d.Rejected, c.Rejected...), append(d.Evidence, c.Evidence...)
		if d.Status == record.NoteActive {
			loosen(d)
		}
		return nil
	})
}

type invalidate struct {
	Reason string `long:"reason" value-name:"TEXT" description:"Why it no longer holds"`
	one
}

func (c *invalidate) Run(ctx context.Context, std cli.IO) error {
	return c.edit(ctx, std, func(_ Store, d *record.Decision) error {
		d.Status, d.StaleReason = record.NoteInvalidated, strings.TrimSpace(c.Reason)
		d.Evidence = append(d.Evidence, strings.TrimSuffix("Invalidated: "+d.StaleReason, ": "))
		return nil
	})
}

type restore struct {
	Commit string `long:"commit" value-name:"SHA" description:"The commit that it holds at (default: HEAD)"`
	one
}

// Run also frees the decision from those that have fallen, or the next scan would undo the restoring.
func (c *restore) Run(ctx context.Context, std cli.IO) error {
	return c.edit(ctx, std, func(s Store, d *record.Decision) error {
		all, err := s.All()
		_, head := s.project.Head()
		d.Status, d.StaleReason, d.Commit = record.NoteActive, "", cmp.Or(c.Commit, head, d.Commit)
		d.Evidence = append(d.Evidence, strings.TrimSuffix("Restored at commit "+d.Commit, " at commit "))
		for _, other := range all {
			if at := slices.Index(d.DependsOn, other.ID); at >= 0 && other.Status != record.NoteActive {
				d.DependsOn, d.Evidence = slices.Delete(d.DependsOn, at, at+1), append(d.Evidence, "No longer depends on "+other.ID)
			}
		}
		loosen(d)
		return err
	})
}
