// Package storage holds the commands that list, export and delete everything that is stored.
package storage

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// Locations declares the command. Its list of places is in nm-learn's package data.
var Locations = cli.Verb{
	Name:    "data-locations",
	Usage:   "[PATH]",
	Summary: "List everything that is stored, with how to export and delete it",
	Example: "neuralmind data-locations",
	New:     command.New[locations],
}

type locations struct{ command.WithPath }

type listing struct {
	Project   string            `json:"project"`
	Locations []record.Location `json:"locations"`
}

func run(ctx context.Context, s *command.Session, verb string, args ...string) (listing, error) {
	all, err := command.RunList[record.Location](ctx, s, pipeline.Of(pipeline.Learn.With("data", verb, "--project="+s.Project.Root).And(args...)))
	return listing{s.Project.Root, all}, err
}

func (c *locations) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	view, err := run(ctx, s, "list")
	if err != nil {
		return nil, err
	}
	for _, global := range []bool{false, true} {
		if err := view.addAgents(ctx, s, global); err != nil {
			return nil, err
		}
	}
	if s.Project.Git == nil {
		return &view, nil
	}
	git, _ := command.RunFor[record.GitHooks](ctx, s, pipeline.Of(pipeline.Hook.With("git", "--list", s.Project.Root))) // git may not be installed
	for _, hook := range git.Hooks {
		view.Locations = append(view.Locations,
			inTheirFile("git-hook", filepath.Join(git.Folder, hook.Hook), "a block that rebuilds the index or checks for drift", "neuralmind init-hook --uninstall"))
	}
	return &view, nil
}

// addAgents adds the files that uninstalling would change.
func (v *listing) addAgents(ctx context.Context, s *command.Session, global bool) error {
	records, err := s.Run(ctx, pipeline.Of(pipeline.Hook.With("install", "--uninstall", "--dry-run", s.Project.Root).If(global, "--global")))
	if err != nil {
		return err
	}
	files, err := command.All[record.Installed](records)
	for _, file := range files {
		listed := slices.ContainsFunc(v.Locations, func(l record.Location) bool { return l.Path == file.Location })
		if file.Outcome == record.OutcomeUnchanged || listed {
			continue
		}
		l := inTheirFile(file.Agent, file.Location, "entries for "+strings.Join(file.Parts, " and "), "neuralmind init --uninstall")
		if l.Problem = file.Reason; global {
			l.Remove = "nm-hook install --uninstall --global"
		}
		if inside, _ := filepath.Rel(s.Project.Root, l.Path); !filepath.IsLocal(inside) {
			l.Kind = "outside the project"
		}
		v.Locations = append(v.Locations, l)
	}
	return err
}

func inTheirFile(name, path, holds, remove string) record.Location {
	l := record.Location{Name: name, Kind: "project", Path: path, Present: true, Holds: holds, Rebuildable: true, Remove: remove}
	if info, err := os.Stat(path); err == nil {
		l.Bytes = info.Size()
	}
	return l
}

func (v *listing) Text(w *strings.Builder) {
	var absent []string
	for _, l := range v.Locations {
		if !l.Present && l.Problem == "" {
			absent = append(absent, l.Name)
			continue
		}
		writeLine(w, l)
		for _, field := range [][2]string{{"in", l.Path}, {"problem", l.Problem}, {"export", l.Export}, {"delete", l.Remove}} {
			if field[1] != "" {
				fmt.Fprintf(w, "    %-7s %s\n", field[0], field[1])
			}
		}
	}
	if len(absent) > 0 {
		fmt.Fprintf(w, "Nothing is stored as %s.\n", strings.Join(absent, ", "))
	}
}

func writeLine(w *strings.Builder, l record.Location) {
	fmt.Fprintf(w, "%s (%s): %s\n", l.Name, Weigh(l), l.Holds)
	if l.Detail != "" {
		fmt.Fprintf(w, "    %-7s %s\n", "holds", l.Detail)
	}
}

// Weigh says how large a place is, and whether deleting it loses anything.
func Weigh(l record.Location) string {
	fate := "cannot be rebuilt"
	if l.Rebuildable {
		fate = "can be rebuilt"
	}
	return command.Count(int((l.Bytes+999)/1000)) + " kB, " + fate
}
