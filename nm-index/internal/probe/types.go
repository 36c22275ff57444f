package probe

import (
	"slices"
	"strings"

	"neuralmind/nm-index/internal/get"
	"neuralmind/nm-index/internal/walk"
	"neuralmind/schema/record"
)

// maxDepth is deeper than any hierarchy of types.
const maxDepth = 32

func isGo(n record.Node) bool { return strings.HasSuffix(n.Path, ".go") }

func below(relations ...record.Relation) walk.Route {
	route := along("in", relations...)
	route.Depth = maxDepth
	return route
}

// descendants walks to the types below the question's, or to the methods that override it.
func (q *inquiry) descendants() (walked, error) {
	q.typesOnly = true
	w, err := q.subject(below(record.Inherits, record.Implements))
	if err == nil && !w.node().Kind.IsType() && w.node().Kind != record.KindMethod {
		err = refuse("no_probe", []string{"where is " + exactName(w.node()) + " defined"}, "%s is a %s, which nothing can implement or extend", name(w.node()), w.node().Kind)
	}
	return w, err
}

func (q *inquiry) implementers() (record.Answer, error) {
	w, err := q.descendants()
	if err != nil {
		return record.Answer{}, err
	}
	return q.listDescendants(w, func(n record.Neighbor) bool {
		return n.Kind != record.KindInterface && (!isGo(n.Node) || n.Relation == record.Implements)
	})
}

func (q *inquiry) subtypes() (record.Answer, error) {
	w, err := q.descendants()
	if err != nil {
		return record.Answer{}, err
	}
	return q.listDescendants(w, func(record.Neighbor) bool { return true })
}

func (q *inquiry) subclasses() (record.Answer, error) {
	q.typesOnly = true
	w, err := q.subject(below(record.Inherits))
	if err != nil {
		return record.Answer{}, err
	}
	if n := w.node(); !n.Kind.IsType() || n.Kind == record.KindInterface && len(w.proven) == 0 {
		return record.Answer{}, refuse("no_probe", []string{"what implements " + exactName(n)}, "%s is not extended, though it may be implemented", name(n))
	}
	return q.list(q.toDepth(w.proven))
}

// implementation is the implementers of an interface, and the definition of anything else.
func (q *inquiry) implementation() (record.Answer, error) {
	w, err := q.subject(along("in", record.Implements))
	if err != nil {
		return record.Answer{}, err
	}
	q.notes, q.within = nil, ""
	if w.node().Kind == record.KindInterface {
		return q.implementers()
	}
	answer, err := q.definition()
	for _, override := range w.proven {
		answer.Rows = append(answer.Rows, row(override.Node))
	}
	return answer, err
}

func (q *inquiry) listDescendants(w walked, wanted func(record.Neighbor) bool) (record.Answer, error) {
	if n := w.node(); isGo(n) && n.Kind.IsType() {
		if err := q.checkGoInterface(n); err != nil {
			return record.Answer{}, err
		}
		// A method set is whole, so there is no implementing at a distance.
		w.proven = keep(w.proven, func(n record.Neighbor) bool { return n.Hop == 1 })
		q.note("a type that gets a method by embedding a library's type cannot be seen")
	}
	return q.list(q.toDepth(keep(w.proven, wanted)))
}

// checkGoInterface refuses where the graph does not know every method that is required.
func (q *inquiry) checkGoInterface(n record.Node) error {
	if n.Kind != record.KindInterface {
		return refuse("no_probe", []string{"what embeds " + exactName(n)}, "%s is a %s, and only an interface is implemented", name(n), n.Kind)
	}
	if methods, _ := interfaceParts(get.Text(q.snapshot, n)); methods == 0 {
		return refuse("no_probe", nil, "%s declares no method of its own, so the graph does not say what satisfies it", name(n))
	}
	return q.checkEmbedded(n, 0)
}

func (q *inquiry) checkEmbedded(n record.Node, depth int) error {
	const deepest = 8
	w := q.walk(exactName(n), along("out", record.Inherits))
	if _, embedded := interfaceParts(get.Text(q.snapshot, n)); len(embedded) > len(w.proven) || depth == deepest {
		return refuse("no_probe", nil, "%s embeds %s; the methods of a library's interface are not indexed, so what satisfies it cannot be said exactly", name(n), strings.Join(embedded, ", "))
	}
	for _, base := range w.proven {
		if err := q.checkEmbedded(base.Node, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// interfaceParts reads the source of a Go interface.
func interfaceParts(source string) (methods int, embedded []string) {
	var code strings.Builder
	for line := range strings.Lines(source) {
		line, _, _ = strings.Cut(line, "//")
		code.WriteString(strings.TrimSpace(line) + ";")
	}
	_, body, _ := strings.Cut(code.String(), "{")
	open := 0
	for part := range strings.SplitSeq(body, ";") {
		switch part = strings.Trim(part, " }"); {
		case open > 0 || part == "":
		case strings.Contains(part, "("):
			methods++
		default:
			embedded = append(embedded, part)
		}
		open += strings.Count(part, "(") - strings.Count(part, ")")
	}
	return methods, embedded
}

// toDepth keeps the direct descendants unless all were asked for, and names the rest.
func (q *inquiry) toDepth(all []record.Neighbor) []record.Neighbor {
	first := slices.IndexFunc(all, func(n record.Neighbor) bool { return n.Hop > 1 })
	if first < 0 || q.arguments["depth"] == "transitively" {
		return all
	}
	q.note(`these are the direct ones; "directly or indirectly" adds %d: %s`, len(all)-first, describe(nodesOf(all[first:])))
	return all[:first]
}

func (q *inquiry) bases() (record.Answer, error) {
	return q.above(record.Inherits)
}

func (q *inquiry) interfaces() (record.Answer, error) {
	return q.above(record.Implements)
}

func (q *inquiry) above(relation record.Relation) (record.Answer, error) {
	q.typesOnly = true
	w, err := q.subject(along("out", relation))
	if err != nil {
		return record.Answer{}, err
	}
	if len(w.proven) == 0 {
		return record.Answer{}, refuse("not_found", nil, "%s has none in the project, and a library's types are not indexed", name(w.node()))
	}
	q.note("only the direct ones in the project are listed, and not a library's")
	return q.list(w.proven)
}
