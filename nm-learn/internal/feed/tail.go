package feed

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/lesson"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// repeatsWithin is how long an id is remembered, so that what is reported twice shows once.
const repeatsWithin = 10 * time.Minute

// Tail reads a project's feed as it grows. The feed need not exist yet.
type Tail struct {
	project project.Project
	// parts are the files, oldest first. A renamed one stays open, since a slow writer may still add to it.
	parts []*part
	// seen holds when each id was told, and edited when an agent last edited each path.
	seen, edited map[string]time.Time
}

type part struct {
	file *os.File
	info fs.FileInfo
	// unfinished is a line whose end has not come yet.
	unfinished []byte
}

// NewTail returns a tail at the start of the feed.
func NewTail(p project.Project) *Tail {
	return &Tail{project: p, seen: map[string]time.Time{}, edited: map[string]time.Time{}}
}

// Next returns what was added since the last call, with the project's paths. It does not wait.
func (t *Tail) Next() (activities []record.Activity, err error) {
	// The newer name comes first, or a rename in between could hide a file.
	newer, newerErr := t.find(location(t.project))
	older, olderErr := t.find(location(t.project) + olderSuffix)
	for _, named := range []*part{older, newer} {
		if named != nil && !slices.Contains(t.parts, named) {
			t.parts = append(t.parts, named)
		}
	}
	if err := errors.Join(newerErr, olderErr); err != nil {
		return nil, err
	}
	t.parts = slices.DeleteFunc(t.parts, func(p *part) bool {
		lines, readErr := p.read()
		activities, err = append(activities, t.decode(lines)...), errors.Join(err, readErr)
		gone := p != newer && p != older
		if gone {
			p.file.Close()
		}
		return gone
	})
	return activities, err
}

// Close lets go of the files.
func (t *Tail) Close() {
	for _, p := range t.parts {
		p.file.Close()
	}
}

// find returns the part that is at path now, or nil.
func (t *Tail) find(path string) (*part, error) {
	file, err := safefile.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	known := slices.IndexFunc(t.parts, func(p *part) bool { return os.SameFile(p.info, info) })
	if err == nil && known < 0 {
		return &part{file: file, info: info}, nil
	}
	if file.Close(); err != nil {
		return nil, err
	}
	return t.parts[known], nil
}

// read returns the whole lines that are new.
func (p *part) read() ([]byte, error) {
	added, err := io.ReadAll(p.file)
	data := append(p.unfinished, added...)
	end := bytes.LastIndexByte(data, '\n') + 1
	p.unfinished = bytes.Clone(data[end:])
	return data[:end], err
}

func (t *Tail) decode(lines []byte) (activities []record.Activity) {
	var latest time.Time
	for line := range bytes.Lines(lines) {
		var a record.Activity
		if json.Unmarshal(line, &a) != nil {
			continue // a full disk cut it short
		}
		latest, _ = time.Parse(time.RFC3339, a.Time)
		if a, inside := localize(t.project, a); inside && t.isNews(a, latest) {
			activities = append(activities, a)
		}
	}
	old := func(_ string, at time.Time) bool { return latest.Sub(at) > repeatsWithin }
	if !latest.IsZero() {
		maps.DeleteFunc(t.seen, old)
		maps.DeleteFunc(t.edited, old)
	}
	return activities
}

// isNews is false for a repeat, and for the watcher's report of an agent's edit.
func (t *Tail) isNews(a record.Activity, at time.Time) bool {
	if at.Sub(t.seen[a.ID]) < repeatsWithin {
		return false
	}
	t.seen[a.ID] = at
	if a.Kind != record.ActivityEdit || len(a.Paths) == 0 {
		return true
	}
	if a.Source == Watcher {
		return at.Sub(t.edited[a.Paths[0]]) > lesson.Echo
	}
	t.edited[a.Paths[0]] = at
	return true
}

// localize gives an activity the project's paths. It is not inside if all of its files are in other folders of the repository.
func localize(p project.Project, a record.Activity) (local record.Activity, inside bool) {
	local = a
	local.Paths = []string{}
	for _, stored := range a.Paths {
		path := memory.Local(p, stored)
		if _, within := p.Abs(path); within {
			local.Paths = append(local.Paths, path)
		}
	}
	return local, len(local.Paths) > 0 || len(a.Paths) == 0
}
