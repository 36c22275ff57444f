package deciding

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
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

var amendVerb = cli.Verb{
	Name:    "amend",
	Usage:   "ID [PATH]",
	Summary: "Change a decision's rationale, or add to its evidence",
	Details: "An active decision is then about the code as the working tree has it. The start of an id is enough.",
	Example: `neuralmind decisions amend 5b1e0c7a --evidence "load test of May"`,
	New:     command.New[amend],
}

// Invalidate declares "decisions invalidate".
var Invalidate = cli.Verb{
	Name:    "invalidate",
	Usage:   "ID [PATH]",
	Summary: "Retire a decision",
	Example: `neuralmind decisions invalidate 5b1e0c7a --reason "Redis is gone"`,
	New:     command.New[invalidate],
}

var restoreVerb = cli.Verb{
	Name:    "restore",
	Usage:   "ID [PATH]",
	Summary: "Say that a decision still holds for the code as it is now",
	Example: "neuralmind decisions restore 5b1e0c7a",
	New:     command.New[restore],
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

// anchorOf reads FILE, FILE#SYMBOL or FILE:SYMBOL, or a bare symbol where one is expected.
func anchorOf(p project.Project, name string, symbol bool) (a record.Anchor, err error) {
	file := name
	if at := strings.IndexAny(name, "#:"); at > 0 && !exists(locate(p, name)) && (!symbol || exists(locate(p, name[:at]))) {
		file, a.Symbol = name[:at], strings.TrimLeft(name[at:], "#:")
	} else if symbol && name != "" {
		return record.Anchor{Symbol: name}, nil
	}
	location := locate(p, file)
	if a.Path, err = p.Rel(location); err != nil { // its folder does not exist yet
		a.Path, err = filepath.Rel(p.Root, location)
	}
	if err != nil || a.Path == "." || !filepath.IsLocal(a.Path) {
		return a, cli.Usagef("%q is no file in %s; if it is the project, put -- before it", name, p.Root)
	}
	return a, nil
}

// locate takes a file to be named from the project's root, unless only the working directory has it.
func locate(p project.Project, file string) string {
	fromRoot := filepath.Join(p.Root, file)
	if here, err := filepath.Abs(file); err == nil && (filepath.IsAbs(file) || exists(here) && !exists(fromRoot)) {
		return here
	}
	return fromRoot
}

func exists(location string) bool {
	_, err := os.Lstat(location)
	return err == nil
}

// save runs a pipeline that writes one decision, and shows that as the scan after it leaves it.
func save(ctx context.Context, s *command.Session, done string, p pipeline.Pipeline) (command.View, error) {
	written, err := run(ctx, s, p)
	if err != nil || len(written) == 0 {
		return nil, err
	}
	all := append(settle(ctx, s), written[0])
	return changed{viewOf(all[slices.IndexFunc(all, func(d record.Decision) bool { return d.ID == written[0].ID })]), done}, nil
}

// settle follows a write: it scans, and has the missing vectors computed.
func settle(ctx context.Context, s *command.Session) []record.Decision {
	all := scanning.Try(ctx, s)
	if err := noting.FillVectors(ctx, s, indexing.DefaultVectors()); err != nil {
		s.Report(record.Diagnostic{Code: "decisions", Reason: "decisions are found by their words alone for now: " + err.Error()})
	}
	return all
}

// byID is the arguments of a command that edits a decision.
type byID struct {
	command.Common
	Args struct {
		ID   string `required:"yes"`
		Path string
	} `positional-args:"yes"`
}

func (c *byID) edit(ctx context.Context, s *command.Session, done string, stage pipeline.Stage) (command.View, error) {
	command.Arrange(&c.Args.Path, &c.Args.ID)
	if err := openToWrite(ctx, s, c.Args.Path); err != nil {
		return nil, err
	}
	return save(ctx, s, done, pipeline.Of(stage.And("--", c.Args.ID, s.Project.Root)))
}

type amend struct {
	Rationale string `long:"rationale" value-name:"TEXT" description:"Replace the rationale"`
	grounds
	byID
}

func (c *amend) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	stage := scanning.Stage("amend").Option("--rationale", c.Rationale)
	return c.edit(ctx, s, "Amended decision:", stage.Options("--rejected", c.Rejected).Options("--evidence", c.Evidence))
}

type invalidate struct {
	Reason string `long:"reason" value-name:"TEXT" description:"Why it no longer holds"`
	byID
}

func (c *invalidate) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.edit(ctx, s, "Invalidated decision:", scanning.Stage("invalidate").Option("--reason", c.Reason))
}

type restore struct {
	Commit string `long:"commit" value-name:"SHA" description:"The commit that it holds at (default: HEAD)"`
	byID
}

func (c *restore) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	return c.edit(ctx, s, "Restored decision:", scanning.Stage("restore").Option("--commit", c.Commit))
}
