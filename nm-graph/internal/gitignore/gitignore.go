// Package gitignore matches paths against rules written as in a .gitignore file.
package gitignore

import (
	"slices"
	"strings"
)

// Rules are patterns in rising order of precedence. The zero value ignores nothing.
type Rules []rule

type rule struct {
	// dir is the folder that the rule applies to: empty, or ending in a slash.
	dir      string
	segments []string
	anchored bool
	negated  bool
	dirOnly  bool
}

// With returns r followed by the rules of an ignore file in the folder dir,
// which is empty for the top.
func (r Rules) With(dir, text string) Rules {
	if dir != "" {
		dir += "/"
	}
	r = slices.Clip(r)
	for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\n' || c == '\r' }) {
		line = trimTrailingSpaces(line)
		if line == "" || line[0] == '#' {
			continue
		}
		one := rule{dir: dir}
		line, one.negated = strings.CutPrefix(line, "!")
		line, one.dirOnly = strings.CutSuffix(line, "/")
		one.anchored = strings.Contains(line, "/")
		one.segments = splitPattern(strings.TrimPrefix(line, "/"))
		r = append(r, one)
	}
	return r
}

// Match reports whether the last rule that matches the path itself ignores it.
// It suits a walk, which never enters an ignored folder.
func (r Rules) Match(name string, isDir bool) bool {
	base := name[strings.LastIndexByte(name, '/')+1:]
	for i := len(r) - 1; i >= 0; i-- {
		one := &r[i]
		relative, inside := strings.CutPrefix(name, one.dir)
		if !inside || one.dirOnly && !isDir {
			continue
		}
		if one.anchored && matchPath(one.segments, relative) || !one.anchored && matchName(one.segments[0], base) {
			return !one.negated
		}
	}
	return false
}

// Ignores reports whether the path, or any folder above it, is ignored.
func (r Rules) Ignores(name string, isDir bool) bool {
	if len(r) == 0 {
		return false
	}
	for i := range len(name) {
		if name[i] == '/' && r.Match(name[:i], true) {
			return true
		}
	}
	return r.Match(name, isDir)
}

// Sparing returns the rules less those that leave nothing of the folder dir.
func (r Rules) Sparing(dir string) (kept Rules) {
	// No file has this name, so only a pattern for every name matches it.
	anything := dir + "/\x00\x00"
	folderIgnored, mayReturn := r.Ignores(dir, true), false
	for _, one := range slices.Backward(r) {
		if alone := (Rules{one}); folderIgnored && alone.Ignores(dir, true) || !mayReturn && alone.Match(anything, false) {
			continue
		}
		mayReturn = mayReturn || one.negated && one.reachesInto(dir)
		kept = append(kept, one)
	}
	slices.Reverse(kept)
	return kept
}

// reachesInto reports whether a rule of the top folder could match something inside dir.
func (one rule) reachesInto(dir string) bool {
	segments := one.segments
	for name := range strings.SplitSeq(dir, "/") {
		if !one.anchored || segments[0] == anyFolders {
			return true
		}
		if len(segments) == 1 || !matchName(segments[0], name) {
			return false
		}
		segments = segments[1:]
	}
	return true
}

// matchPath backtracks only to the latest "**", so no pattern takes exponential time.
func matchPath(segments []string, name string) bool {
	var retrySegments []string
	var retryName string
	for name != "" {
		first, rest, _ := strings.Cut(name, "/")
		switch {
		case len(segments) > 0 && segments[0] == anyFolders:
			if len(segments) == 1 {
				return true
			}
			segments = segments[1:]
			retrySegments, retryName = segments, name
		case len(segments) > 0 && matchName(segments[0], first):
			segments, name = segments[1:], rest
		case retrySegments != nil:
			_, retryName, _ = strings.Cut(retryName, "/")
			segments, name = retrySegments, retryName
		default:
			return false
		}
	}
	return len(segments) == 0
}

func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}
