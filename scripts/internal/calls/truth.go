// Package calls scores call edges against what a type checker found.
package calls

import (
	"slices"

	"neuralmind/schema/record"
)

// Truth is what a type checker knows of the calls in a repository.
type Truth struct {
	// Functions has an entry for each file that was checked, with the lines of its functions.
	Functions map[string][]record.Span
	Calls     []Call
}

// Call is a call of something that the repository declares.
type Call struct {
	Path string
	Line int
	// Targets has several entries for overloads, and for a receiver of a union type.
	Targets []Definition
	// Indirect marks a call of a local function or through a function value, which is not scored.
	Indirect bool
}

// Definition is where a name is declared.
type Definition struct {
	Path string
	Line int
	Name string
}

// With adds those of some more calls that lie within the checked files.
func (t Truth) With(more []Call) Truth {
	t.Calls = slices.Clone(t.Calls)
	for _, call := range more {
		if len(call.Targets) > 0 && t.checked(call.Path) && t.checked(call.Targets[0].Path) {
			t.Calls = append(t.Calls, call)
		}
	}
	return t
}

// caller returns the first line of the outermost function around a line, or 0 for the file itself.
func (t Truth) caller(path string, line int) int {
	first := 0
	for _, function := range t.Functions[path] {
		if function.Contains(record.Span{line, line}) && (first == 0 || function.First() < first) {
			first = function.First()
		}
	}
	return first
}

func (t Truth) checked(path string) bool {
	_, ok := t.Functions[path]
	return ok
}
