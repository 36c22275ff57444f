package access

import (
	"strconv"
	"strings"
)

// Step is the end of a path, with its punctuation. A root that is a name has none.
type Step string

// Split separates the last step from the path before it, which is empty for a root.
func (p Path) Split() (Path, Step) {
	depth := 0
	for i := len(p) - 1; i >= 0; i-- {
		switch p[i] {
		case '>':
			depth++
		case '<', '(', '.', '/':
			if p[i] == '<' {
				depth--
			}
			if depth <= 0 {
				return p[:i], Step(p[i:])
			}
		}
	}
	return "", Step(p)
}

// Name returns the name that the step looks up, if any, and whether it is a member's.
func (s Step) Name() (name string, member bool) {
	if s == "" || s[0] == '/' || s[0] == '(' || s[0] == '<' {
		return "", false
	}
	return strings.CutPrefix(string(s), ".")
}

// Count returns the number of arguments, if the step is a call.
func (s Step) Count() (count int, isCall bool) {
	if !strings.HasPrefix(string(s), "(") {
		return 0, false
	}
	if count, err := strconv.Atoi(strings.Trim(string(s), "()")); err == nil {
		return count, true
	}
	return AnyCount, true
}

// Number returns the number after a word, if the step is that word.
func (s Step) Number(word Path) (int, bool) {
	digits, ok := strings.CutPrefix(string(s), string(word))
	if !ok || digits == "" || digits[0] < '0' || digits[0] > '9' {
		return 0, false
	}
	number, err := strconv.Atoi(digits)
	return number, err == nil
}

// Arguments returns the paths in angle brackets, or nil for another kind of step.
func (s Step) Arguments() (arguments []Path) {
	if !strings.HasPrefix(string(s), "<") {
		return nil
	}
	depth, start := 0, 1
	for i := range len(s) {
		switch s[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if depth == 0 || depth == 1 && s[i] == ',' {
			arguments, start = append(arguments, Path(s[start:i])), i+1
		}
	}
	return arguments
}

// argumentsOf returns the arguments of a path that is only the given root and its arguments.
func (p Path) argumentsOf(root Path) []Path {
	if !strings.HasPrefix(string(p), string(root)) {
		return nil
	}
	if before, step := p.Split(); before == root {
		return step.Arguments()
	}
	return nil
}
