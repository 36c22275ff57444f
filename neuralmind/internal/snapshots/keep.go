package snapshots

import (
	"context"
	"fmt"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

var listVerb = cli.Verb{
	Name:    "list",
	Usage:   "[PATH]",
	Summary: "List the published snapshots, newest first",
	Example: "neuralmind snapshot list --all",
	New:     command.New[list],
}

type list struct {
	All    bool   `long:"all" description:"Of every repository"`
	Branch string `long:"branch" value-name:"NAME" description:"Only this branch's"`
	target
}

type listing struct {
	Snapshots []record.Snapshot `json:"snapshots"`
}

func listed(records command.Records) (listing, error) {
	found, err := command.All[record.Snapshot](records)
	return listing{append([]record.Snapshot{}, found...)}, err
}

func (c *list) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	records, err := s.Run(ctx, pipeline.Of(c.stage(s, "snapshots").If(c.All, "--all").Option("--branch", c.Branch)))
	if err != nil {
		return nil, err
	}
	return listed(records)
}

func (v listing) Text(w *strings.Builder) {
	if len(v.Snapshots) == 0 {
		w.WriteString("Nothing is published; run \"neuralmind snapshot publish\".\n")
	}
	v.rows(w)
}

func (v listing) rows(w *strings.Builder) {
	for _, s := range v.Snapshots {
		fmt.Fprintf(w, "%s  %s: %s, %s\n", s.PublishedAt.Local().Format(time.DateTime), label(s), command.Plural(s.Files, "file"), megabytes(s.Bytes))
	}
}

var pruneVerb = cli.Verb{
	Name:    "prune",
	Usage:   "[PATH]",
	Summary: "Delete old snapshots, and whatever only they use",
	Details: "A snapshot goes if it is past every limit given, or a minute after its commit\nwas published again. A repository's newest always stays.",
	Example: "neuralmind snapshot prune --keep 20\nneuralmind snapshot prune --all --older-than 30d --dry-run",
	New:     command.New[prune],
}

type prune struct {
	Keep      *int   `long:"keep" value-name:"N" description:"Keep the newest N commits of each branch"`
	OlderThan string `long:"older-than" value-name:"AGE" description:"Delete those published longer ago, such as 30d"`
	All       bool   `long:"all" description:"Of every repository"`
	DryRun    bool   `long:"dry-run" description:"Say what would be deleted, and delete nothing"`
	target
}

type pruned struct {
	listing
	Freed record.Pruned `json:"freed"`
}

func (c *prune) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	stage := c.stage(s, "prune").If(c.All, "--all").If(c.DryRun, "--dry-run").Option("--older-than", c.OlderThan)
	if c.Keep != nil {
		stage = stage.And(fmt.Sprint("--keep=", *c.Keep))
	}
	records, err := s.Run(ctx, pipeline.Of(stage))
	if err != nil {
		return nil, err
	}
	deleted, err := listed(records)
	if err != nil {
		return nil, err
	}
	freed, err := command.Last[record.Pruned](records)
	return &pruned{deleted, freed}, err
}

func (v *pruned) Text(w *strings.Builder) {
	v.rows(w)
	verb := "Deleted"
	if v.Freed.DryRun {
		verb = "Would delete"
	}
	fmt.Fprintf(w, "%s %s, %s and %s\n", verb, command.Plural(v.Freed.Snapshots, "snapshot"), megabytes(v.Freed.Bytes), command.Plural(v.Freed.Vectors, "vector"))
}
