package indexing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	builtin  = "builtin"
	graphify = "graphify"
	scip     = "scip"
	// sourceName is the state file that says whose edges the last build imported.
	sourceName = "graph-source"
	// exitStale is the Python NeuralMind's code for a graph that is out of step.
	exitStale = 3
)

// sourceFlags choose where the graph's edges come from.
type sourceFlags struct {
	SCIP            string `long:"scip" value-name:"FILE" description:"Take edges from a SCIP index ($NEURALMIND_PRECISION=1 finds *.scip in the project)"`
	RegenerateGraph bool   `long:"regenerate-graph" description:"Parse everything again and import no graph, keeping the vectors"`
	ArchiveGraphify bool   `long:"archive-graphify" description:"Rename an unused graphify-out/graph.json first"`
	Strict          bool   `long:"strict" description:"Exit 3 if an imported graph is older than the files"`
}

// graphSource is a format, and the file to import unless that is builtin.
type graphSource struct{ format, file string }

func (f sourceFlags) choose(s *command.Session) (graphSource, error) {
	config, err := settings.LoadProject(s.Project)
	if err != nil {
		return graphSource{}, err
	}
	graph := cmp.Or(os.Getenv("GRAPHIFY_OUT"), "graphify-out")
	if graph = filepath.Join(graph, "graph.json"); !filepath.IsAbs(graph) {
		graph = filepath.Join(s.Project.Root, graph)
	}
	if err := f.handleUnused(s, config.GraphSource, graph); err != nil {
		return graphSource{}, err
	}
	switch {
	case f.RegenerateGraph:
	case f.SCIP != "":
		file, err := filepath.Abs(f.SCIP)
		return graphSource{scip, file}, err
	case config.GraphSource == graphify:
		if _, err := os.Lstat(graph); err != nil {
			return graphSource{}, fmt.Errorf("graph_source is graphify, but %s is missing; run graphify, or set graph_source to builtin", graph)
		}
		return foundSource(s, graphify, graph)
	case s.On(settings.Precision):
		if found, _ := fs.Glob(os.DirFS(s.Project.Root), "*.scip"); len(found) > 0 {
			return foundSource(s, scip, filepath.Join(s.Project.Root, found[0]))
		}
		s.Report(record.Diagnostic{Code: sourceName, Reason: s.Setting(settings.Precision).String() + " is set, but the project's root has no *.scip file", Remedy: "run a SCIP indexer there"})
	}
	return graphSource{format: builtin}, nil
}

// foundSource is for a file that the repository chose, and not the user.
func foundSource(s *command.Session, format, file string) (graphSource, error) {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return graphSource{}, fmt.Errorf("%s is not a regular file; move it away", file)
	}
	return graphSource{format, file}, s.Project.CheckNamed(file)
}

// handleUnused archives a graphify graph that nothing reads, or points it out.
func (f sourceFlags) handleUnused(s *command.Session, setting, graph string) error {
	_, err := os.Lstat(graph)
	switch {
	case f.ArchiveGraphify && setting == graphify:
		return errors.New("--archive-graphify is refused: graph_source is graphify, so that file is in use")
	case err != nil || s.Printing():
	case f.ArchiveGraphify:
		if err := safefile.CheckDir(filepath.Dir(graph)); err != nil {
			return err
		}
		return os.Rename(graph, graph+".archived-"+time.Now().UTC().Format("20060102T150405Z"))
	case setting == "auto":
		s.Report(record.Diagnostic{
			Code: sourceName, Reason: "ignoring graphify's graph.json in favour of the built-in graph",
			Remedy: "set graph_source to graphify or builtin in .neuralmind.yaml, or pass --archive-graphify",
		})
	}
	return nil
}

func lastSource(s *command.Session) string {
	format, _ := safefile.Read(stateFile(s, sourceName))
	return cmp.Or(string(format), builtin)
}

// apply replaces the edges of the files that the source covers.
func (g graphSource) apply(ctx context.Context, s *command.Session, strict bool) error {
	if !s.Printing() && g.format != lastSource(s) {
		if lastSource(s) == scip {
			s.Report(record.Diagnostic{Code: sourceName, Reason: "the edges imported from SCIP were dropped", Remedy: "pass --scip to every build, or set NEURALMIND_PRECISION=1"})
		}
		if err := safefile.Write(stateFile(s, sourceName), []byte(g.format)); err != nil {
			return err
		}
	}
	if g.format == builtin {
		return nil
	}
	_, err := s.Run(ctx, pipeline.Of(
		pipeline.Index.With("dump", s.Project.Root), pipeline.Graph.With("import", "--"+g.format, g.file), pipeline.Index.With("write")))
	if d, stale := s.Reported(record.CodeImportStale); stale && strict && err == nil {
		s.Mute(d.Code)
		return cli.Exitf(exitStale, "%s", command.Describe(d))
	}
	return err
}
