package audit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// Snapshot is a log at one moment, or an exported copy of one.
type Snapshot struct {
	// Files are the oldest first.
	Files []string
	// newest is the last file's content. Archives never change, and are read when needed.
	newest []byte
	// head is nil for a copy.
	head     *link
	headLost bool
}

// Line is one line of a log.
type Line struct {
	File   string
	Number int
	Raw    []byte
	// Entry is empty if the line is not one.
	Entry      record.AuditEntry
	unfinished bool
}

// Snapshot reads the log between two appends. The log need not exist.
func (l Log) Snapshot(ctx context.Context) (*Snapshot, error) {
	if err := safefile.CheckDir(string(l)); errors.Is(err, fs.ErrNotExist) {
		return new(Snapshot), nil
	} else if err != nil {
		return nil, err
	}
	if unlock, err := safefile.Lock(ctx, l.path(lockName)); err == nil { // a log on a read-only disk needs none
		defer unlock()
	}
	names, err := os.ReadDir(string(l))
	if err != nil {
		return nil, err
	}
	head, hasHead := l.head()
	s := &Snapshot{head: &head, headLost: !hasHead}
	for _, name := range names {
		if archived, _ := filepath.Match("log-*.jsonl", name.Name()); archived {
			s.Files = append(s.Files, l.path(name.Name()))
		}
	}
	s.Files = append(s.Files, l.path(currentName))
	if s.newest, err = safefile.Read(l.path(currentName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return s, nil
}

// ReadCopy reads an exported file.
func ReadCopy(path string) (*Snapshot, error) {
	data, err := os.ReadFile(path)
	return &Snapshot{Files: []string{path}, newest: data}, err
}

// Lines returns the lines of one of the files, apart from blank ones.
func (s *Snapshot) Lines(file string) (lines []Line, err error) {
	data, isNewest := s.newest, file == s.Files[len(s.Files)-1]
	if !isNewest {
		if data, err = safefile.Read(file); err != nil {
			return nil, err
		}
	}
	number := 0
	for text := range strings.Lines(settings.Text(data)) {
		number++
		line := Line{File: file, Number: number, Raw: bytes.TrimSpace([]byte(text))}
		if json.Unmarshal(line.Raw, &line.Entry) != nil {
			line.Entry = record.AuditEntry{}
			line.unfinished = isNewest && s.head != nil && !strings.HasSuffix(text, "\n") && isUnfinished(line.Raw)
		}
		if len(line.Raw) > 0 {
			lines = append(lines, line)
		}
	}
	return lines, nil
}
