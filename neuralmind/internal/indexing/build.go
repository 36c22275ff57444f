package indexing

import (
	"context"
	"fmt"
	"os"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/learned"
	"neuralmind/neuralmind/internal/scanning"
	"neuralmind/neuralmind/internal/sharing"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// quickAnalysis is the number of nodes and edges that can be analysed in about a tenth of a second.
const quickAnalysis = 15000

// Build declares the command.
var Build = cli.Verb{
	Name:    "build",
	Usage:   "[PATH]",
	Summary: "Index a project, or what changed in it",
	Details: `
Returns as soon as the project can be searched. Vectors, which add search by
meaning, follow in one low-priority process unless --vectors says otherwise, and
that process also does the first reading of git's history. In a large project
the communities and index_ir.json follow too. That file is left out above a million
nodes and edges.`,
	Example: "neuralmind build\nneuralmind build ~/src/app --vectors wait",
	New:     command.New[build],
}

type build struct {
	Force bool `short:"f" long:"force" description:"Parse and embed everything again"`
	VectorsFlag
	DryRun       bool   `long:"dry-run" description:"Say what would be indexed, and write nothing"`
	Naive        bool   `long:"naive-50k" description:"With --dry-run, compare with 50,000 tokens and not the project's size"`
	Prune        bool   `long:"prune" description:"Delete the vectors kept for other branches and old text"`
	RebuildIndex bool   `long:"rebuild-index" description:"Write the index again, keeping the vectors"`
	Bootstrap    string `long:"bootstrap" value-name:"FILE" description:"Merge this bundle of learned links into the shared namespace"`
	ContentType  string `long:"content-type" value-name:"TYPE" choices:"auto book code content" description:"From now on rank prose level with code (book, content), behind it (code), or by which there is more of"`
	sourceFlags
	// The Python NeuralMind needs these; here secrets are always masked, and one index holds code and prose.
	RedactSecrets bool   `long:"redact-secrets" description:"No effect: secrets are always masked"`
	Scope         string `long:"scope" value-name:"SCOPE" choices:"all code content docs" description:"No effect: one index holds code and prose"`
	command.WithPath
}

// BuildNow does what "neuralmind build" does, with or without --force.
func BuildNow(ctx context.Context, s *command.Session, path string, force bool) (command.View, error) {
	c := build{Force: force, VectorsFlag: DefaultVectors()}
	c.Args.Path = path
	return c.Plan(ctx, s)
}

func (c *build) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	if err := s.Open(c.Args.Path); err != nil {
		return nil, err
	}
	if c.DryRun {
		s.LeaveNoTrace()
		return dryRun(ctx, s, c.Naive)
	}
	start, asked := time.Now(), timed(s, new(Reader).Asked("build"))
	learnedUpTo := s.Project.HistoryHead()
	// Reading thousands of commits can take longer than indexing. Commands that depend on them catch up by themselves.
	later := jobs{Vectors: c.mode() == vectorsBackground}
	later.History = later.Vectors && learnedUpTo == "" && historyBehind(s) && !s.Printing()
	var written record.Written
	err := beside(s, func(s *command.Session) {
		if !later.History {
			c.history(ctx, s)
		}
		scanning.Announce(ctx, s)
	}, func() (err error) {
		written, err = c.index(ctx, s)
		return err
	})
	if err != nil {
		return nil, err
	}
	c.reportIgnored(s)
	if err := keepContentType(s, c.ContentType); err != nil {
		return nil, err
	}
	if err := c.inherit(ctx, s); err != nil {
		return nil, err
	}
	view := &built{
		FilesAdded: written.Added, FilesUpdated: written.Updated, FilesRemoved: written.Removed,
		NodesAdded: written.NodesAdded, NodesUpdated: written.NodesUpdated,
		Seconds: command.SecondsSince(start),
	}
	err = beside(s, func(s *command.Session) {
		countBuild(ctx, s, asked)
		keepPage(ctx, s, learnedUpTo)
	}, func() (err error) {
		view.Summary, err = c.finish(ctx, s, &later)
		return err
	})
	if err == nil {
		err = later.start(s)
	}
	if err != nil || s.Printing() {
		return nil, err
	}
	view.Success, view.NodesTotal, view.Diagnostics = view.Files > 0, view.Nodes(), s.Diagnostics
	view.NodesSkipped = view.NodesTotal - view.NodesAdded - view.NodesUpdated
	if !view.Success {
		return view, nothingToIndex(s)
	}
	return view, nil
}

