package indexing

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// maxChecked is how many returned files are checked one by one, rather than by a sweep.
const maxChecked = 500

// Reader runs pipelines against an index that it first brings up to date.
type Reader struct {
	VectorsFlag
	NoLearn bool `long:"no-learn" description:"Remember nothing, and never build a missing index ($NEURALMIND_NO_LEARN=1)"`

	// Stale lists the files that changed and could not be indexed.
	Stale []string `no-flag:"yes"`
	// written adds up the updates that this read made.
	written record.Written
	// historyLeft is set when reading new commits took too long.
	historyLeft bool
}

// Read refreshes the index, building it if it is missing, and then runs p. That may
// take several runs, so a last stage from [Reader.Asked] gets only the answer that stands.
func (r *Reader) Read(ctx context.Context, s *command.Session, p pipeline.Pipeline) (command.Records, error) {
	if r.NoLearn {
		s.LeaveNoTrace()
	}
	last := len(p.Stages) - 1
	if s.Printing() || !isAsked(p.Stages[last]) {
		return r.readAnywhere(ctx, s, p)
	}
	var answer bytes.Buffer
	remember := pipeline.Pipeline{Source: &answer, Stages: timed(s, p.Stages[last:])}
	p.Stages = p.Stages[:last]
	return s.RunAfter(ctx, func() error {
		records, err := r.readAnywhere(ctx, s, p)
		if err == nil {
			noteQuestion(s, records)
			_, err = answer.ReadFrom(records.Reader())
		}
		return err
	}, remember)
}

func (r *Reader) read(ctx context.Context, s *command.Session, p pipeline.Pipeline) (command.Records, error) {
	if err := r.mayBuild(s); err != nil {
		return nil, err
	}
	s.Mute(record.CodeSyntax)
	records, err := r.readCurrent(ctx, s, p)
	if err != nil {
		return nil, err
	}
	searched, err := command.Last[record.Searched](records)
	if err == nil && r.mode() == vectorsWait && len(r.Stale) == 0 && vectorsDue(s, r.written, searched) {
		if err = embedNow(ctx, s); err == nil && searched.Vectors != nil {
			records, err = s.Run(ctx, p)
		}
	}
	s.TellOnce(record.CodeNoModel)
	if err != nil || len(r.Stale) > 0 {
		return records, err
	}
	return records, jobs{Sweep: r.written.Partial, History: r.historyLeft, Vectors: r.mode() == vectorsBackground && vectorsDue(s, r.written, searched)}.start(s)
}

func (r *Reader) readCurrent(ctx context.Context, s *command.Session, p pipeline.Pipeline) (command.Records, error) {
	records, err := r.readRefreshed(ctx, s, p)
	if _, unknown := pipeline.FailedWith(err, cli.ExitNotFound); r.written.Partial && (err == nil || unknown) {
		generation := r.written.Generation
		if err := r.refresh(ctx, s, checking(s, records)); err != nil {
			return nil, err
		}
		if r.written.Generation != generation {
			records, err = s.Run(ctx, p)
		}
	}
	if err == nil && r.overtaken(records) {
		records, err = r.readRefreshed(ctx, s, p)
	}
	if _, damaged := pipeline.FailedWith(err, cli.ExitDamaged); damaged && !r.written.Published {
		if r.written, err = repair(ctx, s); err == nil {
			records, err = s.Run(ctx, p)
		}
	}
	return records, err
}

// overtaken reports whether another writer came between the refresh and the search.
// One that builds the whole index may have read the files before they last changed.
func (r *Reader) overtaken(answer command.Records) bool {
	searched, _ := command.Last[record.Searched](answer) // the caller reports a bad record
	return !r.written.Published && r.written.Generation != 0 && searched.Generation > r.written.Generation
}

