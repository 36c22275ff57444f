// Package importing is the "import" verb: it lays another tool's index over the graph.
package importing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/stream"
)

// Verb describes "nm-graph import".
var Verb = cli.Verb{
	Name:    "import",
	Summary: "Take edges from a SCIP index or a graphify graph",
	Details: `
Reads file, symbol, edge and possible records. For each file that the other index
covers, and that has not changed since, it produces a relink record and the file's
new edges. A file that gains symbols from graphify is produced again whole.

A dump (a base record and no linked record) is consumed, so that only the changes
are written. After "link", all other records pass through.`,
	Example: "nm-index dump | nm-graph import --scip index.scip | nm-index write",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	SCIP     string `long:"scip" value-name:"FILE" description:"An index from scip-python, scip-typescript, scip-go or the like"`
	Graphify string `long:"graphify" value-name:"FILE" description:"A graph.json from graphify"`
}

// format is a kind of foreign index.
type format struct {
	// evidence marks its edges.
	evidence    string
	description string
	remedy      string
	decode      func([]byte) (apply func(*overlay), err error)
}

// foreign is another tool's index.
type foreign struct {
	format
	// name is the file as the user gave it, and folder its real, absolute folder.
	name, folder string
	written      time.Time
	apply        func(*overlay)
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if (c.SCIP == "") == (c.Graphify == "") {
		return cli.Usagef("name one index to import, with --scip FILE or --graphify FILE")
	}
	other := foreign{format: scipFormat, name: cmp.Or(c.SCIP, c.Graphify)}
	if c.SCIP == "" {
		other.format = graphifyFormat
	}
	if err := other.load(); err != nil {
		return err
	}
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	in, err := read(pipe)
	if err != nil {
		return err
	}
	o := &overlay{foreign: other, project: p, files: in.files, outside: map[string]bool{}}
	other.apply(o)
	if err := in.write(pipe.Writer, o.diagnostics()); err != nil {
		return err
	}
	return pipe.Close()
}

func (f *foreign) load() error {
	info, statErr := os.Stat(f.name)
	data, err := os.ReadFile(f.name)
	if err = cmp.Or(err, statErr); err != nil {
		return fmt.Errorf("cannot read %s: %w; check the path, or %s", f.name, errors.Unwrap(err), f.remedy)
	}
	if f.apply, err = f.decode(data); err != nil {
		return fmt.Errorf("%s is cut short or is not %s (%w); %s", f.name, f.description, err, f.remedy)
	}
	f.written = info.ModTime()
	if f.folder, err = filepath.Abs(filepath.Dir(f.name)); err == nil {
		f.folder, err = filepath.EvalSymlinks(f.folder)
	}
	return err
}
