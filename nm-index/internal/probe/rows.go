package probe

import (
	"slices"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

var symbolColumns = []string{"symbol", "kind", "path", "line"}

// singular gives the kind of symbol for what the rows may be asked to be.
var singular = map[string]string{
	"functions": "function", "methods": "method", "classes": "class", "structs": "struct", "interfaces": "interface", "types": "type", "constants": "constant",
}

// narrow keeps the neighbors in the place and of the kind that were asked for.
func (q *inquiry) narrow(neighbors []record.Neighbor) ([]record.Neighbor, error) {
	if q.within != "" {
		inside, err := q.place()
		if err != nil {
			return nil, err
		}
		q.note("only those in %s are listed, of %d in all", q.within, len(neighbors))
		neighbors = keep(neighbors, func(n record.Neighbor) bool { return inside(n.Path) })
	}
	among := q.arguments["among"]
	kept := keep(neighbors, func(n record.Neighbor) bool { return isKind(n.Node, singular[among]) })
	if others := keep(neighbors, func(n record.Neighbor) bool { return !isKind(n.Node, singular[among]) }); len(others) > 0 {
		q.note("left out for not being %s: %s", among, describe(nodesOf(others)))
	}
	return kept, nil
}

// place returns the test for being in the file or folder that was asked for, which must exist.
func (q *inquiry) place() (func(string) bool, error) {
	var paths []string
	for _, file := range q.snapshot.Content.Sorted() {
		paths = append(paths, file.Path())
	}
	inside := project.Under(q.within, paths)
	if !slices.ContainsFunc(paths, inside) {
		return nil, refuse("not_found", nil, "no file or folder is named %q, and %s is not defined in anything of that name", q.within, q.arguments["symbol"])
	}
	return inside, nil
}

// list answers with each neighbor once, or with their files, or with the lines of their edges.
func (q *inquiry) list(neighbors []record.Neighbor) (record.Answer, error) {
	neighbors, err := q.narrow(neighbors)
	answer := record.Answer{Columns: symbolColumns}
	seen := map[string]bool{}
	for _, n := range neighbors {
		key, rows := n.ID, [][]any{row(n.Node)}
		switch among := q.arguments["among"]; {
		case among == "files":
			key, rows = n.Path, [][]any{{n.Path}}
		case among == "places" && n.Direction == record.Inward:
			key, rows = n.ID+string(n.Relation), nil
			for _, line := range n.At {
				rows = append(rows, []any{name(n.Node), string(n.Kind), n.Path, line})
			}
		}
		if !seen[key] {
			seen[key], answer.Rows = true, append(answer.Rows, rows...)
		}
	}
	if q.arguments["among"] == "files" {
		answer.Columns = []string{"path"}
	}
	return answer, err
}

func row(n record.Node) []any {
	return []any{name(n), string(n.Kind), n.Path, n.Lines.First()}
}

func nodesOf(neighbors []record.Neighbor) (nodes []record.Node) {
	for _, n := range neighbors {
		nodes = append(nodes, n.Node)
	}
	return nodes
}
