package hooks

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/redact"
	"neuralmind/schema/safefile"
)

const (
	journalName = "hook.log"
	// maxJournal is the size at which the log replaces the one before it.
	maxJournal = 64 << 10
)

// adopted reports whether the user built the project, or reads it from a shared index.
// A state folder that came with a clone does not count.
func adopted(p project.Project) bool {
	return (p.Built() || indexing.MayShare(p)) && p.ID() != "" && safefile.CheckDir(p.StateDir()) == nil
}

// journal is where a hook's problems go, since nobody reads what it prints.
// Until a payload names a project, it is that of the working directory.
type journal struct {
	project atomic.Pointer[project.Project]
}

func (j *journal) open(p project.Project) { j.project.Store(&p) }

func (j *journal) note(action string, problem error) {
	if problem == nil || errors.Is(problem, errIdle) {
		return
	}
	p := j.project.Load()
	if p == nil {
		around, err := project.Find("")
		if err != nil {
			return
		}
		p = &around
	}
	if !adopted(*p) {
		return
	}
	path := filepath.Join(p.StateDir(), journalName)
	if info, err := os.Lstat(path); err == nil && info.Size() > maxJournal {
		os.Rename(path, path+".1")
	}
	text := cli.Printable(cli.OneLine(redact.Mask(problem.Error())))
	// There is nowhere left to report that this failed.
	_ = safefile.Append(path, fmt.Appendf(nil, "%s %s: %.2000s\n", time.Now().UTC().Format(time.RFC3339), action, text))
}
