package census

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// Unreferenced declares "nm-index unreferenced".
var Unreferenced = cli.Verb{
	Name:    "unreferenced",
	Usage:   "[PATH]",
	Summary: "List the symbols that nothing refers to",
	Details: `
Reads no input. Produces an answer with the functions, methods, types and constants
that no edge leads to, and whose names stand nowhere else in code or data files.
Tests, entry points, decorated symbols and methods that may override are left out.`,
	Example: "nm-index unreferenced --kind function --under src",
	New:     func() cli.Command { return new(unreferenced) },
}

type unreferenced struct {
	Kinds []string `long:"kind" value-name:"KIND" description:"Only symbols of this kind; may be repeated"`
	scope
}

// implicit holds the names that a language or its runtime calls.
const implicit = " main Main init deinit constructor initialize initialize_copy toString ToString equals Equals hashCode GetHashCode " +
	"finalize clone toJSON readObject writeObject readResolve writeReplace apply unapply to_s to_str inspect hash " +
	"method_missing included extended inherited prepended "

func (c *unreferenced) Run(_ context.Context, std cli.IO) error { return c.produce(std.Out, c.list) }

func (c *unreferenced) list(snapshot *store.Snapshot, files []store.File) record.Record {
	var candidates []record.Symbol
	for _, file := range files {
		if file.Row().Flags == 0 {
			candidates = append(candidates, c.withoutEdges(snapshot, file)...)
		}
	}
	mentioned := mentionedElsewhere(snapshot, candidates)
	answer := record.Answer{Probe: "unreferenced", Columns: []string{"symbol", "kind", "path", "line"}, Rows: [][]any{}, Notes: []string{
		"other projects, reflection and names built at run time cannot be seen, so a public symbol may still be in use",
		"left out: tests, entry points, decorated symbols, and methods that may override",
	}}
	for _, s := range candidates {
		if !mentioned[s.ID] {
			answer.Rows = append(answer.Rows, []any{s.Qualified, s.Kind, s.Path, s.Lines.First()})
		}
	}
	answer.Total = len(answer.Rows)
	if doubtful := len(candidates) - answer.Total; doubtful > 0 {
		doubt := fmt.Sprintf("symbols with no proven use, but whose names stand elsewhere in the code: %d", doubtful)
		if answer.Total == 0 {
			return record.Refusal{Code: "ambiguous", Reason: "none is certainly unreferenced; " + doubt}
		}
		// The list for one file is taken to be whole.
		if len(files) == 1 {
			return record.Refusal{Code: "ambiguous", Reason: "the list might be incomplete; " + doubt}
		}
		answer.Notes = append(answer.Notes, "not listed are "+doubt)
	}
	return answer
}

func (c *unreferenced) withoutEdges(snapshot *store.Snapshot, file store.File) (found []record.Symbol) {
	symbols, language := file.Layer.Symbols(file.Number), snapshot.Head(file).Language
	edges, _ := snapshot.EdgesFrom(file.Path())
	byID, alive := map[string]record.Symbol{}, map[string]bool{}
	for _, edge := range edges {
		alive[edge.Source] = alive[edge.Source] || edge.Relation == record.Implements
	}
	for _, s := range symbols {
		byID[s.ID] = s
		// A type lives if one of its members does, as a class of extension methods or the one with "main".
		if alive[s.ID] || implicitName(s, language) || hasEdgeTo(snapshot, s) {
			for ; s.ID != ""; s = byID[s.Parent] {
				alive[s.ID] = true
			}
		}
	}
	for _, s := range symbols {
		if !alive[s.ID] && c.wants(s) && !mayOverride(s, byID[s.Parent]) && !decorated(file, s) {
			found = append(found, s)
		}
	}
	return found
}

func (c *unreferenced) wants(s record.Symbol) bool {
	counts := s.Kind.IsCallable() || s.Kind.IsType() && s.Kind != record.KindModule || s.Kind == record.KindConstant
	return counts && !s.Test && !s.Declaration && (len(c.Kinds) == 0 || slices.Contains(c.Kinds, string(s.Kind)))
}

