package habit

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/schema/record"
)

var routeMethods = strings.Fields("get post put patch delete all any handle handlefunc")

// routes finds statements such as router.get("/path", middleware, handler).
func (r reader) routes() (routes []*Function) {
	used := map[string][]Habit{}
	for line := 1; line <= r.Text.Count(); line++ {
		callee, after := dotted(r.Text.Line(line))
		router, method, _ := strings.Cut(callee, ".")
		method = strings.ToLower(method)
		if !strings.HasPrefix(after, "(") || method != "use" && !slices.Contains(routeMethods, method) {
			continue
		}
		call := r.Text.All[r.Text.Start(line):]
		arguments, rest := bracketed(call[strings.IndexByte(call, '('):])
		switch {
		case method == "use":
			used[router] = append(used[router], middleware(append(arguments, ""), line)...)
		case len(arguments) > 1 && isURLPath(arguments[0]):
			lines := record.Span{line, line + strings.Count(call[:len(call)-len(rest)], "\n")}
			route := r.route(router, method, arguments, lines)
			for _, mark := range used[router] {
				route.Mentions[mark.Name] = true
			}
			routes = append(routes, route)
		}
	}
	return routes
}

func isURLPath(argument string) bool {
	return strings.IndexAny(argument, "\"'`") == 0 && (strings.HasPrefix(argument[1:], "/") || strings.Contains(argument, " /"))
}

func (r reader) route(router, method string, arguments []string, lines record.Span) *Function {
	f := r.begin(lines)
	f.Name = strings.ToUpper(method) + " " + strings.Trim(arguments[0], "\"'`")
	f.ID, f.Label, f.Container, f.Route = nodeid.File(r.path), f.Name, router, true
	for _, mark := range middleware(arguments[1:], lines.First()) {
		f.add(mark)
	}
	r.addSites(f, lines.First()+1)
	return f
}

// middleware names what comes before the handler, which is last, and what is wrapped around it.
func middleware(arguments []string, line int) (marks []Habit) {
	for i, argument := range arguments {
		name, rest := dotted(argument)
		switch isHandler := i == len(arguments)-1; {
		case strings.HasPrefix(argument, "["):
			items, _ := bracketed(argument)
			marks = append(marks, middleware(append(items, ""), line)...)
		case name == "", name == "func", name == "function", name == "async":
		case !isHandler:
			marks = appendMark(marks, name, "%s", line)
		case strings.HasPrefix(rest, "("):
			inner, _ := bracketed(rest)
			marks = append(appendMark(marks, name, "%s", line), middleware(inner, line)...)
		}
	}
	return marks
}
