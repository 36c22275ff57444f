package drift

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"

	"neuralmind/nm-graph/internal/diff"
	"neuralmind/nm-graph/internal/habit"
	"neuralmind/schema/settings"
)

// maxFiles bounds the other files that are parsed for one question.
const maxFiles = 60

type function = habit.Function

// codebase parses files as they are asked for.
type codebase struct {
	versions *diff.Versions
	settings settings.Project
	folders  map[string][]string
	texts    map[string][]byte
	parsed   map[string][]*function
	// users holds, by name, the functions that may lead to it.
	users map[string][]*function
	// err is the first failure to read a file.
	err error
}

func newCodebase(versions *diff.Versions, chosen settings.Project) *codebase {
	c := &codebase{
		versions: versions, settings: chosen,
		folders: map[string][]string{}, texts: map[string][]byte{}, parsed: map[string][]*function{}, users: map[string][]*function{},
	}
	for _, file := range versions.Paths {
		c.folders[path.Dir(file)] = append(c.folders[path.Dir(file)], file)
	}
	return c
}

func (c *codebase) wanted(file string) bool {
	return !c.settings.Exclude.Match(file) && (len(c.settings.Include) == 0 || c.settings.Include.Match(file))
}

func (c *codebase) before(file string) []*function {
	data, err := c.versions.Before(file)
	c.err = cmp.Or(c.err, err)
	return habit.Read(file, data)
}

func (c *codebase) text(file string) []byte {
	data, known := c.texts[file]
	if !known && c.wanted(file) {
		var err error
		data, err = c.versions.After(file)
		c.texts[file], c.err = data, cmp.Or(c.err, err)
	}
	return data
}

func (c *codebase) after(file string) []*function {
	functions, known := c.parsed[file]
	if !known {
		functions = habit.Read(file, c.text(file))
		c.parsed[file] = functions
	}
	return functions
}

// beside returns the functions of a file, and of the others in its folder and language that hold a word.
func (c *codebase) beside(file, word string) []*function {
	functions, files := slices.Clone(c.after(file)), 0
	for _, other := range c.folders[path.Dir(file)] {
		if files < maxFiles && other != file && path.Ext(other) == path.Ext(file) && bytes.Contains(c.text(other), []byte(word)) {
			functions, files = append(functions, c.after(other)...), files+1
		}
	}
	return functions
}

// around returns the functions of the files that hold a name, and of those that hold the names of its callers.
func (c *codebase) around(ctx context.Context, name, near string) []*function {
	if functions, known := c.users[name]; known {
		return functions
	}
	var functions []*function
	seen := map[string]bool{}
	add := func(words []string) {
		files := c.versions.Mentioning(ctx, words, near)
		for _, file := range files[:min(len(files), maxFiles)] {
			if !seen[file] {
				functions, seen[file] = append(functions, c.after(file)...), true
			}
		}
	}
	add([]string{name})
	var callers []string
	for _, f := range functions {
		if f.Mentions[name] && !f.Route && !isEveryday(f.Name) && len(callers) < maxFiles {
			callers = append(callers, f.Name)
		}
	}
	if len(callers) > 0 {
		add(callers)
	}
	c.users[name] = functions
	return functions
}

func keep[T any](all []T, wanted func(T) bool) (kept []T) {
	for _, one := range all {
		if wanted(one) {
			kept = append(kept, one)
		}
	}
	return kept
}