// readRefreshed runs p on the index as a quick refresh leaves it.
func (r *Reader) readRefreshed(ctx context.Context, s *command.Session, p pipeline.Pipeline) (records command.Records, err error) {
	remember := func(s *command.Session) {
		if r.historyLeft = catchUpBriefly(ctx, s); !r.readOnly(s.Project) {
			AdoptMerged(ctx, s)
		}
	}
	refresh := func() error { return r.refresh(ctx, s, quickly(s)) }
	if s.Tools.Spares == nil || !p.Routine || !s.Project.Built() {
		return runAfter(ctx, s, func() error { return beside(s, remember, refresh) }, p)
	}
	// A server has no model to load meanwhile. It searches at once, and again if the tree had changed.
	remember(s)
	diagnostics, refreshErr := forked(s, func(early *command.Session) { records, err = early.Run(ctx, p) }, refresh)
	if refreshErr != nil {
		return nil, refreshErr
	}
	if searched, _ := command.Last[record.Searched](records); err != nil || searched.Generation != r.written.Generation {
		return s.Run(ctx, p)
	}
	reportAll(s, diagnostics)
	return records, nil
}

// quickly is a refresh that, in a large tree, checks only what was marked and the given paths.
func quickly(s *command.Session, paths ...string) refresh {
	limit := []string{"--sweep-limit", s.Setting(settings.SweepLimit).Text}
	return refresh{hopeful: true, dump: append(limit, pipeline.Repeat("--path", paths)...)}
}

// checking is the refresh that vouches for an answer from a partly checked tree.
// "Nothing found" and "no such name" are about every file, so only a sweep can vouch for them.
func checking(s *command.Session, answer command.Records) refresh {
	paths := answer.Paths()
	searched, _ := command.Last[record.Searched](answer) // the caller reports a bad record
	if len(paths) == 0 || len(paths) > maxChecked || searched.Evidence[record.SignalUnknownName] > 0 {
		return refresh{}
	}
	return quickly(s, paths...)
}

// runAfter starts p early only if it waits for input; any other would read the old index.
func runAfter(ctx context.Context, s *command.Session, prepare func() error, p pipeline.Pipeline) (command.Records, error) {
	if len(p.Input) > 0 {
		return s.RunAfter(ctx, prepare, p)
	}
	if err := prepare(); err != nil {
		return nil, err
	}
	return s.Run(ctx, p)
}

func (r *Reader) mayBuild(s *command.Session) error {
	root := s.Project.Root
	home, _ := os.UserHomeDir()
	switch {
	case s.Project.Built() || s.Printing() || s.Tools.Replaced(pipeline.Index):
		return nil
	case r.readOnly(s.Project):
		return fmt.Errorf(`%s has no index, and --no-learn never builds one; run "neuralmind build"`, root)
	case s.Project.Git == nil && (root == home || root == filepath.Dir(root)):
		return fmt.Errorf(`%s is not a project; go to one, or run "neuralmind build" to index all of it`, root)
	}
	if outer, err := project.Around(root); err == nil && outer.Built() {
		s.Report(record.Diagnostic{
			Code: "nested", Reason: fmt.Sprintf("%s is now a project of its own, inside %s", root, outer.Root),
			Remedy: "to search all of the outer one, delete this folder's " + project.StateDirName + " and leave PATH out",
		})
	}
	return nil
}

func (r *Reader) refresh(ctx context.Context, s *command.Session, how refresh) error {
	written, err := how.run(ctx, s)
	written.Added, written.Updated = written.Added+r.written.Added, written.Updated+r.written.Updated
	r.written = written
	switch {
	case err != nil && s.Project.Built() && ctx.Err() == nil:
		return r.listStale(ctx, s, err)
	case err != nil:
		return err
	case written.Generation == 0 && !s.Printing():
		return nothingToIndex(s)
	}
	return nil
}

// listStale lets an index that cannot be updated answer anyway, and says where it is behind.
func (r *Reader) listStale(ctx context.Context, s *command.Session, cause error) error {
	changes, err := ListChanges(ctx, s)
	if err != nil || changes.Base.Generation == 0 {
		return cause
	}
	for _, file := range changes.Files {
		r.Stale = append(r.Stale, file.Path)
	}
	for _, file := range changes.Removed {
		r.Stale = append(r.Stale, file.Path)
	}
	if len(r.Stale) > 0 {
		s.Report(record.Diagnostic{Code: "not_refreshed", Reason: "the index could not be updated: " + cause.Error()})
	}
	for _, path := range r.Stale {
		s.Report(record.Diagnostic{Code: record.CodeStale, Path: path, Reason: "changed since it was indexed"})
	}
	return nil
}
