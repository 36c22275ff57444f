// Package facts holds what linking needs to know about one file.
//
// The facts are split by who reads them. Other files see only the [Outline],
// which has no line numbers, so most edits leave it the same and disturb no
// other file. The [Body] is read only when the file itself is linked.
package facts

import (
	"strings"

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

// Definition is a symbol at the top of a file, or inside nothing but modules.
type Definition struct {
	// Scope is what qualifies the name within the file, joined by dots.
	Scope, Name, ID string
	Kind            record.SymbolKind
	Declaration     bool
}

// Qualified returns the name within its file.
func (d *Definition) Qualified() string { return strings.TrimPrefix(d.Scope+"."+d.Name, ".") }

// Import is a [record.Import] without its position.
type Import struct {
	// Scope is the qualified name of the module in this file that holds the import.
	Scope, Module, Alias string
	Names                []record.ImportedName
	All, Reexport        bool
}

// Body is what a file uses.
type Body struct {
	// ImportLines has the line of each of the outline's imports.
	ImportLines []int
	Mentions    []Mention
}

// Mention is the first appearance of an identifier.
type Mention struct {
	Name string
	Line int
	// Member is set when the file gives this name to a method, field or inner symbol.
	Member bool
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
	c.String(&d.Scope)
	c.String(&d.Name)
	c.String(&d.ID)
	c.String((*string)(&d.Kind))
	c.Bool(&d.Declaration)
}

func (i *Import) layout(c *codec.Codec) {
	c.String(&i.Scope)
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
	codec.Slice(c, &b.Mentions, func(m *Mention, c *codec.Codec) {
		c.String(&m.Name)
		c.Int(&m.Line)
		c.Bool(&m.Member)
	})
}

// Key names a group of files that can be looked up, such as one package.
type Key uint64

// KeyOf hashes the parts of a group's name, with FNV-1a.
func KeyOf(parts ...string) Key {
	const offset, prime = 14695981039346656037, 1099511628211
	hash := Key(offset)
	for _, part := range parts {
		for i := range len(part) {
			hash = (hash ^ Key(part[i])) * prime
		}
		hash *= prime
	}
	return hash
}

// PathKey names the group that holds only the file at path.
func PathKey(path string) Key { return KeyOf("path", path) }
