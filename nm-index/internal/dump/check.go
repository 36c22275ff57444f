package dump

import (
	"context"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/stream"
)

// Check declares "nm-index check".
var Check = cli.Verb{
	Name:    "check",
	Usage:   "[PATH]",
	Summary: "Verify every byte of the index",
	Details: `
Reads no input, and produces one stats record. Other verbs check only the pages
that they read. Exits 65 if the index is damaged, and 66 if there is none.`,
	Example: "nm-index check >/dev/null || neuralmind build",
	New:     func() cli.Command { return new(check) },
}

type check struct {
	Args struct{ Path string } `positional-args:"yes"`
}

func (c *check) Run(_ context.Context, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		snapshot.Verify()
		pipe.Emit(stats(snapshot, ""))
		return pipe.Close()
	})
}
