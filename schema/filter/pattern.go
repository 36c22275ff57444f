package filter

import (
	"path"
	"strings"
)

// anyFolders, as one part of a pattern, stands for any number of folders.
const anyFolders = "**"

// pattern is a path or a glob, split at its slashes. It matches a file, or any folder above it.
type pattern []string

// parse gives a pattern for each choice in braces. As in .gitignore, one without a slash matches at any depth.
func parse(text string) (patterns []pattern, err error) {
	if before, rest, opens := strings.Cut(text, "{"); opens {
		choices, after, closes := strings.Cut(rest, "}")
		if !closes {
			return nil, path.ErrBadPattern
		}
		if strings.Contains(choices, ",") {
			return parseEach(before, strings.Split(choices, ","), after)
		}
	}
	clean := path.Clean(text)
	if clean == "." {
		return []pattern{{}}, nil
	}
	if !strings.Contains(strings.TrimSuffix(text, "/"), "/") {
		clean = anyFolders + "/" + clean
	}
	_, err = path.Match(clean, "")
	return []pattern{strings.Split(clean, "/")}, err
}

// maxChoices bounds what braces expand to.
const maxChoices = 256

func parseEach(before string, choices []string, after string) (patterns []pattern, err error) {
	for _, choice := range choices {
		more, err := parse(before + choice + after)
		if patterns = append(patterns, more...); err != nil || len(patterns) > maxChoices {
			return nil, path.ErrBadPattern
		}
	}
	return patterns, nil
}

func (p pattern) matches(file string) bool {
	// After a mismatch, the last "**" takes one more folder and the rest is tried again.
	var retry pattern
	var retryFile string
	for len(p) > 0 {
		name, below, _ := strings.Cut(file, "/")
		switch {
		case p[0] == anyFolders:
			p = p[1:]
			retry, retryFile = p, file
		case file != "" && matchesName(p[0], name):
			p, file = p[1:], below
		case retryFile == "":
			return false
		default:
			_, retryFile, _ = strings.Cut(retryFile, "/")
			p, file = retry, retryFile
		}
	}
	return true
}

// matchesName also takes the glob literally, for folders such as "[id]".
func matchesName(glob, name string) bool {
	matched, _ := path.Match(glob, name) // parse has checked it
	return matched || glob == name
}
