package anchor

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// maxCandidates is how many of the files that mention a name are parsed for its definition.
const maxCandidates = 300

// definitions returns an anchor for each symbol of that name in the files.
func (c *checkout) definitions(name string, files []string) (found []record.Anchor) {
	for _, path := range files {
		file := c.working(path).file
		if file == nil {
			continue
		}
		for _, s := range file.Find(name) {
			if a := (record.Anchor{Path: path, Symbol: s.Qualified}); !slices.Contains(found, a) && (s.Kind != record.KindSection || len(files) == 1) {
				found = append(found, a)
			}
		}
	}
	return found
}

// mentioning lists the project's files that hold the last part of a name. It needs no index.
func (c *checkout) mentioning(name string) (files []string) {
	name = strings.TrimSuffix(name, "()")
	word := name[strings.LastIndexAny(name, ".:#")+1:]
	listing := c.ask("grep", "-z", "-l", "-I", "-w", "-F", "--untracked", "--no-color", "--no-textconv", "-e", word, "--", c.fromTop("."))
	for path := range strings.SplitSeq(listing, "\x00") {
		if path != "" && len(files) < maxCandidates {
			files = append(files, c.local(path))
		}
	}
	return files
}

// resolve gives each symbol its file and its qualified name. One that was named without a file
// is looked for in the decision's files first, and then stands in for the file that it is in.
func (c *checkout) resolve(anchors []record.Anchor) (resolved []record.Anchor, err error) {
	var files []string
	for _, a := range anchors {
		if a.Symbol == "" {
			files = append(files, a.Path)
		}
	}
	whole := slices.Clone(files)
	for _, a := range anchors {
		if a.Symbol == "" {
			continue
		}
		found, err := c.only(a, files)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(resolved, found) {
			resolved = append(resolved, found)
		}
		whole = slices.DeleteFunc(whole, func(path string) bool { return path == found.Path })
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(whole))) {
		resolved = append(resolved, record.Anchor{Path: path})
	}
	return resolved, nil
}

func (c *checkout) only(a record.Anchor, files []string) (record.Anchor, error) {
	if a.Path != "" {
		files = []string{a.Path}
	}
	found := c.definitions(a.Symbol, files)
	if len(found) == 0 && a.Path == "" {
		found = c.definitions(a.Symbol, c.mentioning(a.Symbol))
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		var names []string
		for _, candidate := range found[:min(len(found), 8)] {
			names = append(names, candidate.String())
		}
		return a, fmt.Errorf("%q may be any of %s; name one", a.Symbol, strings.Join(names, ", "))
	case a.Path != "":
		return a, fmt.Errorf(`%s defines no %q; "neuralmind skeleton" lists its symbols`, a.Path, a.Symbol)
	}
	return a, fmt.Errorf("no definition of %q was found; name it as FILE#SYMBOL", a.Symbol)
}
