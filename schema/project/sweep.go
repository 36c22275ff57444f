package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const (
	marksName = "marks"
	sweptName = "swept.json"
	// maxMarks is the size at which marks are dropped in favour of a full sweep.
	maxMarks = 256 << 10
)

// Mark notes paths that have just changed, so that the next read checks them
// even in a tree too large to sweep. It does nothing in a project that was never built.
func (p Project) Mark(paths ...string) error {
	if !p.Built() || safefile.CheckDir(p.StateDir()) != nil {
		return nil
	}
	var lines []byte
	for _, path := range paths {
		lines = fmt.Appendf(lines, "%d %q\n", time.Now().UnixMicro(), path)
	}
	file := filepath.Join(p.StateDir(), marksName)
	if info, err := os.Lstat(file); err == nil && info.Size() > maxMarks {
		p.ForgetSweep()
		os.Remove(file)
	}
	return safefile.Append(file, lines)
}

// NewSweep describes a sweep of the whole tree that starts now.
func (p Project) NewSweep() record.Sweep {
	sweep := record.Sweep{Started: time.Now().UnixMicro()}
	if p.Git != nil {
		_, sweep.Git = p.Head()
		if info, err := os.Stat(filepath.Join(p.Git.Dir, "index")); err == nil {
			sweep.Git += fmt.Sprintf(" %d %d", info.Size(), info.ModTime().UnixNano())
		}
	}
	return sweep
}

// FinishSweep records that the index holds everything that a sweep found.
func (p Project) FinishSweep(sweep record.Sweep) error {
	data, err := json.Marshal(sweep)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(p.StateDir(), sweptName), data)
}

// ForgetSweep makes the next read check the whole tree.
func (p Project) ForgetSweep() {
	if safefile.CheckDir(p.StateDir()) == nil {
		os.Remove(filepath.Join(p.StateDir(), sweptName))
	}
}

// SinceSweep returns the paths marked since the last sweep began. It returns
// false if there was none, or git has moved since, so that any file may differ.
func (p Project) SinceSweep() (marked []string, ok bool) {
	var last record.Sweep
	data, _ := safefile.Read(filepath.Join(p.StateDir(), sweptName))
	if json.Unmarshal(data, &last) != nil || last.Git != p.NewSweep().Git {
		return nil, false
	}
	marks, err := safefile.Read(filepath.Join(p.StateDir(), marksName))
	for line := range strings.Lines(string(marks)) {
		when, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		at, _ := strconv.ParseInt(when, 10, 64)
		if path, err := strconv.Unquote(quoted); err == nil && at >= last.Started {
			marked = append(marked, path)
		}
	}
	return marked, err == nil || errors.Is(err, fs.ErrNotExist)
}