func implicitName(s record.Symbol, language string) bool {
	plain := slices.Equal(slices.Collect(words.Identifiers(s.Name)), []string{s.Name}) && s.Name != "_"
	if !plain || strings.HasPrefix(s.Name, "__") || strings.Contains(implicit, " "+s.Name+" ") || strings.HasPrefix(s.Signature, "export default") {
		return true
	}
	// Where types fit by their methods alone, any public method may be what a library asks for.
	switch first := []rune(s.Name)[0]; language {
	case "go":
		return s.Kind == record.KindMethod && unicode.IsUpper(first)
	case "python", "ruby", "javascript", "lua":
		return s.Kind == record.KindMethod && first != '_'
	}
	return false
}

// mayOverride holds for any method of a type with a base, which may be a library's, and of an object or a mixin.
func mayOverride(s, owner record.Symbol) bool {
	if !s.Kind.IsCallable() || owner.ID == "" || owner.Kind.IsCallable() && s.Kind != record.KindMethod {
		return false
	}
	if !owner.Kind.IsType() && owner.Kind != record.KindExtension || owner.Kind == record.KindInterface || strings.Contains(s.Signature, "override ") {
		return true
	}
	return slices.ContainsFunc([]string{"(", ":", " < ", " extends ", " implements ", " for "}, func(sign string) bool { return strings.Contains(owner.Signature, sign) })
}

// decorated reports whether a decorator, annotation or attribute may hand the symbol to a framework.
func decorated(file store.File, s record.Symbol) bool {
	first := strings.TrimSpace(file.Layer.Text(file.Number, record.Span{s.Lines.First(), s.Lines.First()}))
	return strings.HasPrefix(first, "@") || strings.HasPrefix(first, "#[") || strings.HasPrefix(first, "[")
}

func hasEdgeTo(snapshot *store.Snapshot, s record.Symbol) bool {
	return slices.ContainsFunc(snapshot.Edges, func(layer *store.Layer) bool {
		return layer.CountOthers(layer.Lookup(segment.FieldToNode, segment.NodeKey(s.Path, s.ID)), "") > 0
	})
}

// mentionedElsewhere finds the symbols whose names stand outside their own definitions: in
// a call that cannot be proven, a string, a template or a setting. Prose is no use.
func mentionedElsewhere(snapshot *store.Snapshot, symbols []record.Symbol) map[string]bool {
	byName, mentioned := map[string][]record.Symbol{}, map[string]bool{}
	for _, s := range symbols {
		byName[s.Name] = append(byName[s.Name], s)
	}
	for file := range snapshot.Content.Files() {
		if file.Row().Flags&(segment.FileSkipped|segment.FileDocument) != 0 || file.Row().Lines == 0 {
			continue
		}
		at := place{path: file.Path(), text: file.Layer.Text(file.Number, record.Span{1, int(file.Row().Lines)})}
		for at.line = range strings.Lines(at.text) {
			at.number++
			for name := range words.Identifiers(at.line) {
				if slices.ContainsFunc(byName[name], at.defines) {
					continue
				}
				for _, s := range byName[name] {
					mentioned[s.ID] = mentioned[s.ID] || at.mayMean(s)
				}
			}
		}
	}
	return mentioned
}

// place is a line of a file.
type place struct {
	path, text, line string
	number           int
}

func (p *place) defines(s record.Symbol) bool {
	return s.Path == p.path && cmp.Or(s.DocLine, s.Lines.First()) <= p.number && p.number <= s.Lines.Last()
}

// mayMean reports whether the symbol's name, standing here, could be the symbol. Go's scopes rule some
// out: a package's own names are written bare inside it, and outside only by files that import it.
func (p *place) mayMean(s record.Symbol) bool {
	folder := path.Dir(s.Path)
	if path.Ext(s.Path) != ".go" || s.Kind == record.KindMethod {
		return true
	}
	if path.Ext(p.path) != ".go" {
		return path.Dir(p.path) == folder // assembly, or C
	}
	if strings.HasPrefix(strings.TrimSpace(p.line), "// ") {
		return false
	}
	if folder == "." || strings.Contains(p.text, path.Base(folder)+`"`) || strings.Contains(p.line, "go:linkname") {
		return true
	}
	bare := strings.Count(p.line, s.Name) > strings.Count(p.line, "."+s.Name) || strings.Contains(p.line, "..."+s.Name)
	return path.Dir(p.path) == folder && bare
}
