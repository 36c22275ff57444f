// Package annotation is "nm-graph annotations": the lines that claim to meet a compliance control.
package annotation

import (
	"context"
	"errors"
	"io/fs"

	"neuralmind/nm-graph/internal/diff"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/cli"
	"neuralmind/schema/controls"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "annotations",
	Summary: "Find the lines that cite a compliance control",
	Details: `
Reads the code and prose that file, skipped, changed and change records name, and
produces annotation records before each of those, and last a surveyed record.
For a change, each has an effect, and those that were lost come too; give the
same --base as to "nm-graph diff". Every record passes through.`,
	Example: `nm-graph files . | nm-graph annotations --framework soc2
nm-graph diff --base main | nm-graph annotations --base main`,
	New: func() cli.Command { return new(command) },
}

type command struct {
	Framework string `long:"framework" value-name:"NAME" default:"all" description:"Only cmmc, nist, sox, hipaa, iso or soc2"`
	Base      string `long:"base" value-name:"REF" description:"What the change records were compared with (default: HEAD)"`
	Findings  bool   `long:"findings" description:"Follow each annotation with a finding record"`
	Commit    bool   `long:"commit" description:"Say which commit this is, and whether the files differ from it"`
}

// survey searches the files that a stream names.
type survey struct {
	pipe    *stream.Pipe
	project project.Project
	wanted  []controls.Framework
	*command
	// earlier is opened for the first change.
	earlier *earlier
	total   record.Surveyed
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	wanted, err := controls.Named(c.Framework)
	if err != nil {
		return err
	}
	pipe, p, err := stream.OpenProject(std.In, std.Out)
	if err != nil {
		return err
	}
	s := survey{pipe: pipe, project: p, wanted: wanted, command: c}
	err = pipe.Each(func(line stream.Line) error {
		defer pipe.Pass(line)
		return s.take(ctx, line)
	})
	if s.earlier != nil && err == nil {
		err = s.earlier.Close()
	}
	if err != nil {
		return err
	}
	if c.Commit && p.Git != nil {
		if s.total.Commit, s.total.Uncommitted, err = diff.Head(ctx, p); err != nil {
			return err
		}
	}
	pipe.Emit(s.total)
	return pipe.Close()
}

func (s *survey) take(ctx context.Context, line stream.Line) error {
	switch line.Type {
	case record.TypeFile, record.TypeSkipped: // what is kept out of the index can still be evidence
		return stream.Apply(line, func(file record.File) error { s.emit(s.read(file)); return nil })
	case record.TypeChanged:
		return stream.Apply(line, func(batch record.Changed) error {
			for _, path := range batch.Paths {
				s.emit(s.read(record.File{Path: path}))
			}
			return nil
		})
	case record.TypeChange:
		change, err := stream.Decode[record.Change](line)
		if err != nil {
			return err
		}
		return s.compare(ctx, change)
	}
	return nil
}

func (s *survey) compare(ctx context.Context, change record.Change) (err error) {
	if s.earlier == nil {
		if s.earlier, err = openEarlier(ctx, s.project, s.Base); err != nil {
			return err
		}
	}
	before, err := s.earlier.annotations(change, s.wanted)
	s.emit(affected(change, before, s.read(record.File{Path: change.Path})))
	return err
}

// read returns a file's annotations as it is now. Links and what is gone have none.
func (s *survey) read(file record.File) []record.Annotation {
	if !searched(file.Path) {
		return nil
	}
	data, err := source.Read(s.project, file.Path)
	if _, isText := source.Decode(data); err == nil && !isText {
		err = errors.New("the file is binary; save it as UTF-8 or UTF-16 if it is text")
	}
	switch {
	case err == nil:
		s.total.Files++
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, source.ErrSymlink) && !errors.Is(err, source.ErrNotRegular):
		s.total.Unread++
		s.pipe.Emit(record.Diagnostic{Code: "not_searched", Path: file.Path, Reason: "it was not searched for annotations: " + err.Error()})
	}
	return annotationsOf(file, data, s.wanted)
}

func (s *survey) emit(found []record.Annotation) {
	for _, a := range found {
		if s.pipe.Emit(a); s.Findings {
			s.pipe.Emit(finding(a))
		}
	}
}
