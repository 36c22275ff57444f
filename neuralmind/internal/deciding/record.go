package deciding

import (
	"context"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
)

// Record declares "decisions record".
var Record = cli.Verb{
	Name:    "record",
	Usage:   "--title TEXT --rationale TEXT [PATH]",
	Summary: "Record a decision about some files or symbols",
	Details: `
The decision is about the code as the working tree has it, and goes stale when a
commit changes that code. Comments and layout do not count. A list takes every
value up to the next option, so put -- before a PATH that follows one.`,
	Example: `neuralmind decisions record --title "Round once" --rationale "Rounding each line lost cents" --symbols add_tax`,
	New:     command.New[recording],
}

type grounds struct {
	Rejected []string `long:"rejected" several:"yes" value-name:"TEXT" description:"Alternatives that were turned down"`
	Evidence []string `long:"evidence" several:"yes" value-name:"TEXT" description:"What supports the decision"`
}

type recording struct {
	Title      string   `long:"title" required:"yes" value-name:"TEXT" description:"What was decided"`
	Rationale  string   `long:"rationale" required:"yes" value-name:"TEXT" description:"Why"`
	Files      []string `long:"files" several:"yes" value-name:"FILE" description:"The files that it is about, or FILE#SYMBOL"`
	Symbols    []string `long:"symbols" several:"yes" value-name:"NAME" description:"The symbols that it is about, instead of their whole files"`
	Commit     string   `long:"commit" value-name:"SHA" description:"The commit that it was made at (default: HEAD)"`
	Type       string   `long:"type" value-name:"TYPE" description:"ARCHITECTURE (default), DEPENDENCY, TEST, REFACTOR, BUGFIX or CONFIG"`
	Confidence float64  `long:"confidence" value-name:"0..1" default:"1" description:"How sure it is"`
	Tags       []string `long:"tags" several:"yes" value-name:"TAG" description:"Words to find it by"`
	DependsOn  []string `long:"depends-on" several:"yes" value-name:"ID" description:"The decisions that it falls with"`
	Author     string   `long:"author" value-name:"NAME" description:"Who decided"`
	grounds
	command.WithPath
}

func (c *recording) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if !(c.Confidence >= 0 && c.Confidence <= 1) {
		return nil, cli.Usagef("--confidence must be between 0 and 1, not %v", c.Confidence)
	}
	if err := openToWrite(ctx, s, c.Args.Path); err != nil {
		return nil, err
	}
	d := Decision{
		Title: c.Title, Rationale: c.Rationale, Commit: c.Commit, Type: c.Type, Confidence: &c.Confidence, Author: &c.Author,
		Evidence: c.Evidence, Rejected: c.Rejected, DependsOn: c.DependsOn, Tags: c.Tags,
	}.record()
	for i, name := range slices.Concat(c.Files, c.Symbols) {
		anchor, err := anchorOf(s.Project, name, i >= len(c.Files))
		if err != nil {
			return nil, err
		}
		d.Anchors = append(d.Anchors, anchor)
	}
	return save(ctx, s, "Recorded decision", pipeline.Pipeline{
		Input: s.Request(d), Stages: []pipeline.Stage{pipeline.Graph.With("anchor", "--new"), scanning.Stage("add")},
	})
}
