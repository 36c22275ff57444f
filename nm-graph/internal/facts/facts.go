// Package facts holds what linking needs to know about one file.
//
// The facts are split by who reads them. Other files see only the [Outline],
// which has no line numbers, so most edits leave it the same and disturb no
// other file. The [Body] is read only when the file itself is linked.
package facts

import (
	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/codec"
	"neuralmind/schema/record"
)

// Outline is what a file offers to others.
type Outline struct {
	Path, ID, Language, Package string
	Test                        bool
	Definitions                 []Definition
	Imports                     []Import
}

// Definition is a symbol, or else has no ID and is only a name for its Type.
type Definition struct {
	Name, ID string
	Kind     record.SymbolKind
	// Parent counts the outline's definitions from 1, and comes earlier. The file is 0.
	Parent      int
	Declaration bool
	// The rest is as in [record.Usage].
	Type                            access.Path
	Bases, Parameters               []access.Path
	Takes, Optional                 int
	Variadic, Property, Local, Open bool
	Static, Unnamed                 bool
	Namespace                       string
}

// Import is a [record.Import] without its position.
type Import struct {
	// Scope is the id of the module in this file that holds the import, if any.
	Scope string
	// Function is the id of the innermost function that holds it, if any.
	Function, Module, Alias string
	Names                   []record.ImportedName
	All, Reexport           bool
}

// Body is what a file uses.
type Body struct {
	// ImportLines has the line of each of the outline's imports.
	ImportLines []int
	// Symbols is in the order of the outline's definitions, after one for the file.
	Symbols []Code
}

// Code is what one symbol uses.
type Code struct {
	Line int
	// Sites is as in [record.Usage].
	Sites string
}

// Layout describes the outline's stored form.
func (o *Outline) Layout(c *codec.Codec) {
	c.String(&o.Path)
	c.String(&o.ID)
	c.String(&o.Language)
	c.String(&o.Package)
	c.Bool(&o.Test)
	codec.Slice(c, &o.Definitions, (*Definition).layout)
	codec.Slice(c, &o.Imports, (*Import).layout)
}

func (d *Definition) layout(c *codec.Codec) {
	path := func(p *access.Path, c *codec.Codec) { c.String((*string)(p)) }
	c.String(&d.Name)
	c.String(&d.ID)
	c.String((*string)(&d.Kind))
	c.Int(&d.Parent)
	c.String(&d.Namespace)
	path(&d.Type, c)
	codec.Slice(c, &d.Bases, path)
	codec.Slice(c, &d.Parameters, path)
	c.Int(&d.Takes)
	c.Int(&d.Optional)
	for _, flag := range [...]*bool{&d.Declaration, &d.Variadic, &d.Property, &d.Local, &d.Open, &d.Static, &d.Unnamed} {
		c.Bool(flag)
	}
}

func (i *Import) layout(c *codec.Codec) {
	c.String(&i.Scope)
	c.String(&i.Function)
	c.String(&i.Module)
	c.String(&i.Alias)
	c.Bool(&i.All)
	c.Bool(&i.Reexport)
	codec.Slice(c, &i.Names, func(name *record.ImportedName, c *codec.Codec) {
		c.String(&name.Name)
		c.String(&name.Alias)
	})
}

// Layout describes the body's stored form.
func (b *Body) Layout(c *codec.Codec) {
	codec.Slice(c, &b.ImportLines, func(line *int, c *codec.Codec) { c.Int(line) })
	codec.Slice(c, &b.Symbols, func(code *Code, c *codec.Codec) {
		c.Int(&code.Line)
		c.String(&code.Sites)
	})
}
