// Package habit says what each function of a file does, by name alone: its calls, be they to
// the project or to a library, its decorators and annotations, and a route's middleware.
package habit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// Habit is one thing that a function does.
type Habit struct {
	// Name is the last part of what is called, and Owner the part before it, if that is known.
	Name, Owner string
	Label       string
	Line        int
	// Mark is set for a decorator, an annotation or middleware.
	Mark bool
	// Step is set for a call that is made for its effect or as a condition, and not for a value.
	Step bool
}

// Function is a function, a method or a route.
type Function struct {
	Path, ID, Name, Label string
	// Container is the type, module or router that it belongs to, and Bases what that extends.
	Container string
	Bases     []string
	Lines     record.Span
	Text      string
	// Words are those of the name, in lower case.
	Words []string
	// Parameters leaves out the receiver.
	Parameters []string
	Private    bool
	Route      bool
	// Exempt is set where having no peers' habits means nothing: constructors, accessors and stubs.
	Exempt bool
	// Habits holds the first use of each name.
	Habits []Habit
	// Mentions holds every name that it calls or refers to, and the marks of its container.
	Mentions map[string]bool
}

// Read returns the functions in a version of a file. Tests, generated and vendored
// code have none, and neither has a file that does not parse well enough to trust.
func Read(path string, data []byte) []*Function {
	code := extract.ReadCode(path, data)
	if code == nil || code.Role != "" && code.Role != record.RoleExample {
		return nil
	}
	code.Identify(nodeid.File(path))
	r := reader{Code: code, path: path, usages: map[*outline.Symbol]record.Usage{}}
	for _, usage := range code.Uses {
		if usage.Symbol > 0 {
			r.usages[code.Symbols[usage.Symbol-1]] = usage
		}
		r.sites = slices.AppendSeq(r.sites, access.Sites(usage.Sites))
	}
	slices.SortStableFunc(r.sites, func(a, b access.Site) int { return a.Line - b.Line })
	var functions []*Function
	for _, s := range code.Symbols {
		if s.Kind.IsCallable() && !s.Declaration && !isTest(s) && !slices.ContainsFunc(code.Unread, s.Lines.Overlaps) {
			functions = append(functions, r.function(s))
		}
	}
	return append(functions, r.routes()...)
}

func isTest(s *outline.Symbol) bool { return s != nil && (s.Test || isTest(s.Within)) }

type reader struct {
	*extract.Code
	path   string
	usages map[*outline.Symbol]record.Usage
	// sites are in order of line.
	sites []access.Site
}

func (r reader) function(s *outline.Symbol) *Function {
	f := r.begin(s.Lines)
	f.ID, f.Name, f.Label, f.Words = s.ID, s.Name, s.Label(), Words(s.Name)
	f.Container = strings.TrimSuffix(strings.TrimSuffix(s.Qualified, s.Name), ".")
	f.Parameters, f.Private = parameters(s.Signature, s.Name), r.isPrivate(s)
	marks, rest := readMarks(f.Text, s.Lines.First())
	for _, mark := range marks {
		f.add(mark)
	}
	r.addSites(f, s.Lines.First()+strings.Count(f.Text[:len(f.Text)-len(rest)], "\n"))
	if within := s.Within; within != nil {
		f.Bases = r.usages[within].Bases
		inherited, _ := readMarks(textOf(r.Text, within.Lines), 0)
		for _, mark := range inherited {
			f.Mentions[mark.Name] = true
		}
	}
	f.Exempt = r.usages[s].Property || isConstructor(f) || isStub(f, rest)
	return f
}

func (r reader) begin(lines record.Span) *Function {
	return &Function{Path: r.path, Lines: lines, Text: textOf(r.Text, lines), Mentions: map[string]bool{}}
}

func textOf(text source.Text, lines record.Span) string {
	return text.Lines(lines.First(), min(lines.Last(), text.Count()))
}

// addSites takes the calls from a line on. Those above it are the arguments of marks.
func (r reader) addSites(f *Function, body int) {
	first, _ := slices.BinarySearchFunc(r.sites, f.Lines.First(), func(s access.Site, line int) int { return s.Line - line })
	for _, site := range r.sites[first:] {
		if site.Line > f.Lines.Last() {
			break
		}
		owner, name := lastNames(site.Path)
		if name == "" {
			continue
		}
		f.Mentions[name] = true
		if site.Role == access.Called && site.Line >= body {
			label := strings.TrimPrefix(owner+"."+name+"()", ".")
			f.add(Habit{Name: name, Owner: owner, Label: label, Line: site.Line, Step: isStep(r.Text.Line(site.Line), name)})
		}
	}
}

func (f *Function) add(h Habit) {
	if _, known := f.Habit(h.Name); !known {
		f.Habits, f.Mentions[h.Name] = append(f.Habits, h), true
	}
}

// Habit finds what the function does under a name.
func (f *Function) Habit(name string) (Habit, bool) {
	if i := slices.IndexFunc(f.Habits, func(h Habit) bool { return h.Name == name }); i >= 0 {
		return f.Habits[i], true
	}
	return Habit{}, false
}

// lastNames returns the last name in a path, and the name right before it.
func lastNames(p access.Path) (owner, name string) {
	for p != "" && name == "" {
		var step access.Step
		p, step = p.Split()
		name, _ = step.Name()
	}
	_, step := p.Split()
	owner, _ = step.Name()
	return owner, name
}

// Words splits a name into its words, in lower case.
func Words(name string) []string {
	parts := words.Parts(name)
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	return parts
}

func (r reader) isPrivate(s *outline.Symbol) bool {
	head, _, _ := strings.Cut(s.Signature, "(")
	says := func(word string) bool { return slices.Contains(strings.Fields(head), word) }
	switch r.Language {
	case "go":
		return strings.IndexFunc(s.Name, unicode.IsUpper) != 0
	case "c":
		return says("static")
	}
	return strings.IndexAny(s.Name, "_#") == 0 || slices.ContainsFunc([]string{"private", "fileprivate", "defp", "local"}, says)
}

func isConstructor(f *Function) bool {
	owner := f.Container[strings.LastIndexByte(f.Container, '.')+1:]
	return strings.TrimPrefix(f.Name, "~") == owner || strings.HasPrefix(f.Name, "__") && f.Name != "__call__" && f.Name != "__invoke" ||
		slices.Contains([]string{"constructor", "init", "deinit", "initialize", "new", "main"}, f.Name)
}

// isStub reports whether a body is empty, or only says that it is not written.
func isStub(f *Function, text string) bool {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	last := strings.TrimSpace(lines[len(lines)-1])
	if (last == "}" || last == "end") && len(lines) > 1 {
		last = strings.TrimSpace(lines[len(lines)-2]) + last
	}
	first := cmp.Or(strings.FieldsFunc(last+" _", isNotName)...)
	ends := func(end string) bool { return strings.HasSuffix(last, end) }
	refuses := slices.Contains([]string{"raise", "throw", "panic", "todo", "unimplemented"}, first)
	return len(f.Habits) <= 1 && refuses || len(f.Habits) == 0 && (last == "pass" || slices.ContainsFunc([]string{"...", ": pass", " {}", `"""`}, ends))
}
