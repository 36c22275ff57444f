package facts

import (
	"cmp"
	"strings"

	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/schema/record"
)

// Records are the records of one file.
type Records struct {
	File     record.File
	Symbols  []record.Symbol
	Imports  []record.Import
	Mentions record.Mentions
}

// Facts condenses the records.
func (r *Records) Facts() (Outline, Body) {
	outline := Outline{
		Path: r.File.Path, ID: cmp.Or(r.File.ID, nodeid.File(r.File.Path)), Language: r.File.Language,
		Package: r.File.Package, Test: r.File.Role == record.RoleTest,
	}
	var body Body
	members := map[string]bool{}
	isModule := map[string]bool{"": true}
	var modules []record.Symbol
	for _, symbol := range r.Symbols {
		if !isModule[symbol.Parent] || !isDefinition(symbol.Kind) {
			members[symbol.Name] = true
			continue
		}
		if symbol.Kind == record.KindModule {
			isModule[symbol.ID], modules = true, append(modules, symbol)
		}
		outline.Definitions = append(outline.Definitions, Definition{
			Scope: strings.TrimSuffix(strings.TrimSuffix(symbol.Qualified, symbol.Name), "."),
			Name:  symbol.Name, ID: symbol.ID, Kind: symbol.Kind, Declaration: symbol.Declaration,
		})
	}
	for _, one := range r.Imports {
		outline.Imports = append(outline.Imports, Import{
			Scope: moduleAround(modules, one.Line), Module: one.Module, Alias: one.Alias,
			Names: one.Names, All: one.All, Reexport: one.Reexport,
		})
		body.ImportLines = append(body.ImportLines, one.Line)
	}
	body.Mentions = make([]Mention, len(r.Mentions.Names))
	for i, name := range r.Mentions.Names {
		body.Mentions[i] = Mention{Name: name, Line: r.Mentions.Lines[i], Member: members[name]}
	}
	return outline, body
}

func isDefinition(kind record.SymbolKind) bool {
	return kind != record.KindMethod && kind != record.KindField && kind != record.KindExtension && kind != record.KindSection
}

// moduleAround returns the innermost module whose braces hold the line. A
// one-line module holds nothing: it is a declaration such as Rust's "mod a;".
func moduleAround(modules []record.Symbol, line int) (qualified string) {
	for _, module := range modules {
		if !module.Declaration && module.Lines.First() < line && line < module.Lines.Last() {
			qualified = module.Qualified
		}
	}
	return qualified
}
