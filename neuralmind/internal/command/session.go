package command

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"sync"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/neuralmind/internal/warm"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Session is what a plan runs its pipelines with.
type Session struct {
	Project  project.Project
	Tools    pipeline.Toolbox
	Progress *Progress
	// Embedder, if set, is tried before starting the embedder for a query.
	Embedder warm.Source
	// Diagnostics are the problems that stages have reported so far, each once.
	Diagnostics []record.Diagnostic

	// script, when set, receives each pipeline as a shell line, and nothing runs.
	script io.Writer
	// muted holds the codes of diagnostics that people have been told of before.
	muted map[string]bool
	// named is the project that --project gave.
	named string
	// output is the file that the command was told to write, where a repository may have put a link.
	output string
	// confined is set when Project may not change.
	confined bool
	// shared is set when nm-index-pg stands in for nm-index.
	shared bool
	visit  visit
}

// NewSession returns a session that shows progress on std.Err. It has no project until [Session.Open].
func NewSession(std cli.IO, options Common) (*Session, error) {
	user, err := settings.LoadUser()
	if err != nil {
		return nil, err
	}
	s := &Session{
		Progress:    newProgress(std.Err, options.NoProgress || settings.Own(settings.NoProgress).On()),
		Diagnostics: []record.Diagnostic{},
		muted:       map[string]bool{},
	}
	if !settings.Own(settings.NoDaemon).On() {
		s.Embedder = &warm.Remote{User: user}
	}
	if options.PrintPipeline {
		s.script = std.Out
	}
	s.Tools, err = pipeline.NewToolbox(user.Stages)
	return s, err
}

// Open sets the project to the one at path, or around the working directory if that is empty.
// It fails if the project's policy refuses the command.
func (s *Session) Open(path string) (err error) {
	switch {
	case path != "" && s.named != "" && s.Project.Root == "" && path != s.named:
		err = cli.Usagef("both %s and --project %s name the project; give one", path, s.named)
	case !s.confined:
		s.Project, err = project.Find(cmp.Or(path, s.named))
	case path != "" && path != s.Project.Root:
		err = cli.Usagef("only the project %s is served here", s.Project.Root)
	}
	if err != nil {
		return err
	}
	s.reclaim()
	if s.output != "" {
		if err := s.Project.CheckNamed(s.output); err != nil {
			return err
		}
	}
	if s.visit.name != "" && s.visit.project.Root != s.Project.Root { // a hook has no name, and no time
		policy.Discover(s.Project)
	}
	return s.admit(s.Project)
}

// Confine makes p the project of every plan that the session runs.
func (s *Session) Confine(p project.Project) { s.Project, s.confined = p, true }

// Setting resolves a setting for the session's project.
func (s *Session) Setting(setting *settings.Setting) settings.Value {
	return settings.Get(s.Project, setting)
}

// On reads a switch for the session's project.
func (s *Session) On(setting *settings.Setting) bool { return s.Setting(setting).On() }

// Printing reports whether pipelines are only printed. They then yield no records.
func (s *Session) Printing() bool { return s.script != nil }

// Request returns a whole stream about the project that holds the given records.
func (s *Session) Request(records ...record.Record) []record.Record {
	return append(append([]record.Record{stream.Header(s.Project)}, records...), record.End{})
}

// Run runs a pipeline and returns its output.
func (s *Session) Run(ctx context.Context, p pipeline.Pipeline) (Records, error) {
	return s.RunAfter(ctx, nothing, p)
}

// RunAfter is like Run, but holds the input back until prepare is done.
// Meanwhile the stages start, and the embedder loads its model.
func (s *Session) RunAfter(ctx context.Context, prepare func() error, p pipeline.Pipeline) (records Records, err error) {
	err = s.run(ctx, prepare, p, func(line stream.Line) error {
		records = append(records, line.Clone())
		return nil
	})
	return records, err
}

// Each runs a pipeline and hands over each record as it comes, for output too long to keep.
func (s *Session) Each(ctx context.Context, p pipeline.Pipeline, handle func(stream.Line) error) error {
	return s.run(ctx, nothing, p, handle)
}

func nothing() error { return nil }

func (s *Session) run(ctx context.Context, prepare func() error, p pipeline.Pipeline, handle func(stream.Line) error) error {
	p, err := s.routed(p)
	if err != nil {
		return err
	}
	if s.Printing() {
		if err := prepare(); err != nil {
			return err
		}
		return s.print(p)
	}
	running, err := s.startBeside(ctx, prepare, p)
	if err != nil {
		return err
	}
	return running.Finish(ctx, func(line stream.Line) error {
		switch line.Type {
		case record.TypeProgress:
			return stream.Apply(line, func(p record.Progress) error { s.Progress.Show(p); return nil })
		case record.TypeDiagnostic:
			return stream.Apply(line, func(d record.Diagnostic) error { s.Report(d); return nil })
		case record.TypeAudit:
			return stream.Apply(line, func(event record.Audit) error { s.Audit(event); return nil })
		}
		return handle(line)
	})
}

// startBeside starts the stages, and has a warm embedder answer, while prepare runs.
func (s *Session) startBeside(ctx context.Context, prepare func() error, p pipeline.Pipeline) (running *pipeline.Running, err error) {
	var starting sync.WaitGroup
	starting.Go(func() { running, err = s.Tools.Start(s.embedWarm(ctx, p)) })
	unprepared := prepare()
	if starting.Wait(); err == nil && unprepared != nil {
		running.Abort()
		return nil, unprepared
	}
	return running, err
}

// embedWarm does the work of a pipeline's first stage, if that is to embed one query and a warm embedder is at hand.
func (s *Session) embedWarm(ctx context.Context, p pipeline.Pipeline) pipeline.Pipeline {
	if s.Embedder == nil || len(p.Stages) < 2 || p.Stages[0].Tool != pipeline.Embed {
		return p
	}
	for i, r := range p.Input {
		if query, ok := r.(record.Query); ok {
			if query, ok = s.Embedder.Embed(ctx, s.Project.Root, query); ok {
				p.Input, p.Stages = slices.Replace(slices.Clone(p.Input), i, i+1, record.Record(query)), p.Stages[1:]
				break
			}
		}
	}
	return p
}

// UsedDaemon reports whether the daemon embedded a query.
func (s *Session) UsedDaemon() bool {
	remote, ok := s.Embedder.(*warm.Remote)
	return ok && remote.Used
}

func (s *Session) print(p pipeline.Pipeline) error {
	line, err := s.Tools.Shell(p)
	if err == nil {
		_, err = fmt.Fprintln(s.script, line)
	}
	return err
}
