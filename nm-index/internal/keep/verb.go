package keep

import (
	"context"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "keep",
	Summary: "Drop the hits and neighbors that are outside a filter",
	Details: `
Takes the filter from the options, or else from the query record. Other records
pass on. Exits 66 if the filter matches no indexed file.`,
	Example: `echo '{"type":"query","text":"Cart"}' | nm-index walk | nm-index keep --within tests`,
	New:     func() cli.Command { return new(command) },
}

type command struct{ Flags }

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	wanted := c.Filter()
	var lines []stream.Line
	err = pipe.Each(func(line stream.Line) error {
		if lines = append(lines, line.Clone()); line.Type == record.TypeQuery && wanted.IsZero() {
			return stream.Apply(line, func(query record.Query) error { wanted = query.Filter; return nil })
		}
		return nil
	})
	if err != nil {
		return err
	}
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		kept, err := Select(snapshot, wanted, pipe)
		if err != nil {
			return err
		}
		for _, line := range lines {
			path, err := placeOf(line)
			if err != nil {
				return err
			}
			if path == "" || kept.Has(path) {
				pipe.Pass(line)
			}
		}
		return pipe.Close()
	})
}

// placeOf is empty for a record that no filter drops.
func placeOf(line stream.Line) (string, error) {
	switch line.Type {
	case record.TypeHit:
		hit, err := stream.Decode[record.Hit](line)
		return hit.Path, err
	case record.TypeNeighbor:
		neighbor, err := stream.Decode[record.Neighbor](line)
		return neighbor.Path, err
	}
	return "", nil
}
