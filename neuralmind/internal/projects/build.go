package projects

import (
	"context"
	"fmt"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/schema/cli"
	"neuralmind/schema/registry"
)

// BuildAll declares the command.
var BuildAll = cli.Verb{
	Name:    "build-all",
	Summary: "Index every listed project",
	Details: `
Makes them all searchable first, and then waits for the vectors of one after
another, so that only one model is loaded; --vectors background starts them all
at once. A project that fails is named, the rest are built, and the status is 1.`,
	Example: "neuralmind build-all\nneuralmind build-all --projects api,~/src/web --vectors off",
	New:     command.New[buildAll],
}

type buildAll struct {
	Projects []string `long:"projects" value-name:"NAMES" description:"Build only these, by name or path, separated by commas"`
	Force    bool     `short:"f" long:"force" description:"Parse and embed everything again"`
	indexing.VectorsFlag
	scopeFlag
	command.Common
}

type builtOne struct {
	registry.Entry
	Error string `json:"error,omitempty"`
	// Build is what "neuralmind build" gives.
	Build command.View `json:"build,omitempty"`
}

type builtAll struct {
	Success  bool       `json:"success"`
	Projects []builtOne `json:"projects"`
}

func (c *buildAll) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	chosen, err := Choice{Projects: c.Projects, AllProjects: len(c.Projects) == 0}.resolve()
	if err != nil {
		return nil, err
	}
	c.report(s)
	view := &builtAll{Projects: make([]builtOne, len(chosen))}
	var failed []string
	for _, flags := range c.passes() {
		for i, entry := range chosen {
			if view.Projects[i].Error != "" || ctx.Err() != nil {
				continue
			}
			result, err := build(ctx, s, entry, flags)
			if view.Projects[i] = (builtOne{Entry: entry, Build: result}); err != nil {
				view.Projects[i].Error, failed = err.Error(), append(failed, entry.Name)
			}
		}
	}
	if view.Success = len(failed) == 0; !view.Success {
		return view, fmt.Errorf("%d of %s failed: %s", len(failed), command.Plural(len(chosen), "project"), strings.Join(failed, ", "))
	}
	return view, nil
}

// passes gives the flags of each round of builds.
func (c *buildAll) passes() [][]string {
	passes := [][]string{{"--vectors=off"}}
	switch {
	case c.Vectors == "background":
		passes = [][]string{{"--vectors=background"}}
	case c.InUse():
		passes = append(passes, []string{"--vectors=wait"})
	}
	if last := len(passes) - 1; c.Force {
		passes[last] = append(passes[last], "--force")
	}
	return passes
}

func build(ctx context.Context, s *command.Session, entry registry.Entry, flags []string) (command.View, error) {
	p, err := locate(entry)
	if err != nil {
		return nil, err
	}
	own := s.Aside(p)
	own.Progress = s.Progress
	view, err := command.Call(ctx, own, indexing.Build, append(flags, "--", p.Root))
	own.LogOutcome(err)
	return view, err
}

func (v *builtAll) Text(w *strings.Builder) {
	for i, p := range v.Projects {
		if i > 0 {
			w.WriteString("\n")
		}
		fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("[%s] %s", p.Name, p.Path)))
		if p.Error != "" {
			fmt.Fprintf(w, "Failed: %s\n", p.Error)
		} else if p.Build != nil {
			p.Build.Text(w)
		}
	}
}
