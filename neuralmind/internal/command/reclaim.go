package command

import (
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

const codeLeftBehind = "memory_left_behind"

// reclaim lets the memory follow a folder, and says so if one stays behind. Where that fails, so does the next write.
func (s *Session) reclaim() {
	if s.Printing() || s.Project.ID() != "" {
		return
	}
	if err := s.Project.Reclaim(); err != nil {
		s.Report(record.Diagnostic{Code: codeLeftBehind, Reason: err.Error()})
	} else if d, found := LeftBehind(s.Project); found {
		s.Report(d)
	}
}

// LeftBehind tells of a memory that could not follow its folder.
func LeftBehind(p project.Project) (record.Diagnostic, bool) {
	dir, found := p.LeftBehind()
	return record.Diagnostic{
		Code: codeLeftBehind, Reason: "a memory that this folder had without git did not follow it, and is in " + dir,
		Remedy: "if you need its notes, export them where the folder was, outside git, and import them here",
	}, found
}
