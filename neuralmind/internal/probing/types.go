package probing

import (
	"context"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/record"
)

// maxDepth is deeper than any hierarchy of types.
const maxDepth = "32"

func isGo(n record.Node) bool { return strings.HasSuffix(n.Path, ".go") }

// descendants walks to the types below the question's, or to the methods that override it.
func (q *inquiry) descendants(ctx context.Context) (walked, error) {
	q.typesOnly = true
	stage := walkStage("in", record.Inherits, record.Implements).And("--depth", maxDepth, "--hit")
	w, err := q.subject(ctx, stage, pipeline.Index.With("get"))
	if err == nil && !w.node().Kind.IsType() && w.node().Kind != record.KindMethod {
		err = refuse("no_probe", []string{"where is " + exactName(w.node()) + " defined"}, "%s is a %s, which nothing can implement or extend", name(w.node()), w.node().Kind)
	}
	return w, err
}

func (q *inquiry) implementers(ctx context.Context) (record.Answer, error) {
	w, err := q.descendants(ctx)
	if err != nil {
		return record.Answer{}, err
	}
	return q.listDescendants(ctx, w, func(n record.Neighbor) bool {
		return n.Kind != record.KindInterface && (!isGo(n.Node) || n.Relation == record.Implements)
	})
}

func (q *inquiry) subtypes(ctx context.Context) (record.Answer, error) {
	w, err := q.descendants(ctx)
	if err != nil {
		return record.Answer{}, err
	}
	return q.listDescendants(ctx, w, func(record.Neighbor) bool { return true })
}

func (q *inquiry) subclasses(ctx context.Context) (record.Answer, error) {
	q.typesOnly = true
	w, err := q.subject(ctx, walkStage("in", record.Inherits).And("--depth", maxDepth))
	if err != nil {
		return record.Answer{}, err
	}
	if n := w.node(); !n.Kind.IsType() || n.Kind == record.KindInterface && len(w.proven) == 0 {
		return record.Answer{}, refuse("no_probe", []string{"what implements " + exactName(n)}, "%s is not extended, though it may be implemented", name(n))
	}
	return q.list(ctx, q.toDepth(w.proven))
}

// implementation is the implementers of an interface, and the definition of anything else.
func (q *inquiry) implementation(ctx context.Context) (record.Answer, error) {
	w, err := q.subject(ctx, walkStage("in", record.Implements))
	if err != nil {
		return record.Answer{}, err
	}
	q.notes, q.within = nil, ""
	if w.node().Kind == record.KindInterface {
		return q.implementers(ctx)
	}
	answer, err := q.definition(ctx)
	for _, override := range w.proven {
		answer.Rows = append(answer.Rows, row(override.Node))
	}
	return answer, err
}

func (q *inquiry) listDescendants(ctx context.Context, w walked, wanted func(record.Neighbor) bool) (record.Answer, error) {
	if n := w.node(); isGo(n) && n.Kind.IsType() {
		if err := q.checkGoInterface(ctx, w); err != nil {
			return record.Answer{}, err
		}
		// A method set is whole, so there is no implementing at a distance.
		w.proven = keep(w.proven, func(n record.Neighbor) bool { return n.Hop == 1 })
		q.note("a type that gets a method by embedding a library's type cannot be seen")
	}
	return q.list(ctx, q.toDepth(keep(w.proven, wanted)))
}

// checkGoInterface refuses where the graph does not know every method that is required.
func (q *inquiry) checkGoInterface(ctx context.Context, w walked) error {
	n := w.node()
	if n.Kind != record.KindInterface {
		return refuse("no_probe", []string{"what embeds " + exactName(n)}, "%s is a %s, and only an interface is implemented", name(n), n.Kind)
	}
	if methods, _ := interfaceParts(w.text); methods == 0 {
		return refuse("no_probe", nil, "%s declares no method of its own, so the graph does not say what satisfies it", name(n))
	}
	return q.checkEmbedded(ctx, n, 0)
}

func (q *inquiry) checkEmbedded(ctx context.Context, n record.Node, depth int) error {
	const deepest = 8
	w, err := q.walk(ctx, exactName(n), walkStage("out", record.Inherits).And("--hit"), pipeline.Index.With("get"))
	if err != nil {
		return err
	}
	if _, embedded := interfaceParts(w.text); len(embedded) > len(w.proven) || depth == deepest {
		return refuse("no_probe", nil, "%s embeds %s; the methods of a library's interface are not indexed, so what satisfies it cannot be said exactly", name(n), strings.Join(embedded, ", "))
	}
	for _, base := range w.proven {
		if err := q.checkEmbedded(ctx, base.Node, depth+1); err != nil {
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

func (q *inquiry) bases(ctx context.Context) (record.Answer, error) {
	return q.above(ctx, record.Inherits)
}

func (q *inquiry) interfaces(ctx context.Context) (record.Answer, error) {
	return q.above(ctx, record.Implements)
}

func (q *inquiry) above(ctx context.Context, relation record.Relation) (record.Answer, error) {
	q.typesOnly = true
	w, err := q.subject(ctx, walkStage("out", relation))
	if err != nil {
		return record.Answer{}, err
	}
	if len(w.proven) == 0 {
		return record.Answer{}, refuse("not_found", nil, "%s has none in the project, and a library's types are not indexed", name(w.node()))
	}
	q.note("only the direct ones in the project are listed, and not a library's")
	return q.list(ctx, w.proven)
}