// reportIgnored names the choices that have no effect here.
func (c *build) reportIgnored(s *command.Session) {
	if notice, chosen := settings.IgnoredBackend(s.Project); chosen {
		s.Report(notice)
	}
	if c.Scope != "" && c.Scope != "all" {
		s.Report(record.Diagnostic{
			Code: record.CodeFlagIgnored, Reason: "--scope has no effect, because one index holds code and prose",
			Remedy: `choose when you ask, with "query --type", or leave files out in .neuralmindignore`,
		})
	}
}

func (c *build) inherit(ctx context.Context, s *command.Session) error {
	sharing.Inherit(ctx, s)
	if c.Bootstrap == "" {
		return nil
	}
	if err := sharing.Bootstrap(ctx, s, c.Bootstrap); err != nil {
		return fmt.Errorf("the project is indexed, but --bootstrap failed: %w", err)
	}
	return nil
}

func (c *build) index(ctx context.Context, s *command.Session) (written record.Written, err error) {
	source, err := c.choose(s)
	if err != nil {
		return written, err
	}
	write := []string{"--compact"}
	if c.Prune {
		write = append(write, "--prune")
	}
	if c.Force && c.mode() != vectorsOff {
		write = append(write, "--discard-vectors")
	}
	// Imported edges stay until their files are linked again, so a change of source needs a full build.
	if last := lastSource(s); c.Force || c.RebuildIndex || c.RegenerateGraph || last != builtin && last != source.format {
		written, err = rebuild(ctx, s, write...)
	} else {
		written, err = refresh{write: write}.run(ctx, s)
	}
	switch {
	case err != nil:
		return written, err
	case written.Generation == 0 && !s.Printing():
		return written, nothingToIndex(s)
	}
	return written, source.apply(ctx, s, c.Strict)
}

func (c *build) history(ctx context.Context, s *command.Session) {
	if (c.Force || c.RebuildIndex) && s.Project.Git != nil && s.On(settings.History) {
		readHistory(ctx, s, "")
		return
	}
	CatchUp(ctx, s)
}

// keepPage writes the summary of the memory if there is none, or if commits were learned from since the given one.
func keepPage(ctx context.Context, s *command.Session, learnedUpTo string) {
	if _, err := os.Lstat(learned.PagePath(s.Project)); err == nil && learnedUpTo == s.Project.HistoryHead() {
		return
	}
	if _, err := learned.WritePage(ctx, s); err != nil && ctx.Err() == nil {
		s.Report(record.Diagnostic{Code: "memory", Reason: "SYNAPSE_MEMORY.md was not written: " + err.Error()})
	}
}

// finish does, or adds to the later jobs, what searching does not need.
func (c *build) finish(ctx context.Context, s *command.Session, later *jobs) (Summary, error) {
	summary, err := Summarise(ctx, s)
	if err != nil {
		return summary, err
	}
	wait := c.mode() == vectorsWait || c.mode() == vectorsBackground && s.Printing()
	later.Analyze = !wait && summary.Nodes()+summary.Edges > quickAnalysis
	if !summary.exportable() {
		s.Report(noExport(summary))
	}
	if !later.Analyze {
		if err := analyze(ctx, s, summary); err != nil {
			return summary, err
		}
	}
	if wait {
		if err := embedNow(ctx, s); err != nil {
			return summary, fmt.Errorf("the project can be searched by words, but has no vectors: %w", err)
		}
	}
	if (wait || !later.Analyze) && !s.Printing() {
		if summary, err = Summarise(ctx, s); err != nil {
			return summary, err
		}
	}
	vectors := &summary.Vectors
	vectors.off, vectors.Running = c.mode() == vectorsOff, later.Vectors && vectors.Unfinished()
	if _, told := s.Reported(record.CodeNoModel); told {
		vectors.Problem = ""
	}
	return summary, nil
}
