package indexing

import (
	"context"
	"errors"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	historyLock = "history.lock"
	// historyPatience is how long a read waits for new commits before it leaves them to the background.
	historyPatience = 1500 * time.Millisecond
)

// CatchUp learns from the commits that HEAD has and the stored history lacks.
// A failure is only reported, because everything works without history.
func CatchUp(ctx context.Context, s *command.Session) {
	if historyBehind(s) || s.Project.Git != nil && s.On(settings.History) && headUnknown(s) {
		readHistory(ctx, s, s.Project.HistoryHead())
	}
}

func historyBehind(s *command.Session) bool {
	_, head := s.Project.Head()
	return head != "" && s.On(settings.History) && head != s.Project.HistoryHead()
}

// headUnknown reports whether only git can say where HEAD is, as in a reftable repository.
func headUnknown(s *command.Session) bool {
	branch, head := s.Project.Head()
	return branch == "" && head == ""
}

func readHistory(ctx context.Context, s *command.Session, since string) {
	_, err := s.Run(ctx, pipeline.Of(
		pipeline.Graph.With("history", s.Project.Root).Option("--since", since),
		pipeline.Learn.With("history"),
	))
	if _, conflict := pipeline.FailedWith(err, cli.ExitConflict); conflict && since != "" {
		readHistory(ctx, s, "")
	} else if err != nil && ctx.Err() == nil {
		s.Report(record.Diagnostic{Code: "history", Reason: "nothing was learned from the latest commits: " + err.Error()})
	}
}

// catchUpBriefly is [CatchUp] for a read. It reports whether work is left for the background.
func catchUpBriefly(ctx context.Context, s *command.Session) (unfinished bool) {
	if !historyBehind(s) {
		return false
	}
	ctx, stop := context.WithTimeout(ctx, historyPatience)
	defer stop()
	if busy(s, historyLock) { // as just after a build
		unlock, err := safefile.Lock(ctx, stateFile(s, historyLock))
		if err != nil {
			return false
		}
		unlock()
	}
	CatchUp(ctx, s)
	return errors.Is(ctx.Err(), context.DeadlineExceeded)
}
