package probe

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/walk"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// maxNamed bounds the symbols that a refusal or a note lists.
const maxNamed = 8

// walked is a symbol with what a walk reached from it.
type walked struct {
	record.Resolved
	proven, possible []record.Neighbor
}

func (w walked) node() record.Node { return w.Nodes[0] }

func along(direction string, relations ...record.Relation) walk.Route {
	route := walk.Route{Direction: direction, Depth: 1}
	for _, relation := range relations {
		route.Relations = append(route.Relations, string(relation))
	}
	return route
}

// nowhere is a walk for the sake of its start.
var nowhere = walk.Route{}

// walk also produces what it found, so that a reader can check that those files are current.
func (q *inquiry) walk(symbol string, route walk.Route) (w walked) {
	resolved, neighbors := route.From(q.snapshot, symbol)
	q.out.Emit(resolved)
	for _, n := range neighbors {
		if q.out.Emit(n); n.Possible {
			w.possible = append(w.possible, n)
		} else {
			w.proven = append(w.proven, n)
		}
	}
	w.Resolved = resolved
	return w
}

// candidates walks from the question's symbol, and keeps the nodes that are of its kind and in its file.
func (q *inquiry) candidates(route walk.Route) (walked, error) {
	symbol, kind := q.arguments["symbol"], q.arguments["kind"]
	if symbol == "" {
		return walked{}, refuse("missing_argument", nil, "the probe needs a symbol")
	}
	w := q.walk(symbol, route)
	if w.Resolution == record.ResolvedNone {
		if len(w.Nodes) == 0 {
			return w, refuse("not_found", nil, "nothing is named %q", symbol)
		}
		return w, refuse("not_found", q.again(w.Nodes), "nothing is named %q; near misses: %s", symbol, describe(w.Nodes))
	}
	all := w.Nodes
	if w.Nodes = keep(all, func(n record.Node) bool { return isKind(n, kind) }); len(w.Nodes) == 0 {
		return w, refuse("not_found", q.again(all), "no %s is named %q; there is %s", kind, symbol, describe(all))
	}
	home := cmp.Or(q.arguments["file"], q.arguments["in"])
	if home == "" {
		return w, nil
	}
	switch there := keep(w.Nodes, func(n record.Node) bool { return isAt(n, home) }); {
	case len(there) > 0:
		q.note("%q is taken to say which %s is meant", home, symbol)
		w.Nodes = there
	case q.arguments["in"] != "" && q.within == "":
		q.within = home
	default:
		return w, refuse("not_found", q.again(w.Nodes), "%s is not defined in %s; there is %s", symbol, home, describe(w.Nodes))
	}
	return w, nil
}

// subject is like candidates, but the symbol must be one thing.
func (q *inquiry) subject(route walk.Route) (walked, error) {
	w, err := q.candidates(route)
	if types := keep(w.Nodes, func(n record.Node) bool { return n.Kind.IsType() }); q.typesOnly && len(types) > 0 {
		w.Nodes = types
	}
	if err == nil && w.Resolution == record.ResolvedAmbiguous && len(w.Nodes) == 1 {
		w = q.walk(exactName(w.node()), route)
	}
	if err == nil && w.Resolution != record.ResolvedExact {
		err = refuse("ambiguous", q.again(w.Nodes), "%q names %d things: %s", q.arguments["symbol"], len(w.Nodes), describe(w.Nodes))
	}
	return w, err
}

// meant answers with the one symbol that the call is about.
func (q *inquiry) meant() (record.Answer, error) {
	w, err := q.subject(nowhere)
	if err != nil {
		return record.Answer{}, err
	}
	if q.within != "" {
		q.call.Arguments["within"] = q.within
	}
	q.out.Emit(q.call)
	return record.Answer{Probe: "definition", Columns: symbolColumns, Rows: [][]any{row(w.node())}}, nil
}

// meantAtHome is like meant, for a call in which a place can only say where the symbol is.
func (q *inquiry) meantAtHome() (record.Answer, error) {
	q.arguments["file"], q.arguments["in"] = cmp.Or(q.arguments["in"], q.arguments["file"]), ""
	return q.meant()
}

func exactName(n record.Node) string {
	if n.Kind == record.KindFile {
		return n.Path
	}
	return n.Path + ":" + name(n)
}

func name(n record.Node) string { return strings.TrimSuffix(n.Label, "()") }

// again asks the question of each of some nodes.
func (q *inquiry) again(nodes []record.Node) (questions []string) {
	for _, n := range nodes[:min(len(nodes), maxNamed)] {
		questions = append(questions, fmt.Sprintf(q.wording, exactName(n)))
	}
	return questions
}

func describe(nodes []record.Node) string {
	var parts []string
	for _, n := range nodes[:min(len(nodes), maxNamed)] {
		parts = append(parts, fmt.Sprintf("%s %s (%s:%d)", n.Kind, name(n), n.Path, n.Lines.First()))
	}
	if more := len(nodes) - maxNamed; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, ", ")
}

// isKind takes a kind as people use it: a method is a function too, and a struct a type.
func isKind(n record.Node, kind string) bool {
	switch kind {
	case "", "symbol":
		return true
	case "function":
		return n.Kind.IsCallable()
	case "type":
		return n.Kind.IsType()
	case "module":
		return n.Kind == record.KindModule || n.Kind == record.KindFile
	}
	return string(n.Kind) == kind
}

// isAt reports whether a node is in a file, a folder, a module or a type.
func isAt(n record.Node, home string) bool {
	module := strings.TrimSuffix(n.Path, path.Ext(n.Path))
	return project.InPlace(n.Path, home) || strings.HasPrefix(n.Label, home+".") ||
		strings.HasSuffix("/"+module, "/"+strings.ReplaceAll(home, ".", "/"))
}

func keep[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}
