package stream

import (
	"errors"
	"io"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// ErrTruncated means that a stream was opened and never closed.
var ErrTruncated = cli.Exitf(cli.ExitTruncated, `the input stopped before its "end" record, so an earlier stage failed or was cut short`)

// Unended is the refusal of a stage that stores what it reads, when its input has
// no end record. Each stage keeps the exit code that it was released with.
func Unended(code int) error {
	return cli.Exitf(code, `the input has no "end" record, so nothing was stored; add {"type":"end"}, or pass --unframed if --help lists it`)
}

// Pipe is a stage's input and output. Its output is always framed, even when
// its input was typed by hand and is not.
type Pipe struct {
	*Writer
	Header record.Stream

	reader  *Reader
	pending *Line
	opened  bool
	ended   bool
}

// Begin starts the output of a stage that has no input.
func Begin(out io.Writer, p project.Project) *Pipe {
	pipe := &Pipe{Writer: NewWriter(out), Header: Header(p)}
	pipe.Emit(pipe.Header)
	return pipe
}

// Header returns the record that opens a stream about p.
func Header(p project.Project) record.Stream {
	branch, head := p.Head()
	return record.Stream{Version: record.Version, Root: p.Root, Branch: branch, Head: head}
}

// Open reads the start of the input and passes it on. Input without a stream
// record is about the project around the working directory.
func Open(in io.Reader, out io.Writer) (*Pipe, error) {
	reader := NewReader(in)
	first, err := reader.Next()
	if errors.Is(err, io.EOF) {
		return nil, cli.Exitf(cli.ExitTruncated, "the input is empty; pipe records in (--help has an example)")
	}
	if err != nil {
		return nil, err
	}
	if first.Type != record.TypeStream {
		p, err := project.Find("")
		if err != nil {
			return nil, err
		}
		pipe := Begin(out, p)
		pipe.reader, pipe.pending = reader, &first
		return pipe, nil
	}
	header, err := DecodeHeader(first)
	if err != nil {
		return nil, err
	}
	pipe := &Pipe{Writer: NewWriter(out), Header: header, reader: reader, opened: true}
	pipe.Pass(first)
	return pipe, nil
}

// OpenProject is [Open] for a stage that also needs the project.
func OpenProject(in io.Reader, out io.Writer) (*Pipe, project.Project, error) {
	pipe, err := Open(in, out)
	if err != nil {
		return nil, project.Project{}, err
	}
	p, err := pipe.Project()
	return pipe, p, err
}

// OpenQuery reads a whole input that must hold one query, and passes all of it on.
func OpenQuery(in io.Reader, out io.Writer) (*Pipe, record.Query, error) {
	var queries []record.Query
	pipe, err := Open(in, out)
	if err == nil {
		err = pipe.Each(func(line Line) error {
			if pipe.Pass(line); line.Type == record.TypeQuery {
				return Collect(line, &queries)
			}
			return nil
		})
	}
	if err == nil && (len(queries) != 1 || strings.TrimSpace(queries[0].Text) == "") {
		err = errors.New(`the input must hold exactly one query, such as {"type":"query","text":"your question"}`)
	}
	if err != nil {
		return nil, record.Query{}, err
	}
	return pipe, queries[0], nil
}

// DecodeHeader parses a stream record and refuses a version it cannot read.
func DecodeHeader(line Line) (record.Stream, error) {
	header, err := Decode[record.Stream](line)
	if err == nil && header.Version != record.Version {
		err = line.Errorf("the stream is version %d and this tool reads version %d; use tools from one release", header.Version, record.Version)
	}
	return header, err
}

// Project returns the project that the stream is about.
func (p *Pipe) Project() (project.Project, error) {
	return project.Find(p.Header.Root)
}

// Each calls handle for every record between the frames, which must pass on
// those it does not consume. Output is flushed whenever input idles.
func (p *Pipe) Each(handle func(Line) error) error {
	for {
		line, err := p.next()
		switch {
		case errors.Is(err, io.EOF) && p.opened && !p.ended:
			return ErrTruncated
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case p.ended || line.Type == record.TypeStream:
			return line.Errorf("a second stream starts here; a pipeline takes one stream")
		case line.Type == record.TypeEnd:
			p.ended = true
		default:
			if err := handle(line); err != nil {
				return err
			}
		}
	}
}

func (p *Pipe) next() (Line, error) {
	if line := p.pending; line != nil {
		p.pending = nil
		return *line, nil
	}
	if p.reader.Idle() {
		if err := p.Flush(); err != nil {
			return Line{}, err
		}
	}
	return p.reader.Next()
}

// Opened reports whether the input began with a stream record.
func (p *Pipe) Opened() bool { return p.opened }

// Ended reports whether the input had an end record. A stage that writes state
// commits nothing without one, unless the user waived that.
func (p *Pipe) Ended() bool { return p.ended }

// Close ends the output. A stage that fails must not call it.
func (p *Pipe) Close() error {
	p.Emit(record.End{})
	return p.Flush()
}
