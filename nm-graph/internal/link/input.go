package link

import (
	"os"
	"runtime/debug"

	"neuralmind/nm-graph/internal/codec"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/nm-graph/internal/linktable"
	"neuralmind/nm-graph/internal/resolve"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// growthFrom is the percentage by which the heap may grow between collections, from
// a number of files on. Their facts fill ever more of it, and cost nothing to scan.
var growthFrom = [...]struct{ files, percent int }{{4000, 50}, {32000, 25}}

// changes is what a stream says about the project.
type changes struct {
	// state is the token of the table that the changes apply to, or empty for none.
	state string
	// files holds nil for a path that is no longer indexed.
	files map[string]*linktable.Entry
	// open gathers the records of the latest file.
	open    facts.Records
	scratch []byte
	// closed counts the files whose facts are complete.
	closed int
}

func readChanges(pipe *stream.Pipe, keepFacts bool) (*changes, error) {
	c := &changes{files: map[string]*linktable.Entry{}}
	err := pipe.Each(func(line stream.Line) error {
		if keepFacts || line.Type != record.TypeImport && line.Type != record.TypeUses {
			pipe.Pass(line)
		}
		return c.read(line)
	})
	c.closeFile()
	return c, err
}

func (c *changes) read(line stream.Line) error {
	switch line.Type {
	case record.TypeBase:
		base, err := stream.Decode[record.Base](line)
		c.state = base.LinkState
		return err
	case record.TypeFile:
		file, err := stream.Decode[record.File](line)
		c.closeFile()
		c.open.File = file
		return err
	case record.TypeSkipped, record.TypeRemoved:
		gone, err := stream.Decode[record.Removed](line)
		if gone.Path == c.open.File.Path {
			c.closeFile()
		}
		c.files[gone.Path] = nil
		return err
	case record.TypeSymbol, record.TypeImport, record.TypeUses:
		return c.readFact(line)
	}
	return nil
}

func (c *changes) readFact(line stream.Line) (err error) {
	var path string
	switch line.Type {
	case record.TypeSymbol:
		var symbol record.Symbol
		symbol, err = stream.Decode[record.Symbol](line)
		path, c.open.Symbols = symbol.Path, append(c.open.Symbols, symbol)
	case record.TypeImport:
		var one record.Import
		one, err = stream.Decode[record.Import](line)
		path, c.open.Imports = one.Path, append(c.open.Imports, one)
	case record.TypeUses:
		c.open.Uses, err = stream.Decode[record.Uses](line)
		path = c.open.Uses.Path
	}
	if err == nil && (path == "" || path != c.open.File.Path) {
		err = line.Errorf("this %s record does not follow the file record of %q; keep each file's records together", line.Type, path)
	}
	return err
}

// encode allocates no more than the result needs.
func (c *changes) encode(layout func(*codec.Codec)) []byte {
	c.scratch = codec.Append(c.scratch[:0], layout)
	return codec.Pack(c.scratch)
}

// closeFile encodes the open file's facts, which keeps a whole project's small.
func (c *changes) closeFile() {
	if path := c.open.File.Path; path != "" {
		outline, body := c.open.Facts()
		c.files[path] = &linktable.Entry{
			Path: path, Provides: resolve.Keys(&outline),
			Outline: c.encode(outline.Layout), Body: c.encode(body.Layout),
		}
		c.closed++
		for _, step := range growthFrom {
			if c.closed == step.files && os.Getenv("GOGC") == "" {
				debug.SetGCPercent(step.percent)
			}
		}
	}
	c.open = facts.Records{Symbols: c.open.Symbols[:0]}
}
