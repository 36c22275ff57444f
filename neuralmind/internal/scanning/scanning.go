// Package scanning keeps the statuses of decisions in step with the commit that is checked out.
package scanning

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// marker is what the last scan saw.
type marker struct {
	Root, Head string
	// Trailers is the commit up to which trailers were read.
	Trailers  string
	Decisions int
	Legacy    bool
}

func markerPath(p project.Project) string { return filepath.Join(p.SharedDir(), project.ScanMarker) }

func last(p project.Project) (m marker) {
	data, _ := safefile.Read(markerPath(p))
	_ = json.Unmarshal(data, &m) // without a marker, everything is scanned
	return m
}

// now is the marker that a scan would leave, if it found nothing new.
func (m marker) now(p project.Project) marker {
	_, err := os.Lstat(filepath.Join(p.Root, project.LegacyDecisions))
	_, m.Head = p.Head()
	m.Root, m.Legacy = p.Root, err == nil
	return m
}

// behind reports whether HEAD has moved since the last scan. Where its file does not say, it may have.
func behind(p project.Project) bool {
	m := last(p)
	now := m.now(p)
	return now != m || now.Head == ""
}

// Off names the setting that forbids scans, if one does.
func Off(s *command.Session) string {
	switch {
	case !s.On(settings.DecisionScan):
		return settings.DecisionScan.Variable
	case s.On(settings.NoLearn):
		return settings.NoLearn.Variable
	}
	return ""
}

// Refresh scans if there are decisions and HEAD has moved, and otherwise starts no process.
// A failure is only reported.
func Refresh(ctx context.Context, s *command.Session) {
	if m := last(s.Project); m.Decisions > 0 || m.now(s.Project).Legacy {
		CatchUp(ctx, s)
	}
}

// CatchUp is like [Refresh], but also looks for the first trailers. It returns what a scan found, if one ran.
func CatchUp(ctx context.Context, s *command.Session) []record.Decision {
	if !behind(s.Project) {
		return nil
	}
	return Try(ctx, s)
}

// Announce is [CatchUp] for a command that does not show decisions itself.
func Announce(ctx context.Context, s *command.Session) {
	if s.Project.Git == nil && last(s.Project).Decisions == 0 && !last(s.Project).now(s.Project).Legacy {
		return
	}
	for _, d := range CatchUp(ctx, s) {
		if d.Outcome == record.DecisionWentStale {
			s.Report(record.Diagnostic{Code: "stale_decision", Reason: fmt.Sprintf("the decision %q is stale: %s", d.Title, d.StaleReason),
				Remedy: `if it still holds, run "neuralmind decisions restore ` + d.ID + `"`})
		}
	}
}

// Try scans unless that is switched off, and reports a failure.
func Try(ctx context.Context, s *command.Session) []record.Decision {
	if s.Printing() || Off(s) != "" {
		return nil
	}
	all, err := Scan(ctx, s, false)
	if err != nil && ctx.Err() == nil && hasGit() {
		s.Report(record.Diagnostic{Code: "decisions", Reason: "decisions were not compared with HEAD: " + err.Error()})
	}
	return all
}

// hasGit keeps a missing git from being reported twice: reading the history does that.
func hasGit() bool {
	_, err := exec.LookPath("git")
	return err == nil
}

// Scan imports what is new, compares every decision with HEAD and returns them all.
// With everything, it also reads the commits that an earlier scan has read.
func Scan(ctx context.Context, s *command.Session, everything bool) ([]record.Decision, error) {
	p := s.Project
	m := last(p).now(p)
	gather := pipeline.Pipeline{Input: s.Request(), Stages: []pipeline.Stage{Stage("inherit")}}
	if s.On(settings.History) {
		gather = pipeline.Of(pipeline.Graph.With("trailers", p.Root).If(m.Trailers != "" && !everything, "--since="+m.Trailers), Stage("inherit"))
		m.Trailers = m.Head
	}
	all, err := compare(ctx, s, gather)
	if _, failed := s.Reported(record.CodeInherit); err != nil || failed || s.Printing() || safefile.CheckDir(p.SharedDir()) != nil {
		return all, err
	}
	m.Decisions = len(all)
	data, err := json.Marshal(m)
	if err == nil {
		_ = safefile.Write(markerPath(p), data) // at worst the scan is repeated
	}
	return all, err
}

// compare starts its own stages only if gather gives decisions. The printed pipeline always has them.
func compare(ctx context.Context, s *command.Session, gather pipeline.Pipeline) ([]record.Decision, error) {
	comparing := pipeline.Of(pipeline.Graph.With("anchor"), Stage("scan"))
	if s.Printing() {
		gather.Stages = append(gather.Stages, comparing.Stages...)
	}
	all, err := Run(ctx, s, gather)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	comparing.Input = s.Request(command.AsRecords(all)...)
	return Run(ctx, s, comparing)
}

// Stage is a verb of "nm-learn decision".
func Stage(args ...string) pipeline.Stage { return pipeline.Learn.With("decision").And(args...) }

// Run returns the decisions that a pipeline produces.
func Run(ctx context.Context, s *command.Session, p pipeline.Pipeline) ([]record.Decision, error) {
	records, err := s.Run(ctx, p)
	if err != nil {
		return nil, err
	}
	return command.All[record.Decision](records)
}
