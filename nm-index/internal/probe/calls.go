package probe

import (
	"slices"

	"neuralmind/nm-index/internal/walk"
	"neuralmind/schema/record"
)

var uses = []record.Relation{record.Calls, record.Inherits, record.Implements, record.References}

func (q *inquiry) callers() (record.Answer, error) {
	w, err := q.subject(along("in", record.Calls))
	if err != nil {
		return record.Answer{}, err
	}
	if n := w.node(); len(w.proven) == 0 && !n.Kind.IsCallable() && n.Kind != record.KindClass {
		return record.Answer{}, refuse("no_probe", []string{"who uses " + exactName(n)}, "%s is a %s, which is used rather than called", name(n), n.Kind)
	}
	return q.listProven(w)
}

func (q *inquiry) callSites() (record.Answer, error) {
	q.arguments["among"] = "places"
	q.note("a line counts once, however many calls it holds")
	return q.callers()
}

func (q *inquiry) users() (record.Answer, error) {
	w, err := q.subject(along("in", append(slices.Clip(uses), record.Imports)...))
	if err != nil {
		return record.Answer{}, err
	}
	if n := w.node(); n.Kind != record.KindFile {
		// Importing a name, or overriding a method, is not yet using it.
		w.proven = keep(w.proven, func(user record.Neighbor) bool {
			return user.Relation != record.Imports && (user.Relation != record.Implements || n.Kind.IsType())
		})
	}
	if q.arguments["among"] == "places" {
		q.note("a use that is no call is listed only where a symbol first makes it")
	}
	if w.node().Kind == record.KindField {
		q.note("a use through a value of unknown type cannot be seen")
	}
	return q.listProven(w)
}

// listProven lists what is proven, and counts the rest. With nothing proven, "none" might be wrong.
func (q *inquiry) listProven(w walked) (record.Answer, error) {
	unproven := keep(w.possible, func(p record.Neighbor) bool {
		return !slices.ContainsFunc(w.proven, func(n record.Neighbor) bool { return n.ID == p.ID }) || q.arguments["among"] == "places"
	})
	answer, err := q.list(w.proven)
	if err != nil || len(unproven) == 0 {
		return answer, err
	}
	if len(answer.Rows) == 0 {
		return answer, refuse("ambiguous", nil, "no such call is proven to reach %s, but calls in these might: %s", name(w.node()), describe(nodesOf(unproven)))
	}
	q.note(`possible callers, not proven and so not counted: %d ("neuralmind impact %s" lists them)`, len(unproven), exactName(w.node()))
	return answer, nil
}

func (q *inquiry) callees() (record.Answer, error) {
	return q.outward(record.Calls)
}

func (q *inquiry) dependencies() (record.Answer, error) {
	return q.outward(record.Calls, record.References, record.Imports)
}

func (q *inquiry) outward(relations ...record.Relation) (record.Answer, error) {
	w, err := q.subject(along("out", relations...))
	if err != nil {
		return record.Answer{}, err
	}
	if n := w.node(); n.Kind.IsType() {
		return record.Answer{}, refuse("no_probe", nil, "%s is a %s; ask about one of its methods, or about %s", name(n), n.Kind, n.Path)
	}
	q.note("only the project's own symbols are listed: not a library's, nor those reached through a value of unknown type")
	return q.list(w.proven)
}

func (q *inquiry) importers() (record.Answer, error) {
	w, err := q.subject(along("in", record.Imports))
	if err != nil {
		return record.Answer{}, err
	}
	if len(w.proven) == 0 {
		return record.Answer{}, refuse("not_found", []string{"who uses " + exactName(w.node())}, "no import names %s itself, though its package may be imported", name(w.node()))
	}
	q.arguments["among"] = "files"
	return q.list(w.proven)
}

func (q *inquiry) definition() (record.Answer, error) {
	// Where a definition is, and where the rows are, is the same thing here.
	for _, place := range []string{"within", "in"} {
		if q.arguments["file"] == "" {
			q.arguments["file"], q.arguments[place] = q.arguments[place], ""
		} else if q.arguments[place] != "" {
			return record.Answer{}, refuse("ambiguous", nil, "the question names two places")
		}
	}
	w, err := q.candidates(nowhere)
	answer := record.Answer{Columns: symbolColumns}
	for _, n := range w.Nodes {
		answer.Rows = append(answer.Rows, row(n))
	}
	return answer, err
}

func (q *inquiry) tests() (record.Answer, error) {
	q.note("only chains of proven calls are followed, so not those through interfaces, fixtures or values of unknown type")
	return q.testsWithin(func(record.Neighbor) bool { return true })
}

func (q *inquiry) directTests() (record.Answer, error) {
	return q.testsWithin(func(test record.Neighbor) bool { return test.Hop == 1 })
}

func (q *inquiry) testsWithin(near func(record.Neighbor) bool) (record.Answer, error) {
	w, err := q.subject(walk.Route{Tests: true})
	if err != nil {
		return record.Answer{}, err
	}
	w.proven, w.possible = keep(w.proven, near), keep(w.possible, func(n record.Neighbor) bool { return n.Test })
	if len(w.proven)+len(w.possible) == 0 {
		return record.Answer{}, refuse("not_found", []string{"who calls " + exactName(w.node())}, "no such test of %s is proven, though one may reach it by a way that cannot be followed", name(w.node()))
	}
	return q.listProven(w)
}
