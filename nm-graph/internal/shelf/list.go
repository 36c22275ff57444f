// Package shelf keeps the list of what the user ingested, and finds the documents in it.
//
// The list is {"version": 1, "sources": [...]}, sorted by path, with the keys of
// the source record. It lies beside the memory, where no clone can put a file,
// and is the only thing that makes nm-graph read outside a project.
package shelf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const version = 1

type list struct {
	Version int             `json:"version"`
	Sources []record.Source `json:"sources"`
}

// Load returns the project's sources.
func Load(p project.Project) ([]record.Source, error) {
	data, err := safefile.Read(p.DocumentList())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var l list
	if err == nil {
		err = json.Unmarshal([]byte(settings.Text(data)), &l)
	}
	switch {
	case err != nil && l.Version <= version:
		return nil, fmt.Errorf("cannot read the list of documents: %w; mend %s, or delete it and ingest them again", err, p.DocumentList())
	case l.Version != version:
		return nil, fmt.Errorf("%s is in format %d, and this program reads %d; upgrade NeuralMind", p.DocumentList(), l.Version, version)
	}
	return l.Sources, nil
}

// Change replaces the sources under a lock, and returns the new ones.
func Change(ctx context.Context, p project.Project, edit func([]record.Source) []record.Source) ([]record.Source, error) {
	if err := p.Prepare(); err != nil {
		return nil, err
	}
	unlock, err := safefile.Lock(ctx, filepath.Join(p.SharedDir(), "documents.lock"))
	if err != nil {
		return nil, err
	}
	defer unlock()
	sources, err := Load(p)
	if err != nil {
		return nil, err
	}
	sources = edit(sources)
	slices.SortStableFunc(sources, func(a, b record.Source) int { return strings.Compare(a.Path, b.Path) })
	data, err := json.MarshalIndent(list{version, sources}, "", "  ")
	if err != nil {
		return nil, err
	}
	p.ForgetSweep()
	return sources, safefile.Write(p.DocumentList(), append(data, '\n'))
}

// PathOf spells a location as records do. As much of it as exists has its links resolved.
func PathOf(p project.Project, location string) (string, error) {
	absolute, err := filepath.Abs(location)
	if err != nil {
		return "", err
	}
	absolute = resolved(absolute)
	inside, err := filepath.Rel(p.Root, absolute)
	switch {
	case err != nil || !filepath.IsLocal(inside):
		return record.OutsidePrefix + absolute[1:], nil
	case strings.HasPrefix(inside+"/", record.OutsidePrefix):
		return "", fmt.Errorf("%s would be taken for a path outside the project; rename the folder @", inside)
	}
	return inside, nil
}

func resolved(location string) string {
	if real, err := filepath.EvalSymlinks(location); err == nil {
		return real
	}
	return filepath.Join(resolved(filepath.Dir(location)), filepath.Base(location))
}

// Holds reports whether path is the same as outer, or under it.
func Holds(outer, path string) bool {
	if outer == "." {
		return !strings.HasPrefix(path, record.OutsidePrefix)
	}
	return path == outer || strings.HasPrefix(path, outer+"/")
}
