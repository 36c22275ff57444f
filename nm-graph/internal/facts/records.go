package facts

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/schema/record"
)

// Records are the records of one file.
type Records struct {
	File    record.File
	Symbols []record.Symbol
	Imports []record.Import
	Uses    record.Uses
}

// Facts condenses the records.
func (r *Records) Facts() (Outline, Body) {
	b := builder{positions: map[string]int{}, qualified: map[string]string{}}
	b.Outline = Outline{
		Path: r.File.Path, ID: cmp.Or(r.File.ID, nodeid.File(r.File.Path)), Language: r.File.Language,
		Package: r.File.Package, Test: r.File.Role == record.RoleTest,
	}
	usages := make([]record.Usage, len(r.Symbols)+1)
	for _, usage := range r.Uses.Symbols {
		if 0 <= usage.Symbol && usage.Symbol < len(usages) {
			usages[usage.Symbol] = usage
		}
	}
	b.body.Symbols = []Code{{Sites: usages[0].Sites}}
	b.addMembers(0, usages[0].Members)
	var modules []record.Symbol
	for i, symbol := range r.Symbols {
		if symbol.Kind == record.KindModule {
			modules = append(modules, symbol)
		}
		switch symbol.Kind {
		case record.KindSection:
		case record.KindTest:
			b.addTest(symbol, usages[i+1])
		default:
			b.addSymbol(symbol, usages[i+1])
		}
	}
	for _, one := range r.Imports {
		b.Imports = append(b.Imports, Import{
			Scope: moduleAround(modules, one.Line), Function: functionAround(r.Symbols, one.Line),
			Module: one.Module, Alias: one.Alias,
			Names: one.Names, All: one.All, Reexport: one.Reexport,
		})
		b.body.ImportLines = append(b.body.ImportLines, one.Line)
	}
	return b.Outline, b.body
}

type builder struct {
	Outline
	body Body
	// positions count as [Definition.Parent] does. Both maps are by id.
	positions map[string]int
	qualified map[string]string
}

func (b *builder) add(d Definition, code Code) int {
	b.Definitions = append(b.Definitions, d)
	b.body.Symbols = append(b.body.Symbols, code)
	return len(b.Definitions)
}

func (b *builder) addSymbol(symbol record.Symbol, usage record.Usage) {
	position := b.add(Definition{
		Name: symbol.Name, ID: symbol.ID, Kind: symbol.Kind, Parent: b.parentOf(symbol, usage.Namespace), Declaration: symbol.Declaration,
		Type: access.Path(usage.Type), Bases: paths(usage.Bases), Parameters: paths(usage.Parameters),
		Takes: usage.Takes, Optional: usage.Optional, Variadic: usage.Variadic,
		Property: usage.Property, Local: usage.Local, Open: usage.Open,
		Static: usage.Static, Unnamed: usage.Unnamed, Namespace: usage.Namespace,
	}, Code{symbol.Lines.First(), usage.Sites})
	b.positions[symbol.ID], b.qualified[symbol.ID] = position, symbol.Qualified
	b.addMembers(position, usage.Members)
}

// addTest leaves out the title, which is no name. A test block is no namespace
// either, so what it defines belongs to the symbol around it.
func (b *builder) addTest(symbol record.Symbol, usage record.Usage) {
	parent := b.positions[symbol.Parent]
	b.add(Definition{ID: symbol.ID, Kind: symbol.Kind, Parent: parent, Unnamed: true}, Code{symbol.Lines.First(), usage.Sites})
	b.positions[symbol.ID], b.qualified[symbol.ID] = parent, symbol.Qualified
}

// parentOf puts a definition that names its own receiver, as "Cart::add" does, in an extension of that.
func (b *builder) parentOf(symbol record.Symbol, namespace string) int {
	parent := b.positions[symbol.Parent]
	scope := strings.TrimSuffix(strings.TrimSuffix(symbol.Qualified, symbol.Name), ".")
	receiver := strings.TrimPrefix(strings.TrimPrefix(scope, b.qualified[symbol.Parent]), ".")
	if receiver == "" {
		return parent
	}
	key := symbol.Parent + " " + namespace + " " + receiver
	if b.positions[key] == 0 {
		b.positions[key] = b.add(Definition{
			Name: receiver[strings.LastIndexByte(receiver, '.')+1:], Kind: record.KindExtension,
			Parent: parent, Type: access.Dotted(receiver, "."), Namespace: namespace,
		}, Code{})
	}
	return b.positions[key]
}

func (b *builder) addMembers(parent int, members []string) {
	for pair := range slices.Chunk(members, 2) {
		b.add(Definition{Name: pair[0], Kind: record.KindVariable, Parent: parent, Type: access.Path(pair[len(pair)-1])}, Code{})
	}
}

func paths(texts []string) (all []access.Path) {
	for _, text := range texts {
		all = append(all, access.Path(text))
	}
	return all
}

// moduleAround returns the innermost module whose braces hold the line. A
// one-line module holds nothing: it is a declaration such as Rust's "mod a;".
func moduleAround(modules []record.Symbol, line int) (id string) {
	for _, module := range modules {
		if !module.Declaration && module.Lines.First() < line && line < module.Lines.Last() {
			id = module.ID
		}
	}
	return id
}

func functionAround(symbols []record.Symbol, line int) (id string) {
	for i := 0; i < len(symbols) && symbols[i].Lines.First() < line; i++ {
		if s := &symbols[i]; s.Kind.IsCallable() && line <= s.Lines.Last() {
			id = s.ID
		}
	}
	return id
}
