package markers

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"neuralmind/nm-hook/internal/settingsfile"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "markers",
	Usage:   "list|update|migrate|remove|show [NAME]",
	Summary: "Find, check and tend the marked sections of Markdown files",
	Details: `
Consumes file records, and reads the Markdown among them and the agents'
instruction files. Produces diagnostics and marker records: every section with
its findings, those that were changed, or those of one name with their text.
"remove" takes out only the guide, since the text of any other section is yours.`,
	Example: "nm-graph files | nm-hook markers list",
	New:     func() cli.Command { return new(command) },
}

type command struct {
	DryRun bool `long:"dry-run" description:"Write nothing"`
	All    bool `long:"all" description:"Also migrate bare markers and Simba's own sections"`
	Args   struct {
		Action string `positional-arg-name:"ACTION" required:"yes"`
		Name   string
	} `positional-args:"yes"`
}

func (c *command) Run(ctx context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	s, err := surveyAll(pipe)
	if err != nil {
		return err
	}
	switch c.Args.Action {
	case "list":
	case "update":
		err = s.tend(ctx, update, c.DryRun)
	case "migrate":
		err = s.tend(ctx, migrate(c.All), c.DryRun)
	case "remove":
		err = s.tend(ctx, remove, c.DryRun)
	case "show":
		err = s.show(c.Args.Name)
	default:
		err = cli.Usagef("there is no action %q; choose from list, update, migrate, remove, show", c.Args.Action)
	}
	if err != nil {
		return err
	}
	for _, found := range s.sections {
		pipe.Emit(found.Marker)
	}
	for _, problem := range s.problems {
		pipe.Emit(problem)
	}
	return pipe.Close()
}

func surveyAll(pipe *stream.Pipe) (*survey, error) {
	p, err := pipe.Project()
	if err != nil {
		return nil, err
	}
	s := surveyInstructions(p)
	for _, found := range s.sections {
		found.audit(true)
	}
	return s, pipe.Each(func(line stream.Line) error {
		if line.Type != record.TypeFile {
			pipe.Pass(line)
			return nil
		}
		return stream.Apply(line, func(file record.File) error {
			if isMarkdown(file.Path) {
				for _, found := range s.read(file.Path) {
					found.audit(false)
				}
			}
			return nil
		})
	})
}

// tend changes the files, and keeps only the sections that changed.
func (s *survey) tend(ctx context.Context, how tending, dryRun bool) error {
	var all []*section
	for i, found := range s.sections {
		if i > 0 && s.sections[i-1].Path == found.Path {
			continue
		}
		data, _, err := s.project.ReadFile(found.Path, maxFile)
		_, changed := how.apply(found.Path, settings.Text(data))
		if len(changed) > 0 && !dryRun {
			file := settingsfile.File{Path: filepath.Join(s.project.Root, found.Path), Within: s.project.Root}
			err = file.Rewrite(ctx, func(text string) string {
				text, _ = how.apply(found.Path, text)
				return text
			})
		}
		if err != nil {
			return fmt.Errorf("%s was not changed: %w", found.Path, err)
		}
		all = append(all, changed...)
	}
	s.sections = all
	return nil
}

// show keeps only the sections of one name, with their text. For the guide, that is today's, ready to paste.
func (s *survey) show(name string) error {
	var named []*section
	for _, found := range s.sections {
		if found.Text = found.body; found.whole && strings.EqualFold(found.Name, name) {
			named = append(named, found)
		}
	}
	if name == guideName {
		text := strings.Join([]string{marker("BEGIN", name), guide, marker("END", name)}, "\n")
		named = []*section{{Marker: record.Marker{Family: ours, Name: name, Bytes: len(guide), Text: text}}}
	}
	if s.sections = named; named == nil {
		return fmt.Errorf(`no section is named %q; "neuralmind markers list" has their names`, name)
	}
	return nil
}
