package ir

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// Verb describes "nm-graph ir".
var Verb = cli.Verb{
	Name:    "ir",
	Usage:   "[PATH]",
	Summary: "Turn the graph into index_ir.json, read such a file, or validate it",
	Details: `
Turns the file, symbol, edge and community records of a whole project into
index_ir.json, and prints it. With --write it replaces .neuralmind/index_ir.json
instead, consumes the base, file, symbol and edge records, and passes on the rest.

--read produces file, symbol, edge, community and diagnostic records, and
--validate one validation record, for the project at PATH. FILE may be "-".`,
	Example: `nm-index dump --graph | nm-graph analyze | nm-graph ir --write | nm-index write
nm-graph ir --read index_ir.json | nm-graph analyze --drop-graph --gaps
nm-graph ir --validate .neuralmind/index_ir.json`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Write    bool   `long:"write" description:"Write the file into the project's state folder"`
	Read     string `long:"read" value-name:"FILE" description:"Turn such a file into records"`
	Validate string `long:"validate" value-name:"FILE" description:"Check such a file"`
	Args     struct {
		Path string `positional-arg-name:"PATH"`
	} `positional-args:"yes"`
}

func (c *command) Run(_ context.Context, std cli.IO) error {
	file := c.Read + c.Validate
	switch {
	case c.Read != "" && c.Validate != "", c.Write && file != "":
		return cli.Usagef("give only one of --write, --read and --validate")
	case file != "":
		return c.fromFile(file, std)
	case c.Args.Path != "":
		return cli.Usagef("PATH goes with --read or --validate; otherwise the input names the project")
	case c.Write:
		return store(std)
	}
	pipe, err := stream.Open(std.In, io.Discard)
	if err != nil {
		return err
	}
	return write(pipe, std.Out)
}

func store(std cli.IO) error {
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	if err := p.Prepare(); err != nil {
		return err
	}
	err = safefile.Replace(p.IRPath(), func(file io.Writer) error {
		err := write(pipe, file)
		if err == nil && !pipe.Ended() {
			err = stream.Unended(cli.ExitFailure)
		}
		return err
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}

func (c *command) fromFile(file string, std cli.IO) error {
	p, err := project.Find(c.Args.Path)
	if err != nil {
		return err
	}
	doc, err := load(file, std.In)
	if err != nil {
		return err
	}
	pipe := stream.Begin(std.Out, p)
	if c.Validate != "" {
		pipe.Emit(doc.validate())
	} else {
		doc.emit(pipe.Writer)
	}
	return pipe.Close()
}

func load(file string, stdin io.Reader) (*document, error) {
	if file == "-" {
		return loadPiped(stdin)
	}
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%s does not exist; "neuralmind build" writes .neuralmind/index_ir.json`, file)
	}
	if err != nil {
		return nil, err
	}
	return parse(file, data)
}

func loadPiped(stdin io.Reader) (*document, error) {
	data, err := io.ReadAll(stdin)
	if err != nil {
		return nil, err
	}
	doc, err := parse("the input", data)
	if errors.Is(err, errCutShort) {
		return nil, cli.Exitf(cli.ExitTruncated, "the input stopped short, so an earlier stage failed or the file was cut")
	}
	return doc, err
}
