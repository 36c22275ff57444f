// Package projects holds the commands about the user's list of projects, and
// the plan by which a command works on several.
package projects

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/registry"
)

const addOne = `add one with "neuralmind project add PATH"`

// Choice is the flags that name several projects.
type Choice struct {
	Projects    []string `long:"projects" value-name:"NAMES" description:"Ask these projects, by name or path, separated by commas"`
	AllProjects bool     `long:"all-projects" description:"Ask every project of \"neuralmind project list\""`
}

// Several reports whether either flag was given.
func (c Choice) Several() bool { return c.AllProjects || len(c.Projects) > 0 }

// resolve returns each chosen project once. One that is neither listed nor a folder has no path.
func (c Choice) resolve() (chosen registry.List, err error) {
	listed, err := registry.Load()
	if err != nil {
		return nil, err
	}
	if c.AllProjects {
		chosen = slices.Clone(listed)
	}
	for word := range strings.SplitSeq(strings.Join(c.Projects, ","), ",") {
		if word = strings.TrimSpace(word); word == "" {
			continue
		}
		entry := lookUp(slices.Concat(listed, chosen), word)
		if !slices.Contains(chosen, entry) {
			chosen = append(chosen, entry)
		}
	}
	switch {
	case len(chosen) > 0:
		return chosen, nil
	case c.AllProjects:
		return nil, cli.Usagef("the list of projects is empty; %s", addOne)
	}
	return nil, cli.Usagef("--projects is empty; give names or paths, separated by commas")
}

// lookUp takes a word for a name before it takes it for a path.
func lookUp(known registry.List, word string) registry.Entry {
	if entry, found := known.Named(word); found {
		return entry
	}
	p, err := project.Find(expandHome(word))
	if err != nil {
		return registry.Entry{Name: word}
	}
	if entry, found := known.At(p.Root); found {
		return entry
	}
	return registry.Entry{Name: known.FreeName(p.Root), Path: p.Root}
}

// expandHome does what a shell does not do after a comma.
func expandHome(path string) string {
	if rest, found := strings.CutPrefix(path, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}

// locate fails, with the remedy, unless the entry's folder is there.
func locate(entry registry.Entry) (project.Project, error) {
	if entry.Path == "" {
		listed, _ := registry.Load() // it has just been read
		var names []string
		for _, other := range listed {
			names = append(names, other.Name)
		}
		return project.Project{}, fmt.Errorf("it is neither a listed project nor a folder; the list has %s", cmp.Or(strings.Join(names, ", "), "none"))
	}
	if _, err := os.Stat(entry.Path); os.IsNotExist(err) {
		return project.Project{}, fmt.Errorf(`%s is gone; run "neuralmind project remove %s"`, entry.Path, entry.Name)
	}
	return project.Find(entry.Path)
}
