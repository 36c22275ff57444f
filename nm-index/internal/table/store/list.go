package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const listVersion = 1

// Source is a file that the user added.
type Source struct {
	Name string `json:"name"`
	// Path is from the project's root, which it may then never leave, or absolute.
	Path    string         `json:"path"`
	Dialect record.Dialect `json:"dialect,omitzero"`
}

type listFile struct {
	Version int      `json:"version"`
	Sources []Source `json:"sources"`
}

// List returns the project's sources by name.
func List(p project.Project) ([]Source, error) {
	data, err := safefile.Read(p.SourceList())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var list listFile
	if err := json.Unmarshal([]byte(settings.Text(data)), &list); err != nil && list.Version <= listVersion {
		return nil, fmt.Errorf("%s is damaged (%w); mend it, or delete it and add the sources again", p.SourceList(), err)
	}
	if list.Version != listVersion {
		return nil, fmt.Errorf("%s is version %d, and this release reads %d; upgrade NeuralMind", p.SourceList(), list.Version, listVersion)
	}
	return list.Sources, nil
}

// Find returns the source with the given name.
func Find(p project.Project, name string) (Source, error) {
	sources, err := List(p)
	if err != nil {
		return Source{}, err
	}
	if i := slices.IndexFunc(sources, func(s Source) bool { return s.Name == name }); i >= 0 {
		return sources[i], nil
	}
	return Source{}, cli.Exitf(cli.ExitFailure, `there is no source %q; "neuralmind source list" names them`, name)
}

// Add puts a source on the list, in place of any of its name.
func Add(ctx context.Context, p project.Project, source Source) error {
	return replace(ctx, p, source.Name, source)
}

// Remove takes a source off the list and deletes what was loaded from it.
func Remove(ctx context.Context, p project.Project, name string) error {
	if err := replace(ctx, p, name); err != nil {
		return err
	}
	checkouts, _ := os.ReadDir(p.TablesDir())
	for _, checkout := range checkouts {
		if err := os.RemoveAll(filepath.Join(p.TablesDir(), checkout.Name(), filepath.Base(name))); err != nil {
			return err
		}
	}
	return nil
}

func replace(ctx context.Context, p project.Project, name string, with ...Source) error {
	unlock, err := safefile.Lock(ctx, strings.TrimSuffix(p.SourceList(), ".json")+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	sources, err := List(p)
	if err != nil {
		return err
	}
	sources = append(slices.DeleteFunc(sources, func(s Source) bool { return s.Name == name }), with...)
	slices.SortFunc(sources, func(a, b Source) int { return strings.Compare(a.Name, b.Name) })
	data, err := json.MarshalIndent(listFile{listVersion, sources}, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(p.SourceList(), append(data, '\n'))
}
