// Package export is "nm-graph export": graph records in the formats of other programs.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// maxText leaves room in a record for the escapes of JSON.
const maxText = stream.MaxLine / 2

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "export",
	Summary: "Write a graph as GraphML, DOT, Mermaid or CSV",
	Details: `
Consumes file, symbol and edge records; or those of a walk; or those of a map.
Association records become learned edges. An edge is left out unless both of its
ends were given. Produces an exported record, or with --text the bare document.
Mermaid is refused beyond what it renders: 500 edges or 50,000 characters.
CSV is a table of file, symbol, community and annotation records, without edges.`,
	Example: `nm-index dump --graph | nm-graph export --format graphml --output graph.graphml
nm-index dump --stats | nm-index map | nm-graph export --format dot --text | dot -Tsvg`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Format string `long:"format" choices:"graphml dot mermaid csv" required:"yes" description:"The format to write"`
	Table  string `long:"table" choices:"graph nodes controls" default:"graph" description:"The rows of a CSV file: nodes with or without their annotations, or annotations"`
	Files  bool   `long:"files" description:"Only files, with their symbols' edges summed"`
	Within string `long:"within" value-name:"PATH" description:"Only the files and symbols at or under this path"`
	Output string `short:"o" long:"output" value-name:"FILE" description:"Replace this file, once the whole graph is written"`
	Text   bool   `long:"text" description:"Print the document, and no records"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	if c.Text && c.Output != "" {
		return cli.Usagef("give --text or --output, not both")
	}
	if c.Format == "csv" && (c.Files || c.Within != "") {
		return cli.Usagef("--files and --within do not apply to CSV")
	}
	records := std.Out
	if c.Text {
		records = io.Discard
	}
	pipe, err := stream.Open(std.In, records)
	if err != nil {
		return err
	}
	result := record.Exported{Format: c.Format}
	write := func(out io.Writer) error { return c.write(pipe, out, &result) }
	switch {
	case c.Text:
		err = write(std.Out)
	case c.Output != "":
		result.Location, err = Replace(c.Output, write)
	default:
		var text strings.Builder
		if err = write(&text); text.Len() > maxText {
			err = fmt.Errorf("the graph takes more than %d MiB; write it to a file with --output", maxText>>20)
		}
		result.Text = text.String()
	}
	if err != nil {
		return err
	}
	pipe.Emit(result)
	return pipe.Close()
}

func (c *command) write(pipe *stream.Pipe, out io.Writer, result *record.Exported) (err error) {
	if c.Format == "csv" {
		result.Rows, err = writeTable(pipe, out, c.Table)
		return err
	}
	buffered := bufio.NewWriter(out)
	g := newGraph(newFormat(c.Format, buffered), result, c.Files, path.Clean(c.Within))
	if err := pipe.Each(func(line stream.Line) error { return g.read(line, pipe) }); err != nil {
		return err
	}
	if result.Nodes == 0 && c.Within != "" {
		return cli.Exitf(cli.ExitNotFound, "nothing is at or under %s; give a path from the project's root", c.Within)
	}
	if err := g.finish(); err != nil {
		return err
	}
	return buffered.Flush()
}

// Replace writes a whole file or leaves it alone, and returns its absolute path.
func Replace(name string, write func(io.Writer) error) (string, error) {
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file; name one with --output", name)
	}
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = safefile.Replace(name, write)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path != os.Stdout.Name() { // it names the temporary file
		err = fmt.Errorf("cannot write %s: %w", name, failure.Err)
	}
	location, absErr := filepath.Abs(name)
	return location, cmp.Or(err, absErr)
}
