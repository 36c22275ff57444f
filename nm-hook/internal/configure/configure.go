// Package configure shows and changes NeuralMind's own settings.
package configure

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Verb declares the stages.
var Verb = cli.Verb{
	Name:    "config",
	Summary: "Show and change NeuralMind's own settings",
	Example: "nm-hook config get hooks.recap",
	Verbs: []cli.Verb{{
		Name:    "get",
		Usage:   "[KEY]",
		Summary: "Say what one setting, or each, comes to",
		Details: `Produces: "setting" records, and a diagnostic for each value that has no effect.`,
		Example: "nm-hook config get hooks.recap",
		New:     func() cli.Command { return new(get) },
	}, {
		Name:    "set",
		Usage:   "KEY VALUE...",
		Summary: "Change one setting, and leave the rest of its file as it is",
		Details: `Produces: the "setting" as it now stands.`,
		Example: "nm-hook config set hooks.recap false",
		New:     func() cli.Command { return new(set) },
	}, {
		Name:    "unset",
		Usage:   "KEY",
		Summary: "Take one setting out of its file",
		Details: `Produces: the "setting" as it now stands.`,
		Example: "nm-hook config unset hooks.recap",
		New:     func() cli.Command { return new(unset) },
	}},
}

type located struct {
	Project string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
}

type get struct {
	located
	Args struct{ Key string } `positional-args:"yes"`
}

func (c *get) Run(_ context.Context, std cli.IO) error {
	p, err := project.Find(c.Project)
	if err != nil {
		return err
	}
	chosen := settings.All()
	if c.Args.Key != "" {
		one, err := find(c.Args.Key)
		if err != nil {
			return err
		}
		chosen = []*settings.Setting{one}
	}
	out := stream.Begin(std.Out, p)
	for _, file := range []*settings.File{settings.UserFile(), settings.ProjectFile(p)} {
		if file.Err != nil {
			return file.Err
		}
		for _, key := range file.Keys() {
			if _, err := find(key); err != nil && c.Args.Key == "" {
				warn(out, fmt.Errorf("%s: %w", file.Path, err))
			}
		}
	}
	for _, s := range chosen {
		out.Emit(describe(out, p, s))
	}
	return out.Close()
}

func warn(out *stream.Pipe, err error) {
	out.Emit(record.Diagnostic{Code: "setting", Reason: err.Error()})
}

// describe also warns of the values that were passed over.
func describe(out *stream.Pipe, p project.Project, s *settings.Setting) record.Setting {
	value := settings.Get(p, s)
	for _, err := range value.Ignored {
		warn(out, err)
	}
	described := record.Setting{
		Key: s.Key, Value: s.Kind.Typed(value.Shown()), Default: s.Kind.Typed(s.Default), Source: string(value.Source),
		Variable: s.Variable, Scope: s.Scope.String(), Expected: s.Kind.Expected, Summary: s.Summary,
	}
	switch value.Source {
	case settings.FromUser:
		described.File = settings.UserPath()
	case settings.FromProject:
		described.File = settings.ProjectFile(p).Path
	}
	return described
}

// find returns the setting that has a key or a variable, or suggests some.
func find(name string) (*settings.Setting, error) {
	const slips, most = 2, 8
	typed := strings.ReplaceAll(strings.ToLower(name), "-", "_")
	var near []string
	for _, s := range settings.All() {
		if s.Called(name) {
			return s, nil
		}
		parts := append(strings.Split(s.Key, "."), s.Key, strings.ToLower(s.Variable))
		if slices.ContainsFunc(parts, func(part string) bool {
			return strings.HasSuffix(typed, "."+part) || levenshtein.ComputeDistance(typed, part) <= min(slips, len(part)/3)
		}) {
			near = append(near, s.Key)
		}
	}
	if len(near) == 0 {
		return nil, cli.Usagef(`there is no setting %q; "neuralmind config list" lists them`, name)
	}
	return nil, cli.Usagef("there is no setting %q; did you mean %s?", name, strings.Join(near[:min(len(near), most)], " or "))
}
