package sharing

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// Inherit takes in the team's file and the Python NeuralMind's memory, if they
// are new. Otherwise it starts no process. Whatever goes wrong is a diagnostic.
func Inherit(ctx context.Context, s *command.Session) {
	tell(s, inherit(ctx, s, s.On(settings.TeamMemory)))
}

// InheritQuietly reports only problems, for a hook, whose diagnostics go to a log of those.
func InheritQuietly(ctx context.Context, s *command.Session) {
	inherit(ctx, s, s.On(settings.TeamMemory))
}

func tell(s *command.Session, merges []record.Merged) {
	for _, merged := range merges {
		s.Report(record.Diagnostic{Code: "inherited", Path: merged.From, Reason: "inherited " + describeMerge(merged)})
	}
}

func inherit(ctx context.Context, s *command.Session, team bool) []record.Merged {
	found := sources(s.Project, team)
	if found == "" || s.On(settings.NoLearn) {
		return nil
	}
	// The memory knows what it has merged; the marker only saves asking. A clone cannot forge its id.
	marker := filepath.Join(s.Project.StateDir(), "inherited")
	if done, _ := safefile.Read(marker); strings.HasPrefix(string(done), s.Project.ID()+"\n"+found) && s.Project.ID() != "" {
		return nil
	}
	args := []string{"inherit"}
	if !team {
		args = append(args, "--no-team")
	}
	records, err := s.Run(ctx, share(s, args...))
	merges, decodeErr := command.All[record.Merged](records)
	if err = cmp.Or(err, decodeErr); err != nil {
		s.Report(record.Diagnostic{Code: record.CodeInherit, Reason: "no memory was inherited: " + command.Plainly(err).Error()})
	}
	if _, failed := s.Reported(record.CodeInherit); !failed && !s.Printing() && safefile.CheckDir(s.Project.StateDir()) == nil {
		_ = safefile.Write(marker, []byte(s.Project.ID()+"\n"+found)) // at worst the memory is asked again
	}
	for _, merged := range merges {
		s.Audit(record.Audit{Category: command.CategoryTeam, Action: "import", Target: merged.From, Details: map[string]any{"inherited": describeMerge(merged)}})
	}
	return merges
}

// sources sums up what there is to inherit, or is empty.
func sources(p project.Project, team bool) (summary string) {
	if _, err := os.Lstat(filepath.Join(p.Root, project.LegacyMemory)); err == nil {
		summary = project.LegacyMemory + "\n"
	}
	if info, err := os.Lstat(filepath.Join(p.Root, project.TeamFile)); err == nil && team {
		summary += fmt.Sprintln(project.TeamFile, info.Size(), info.ModTime().UnixNano())
	}
	return summary
}
