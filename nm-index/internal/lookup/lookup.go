// Package lookup turns what a user typed into the symbols that it names exactly.
package lookup

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
)

// Definition is a symbol's row in a layer.
type Definition struct {
	File   store.File
	Number uint32
	Flags  segment.SymbolFlags
}

// Symbol reads the whole symbol.
func (d Definition) Symbol() record.Symbol {
	return d.File.Layer.Symbols(d.File.Number)[d.Number-d.File.Row().FirstSymbol]
}

// Bare returns the definitions with exactly this name. Headings, test titles and blocks that
// only extend a type define nothing.
func Bare(snapshot *store.Snapshot, name string) []Definition {
	var found []Definition
	for _, layer := range snapshot.Content {
		for number := range layer.Lookup(segment.FieldExact, name).All() {
			row := layer.SymbolRows()[number]
			if layer.Live(row.File) && row.Flags&(segment.SymbolSection|segment.SymbolExtension) == 0 {
				found = append(found, Definition{store.File{Layer: layer, Number: row.File}, number, row.Flags})
			}
		}
	}
	return found
}

// Named returns the definitions of a name that may be qualified in any
// language's way, such as "Cart::total()", "`shop.Cart`" or "shop/cart.py:total".
func Named(snapshot *store.Snapshot, text string) []Definition {
	if found := Bare(snapshot, text); len(found) > 0 {
		return found
	}
	name := Split(text)
	if len(name) == 0 {
		name = splitAfterPath(text)
	}
	// A name may itself hold dots, as an Elixir module's does.
	var found []Definition
	for start := len(name) - 1; start >= 0 && len(found) == 0; start-- {
		found = slices.DeleteFunc(Bare(snapshot, strings.Join(name[start:], ".")), func(d Definition) bool {
			return start > 0 && !d.isQualifiedBy(name)
		})
	}
	return found
}

// maxParts is more than any qualified name has.
const maxParts = 32

// Split returns the parts of a qualified name, or nothing if text is not one.
func Split(text string) []string {
	name := strings.TrimSuffix(strings.Trim(text, "`'\""), "()")
	if parts := split(name); len(parts) <= maxParts && !strings.ContainsFunc(name, unicode.IsSpace) {
		return parts
	}
	return nil
}

// splitAfterPath is [Split] for a name that follows a file, whose path may hold spaces.
func splitAfterPath(text string) []string {
	file, name, _ := strings.Cut(text, ":")
	symbol := Split(name)
	if symbol == nil || path.Ext(file) == "" {
		return nil
	}
	if parts := append(split(file), symbol...); len(parts) <= maxParts {
		return parts
	}
	return nil
}

// split takes "#" for Ruby's separator, unless it starts a private name as in "Cart.#total".
func split(name string) []string {
	var parts []string
	for _, part := range strings.FieldsFunc(strings.ReplaceAll(name, "->", "."), func(r rune) bool { return strings.ContainsRune(`.:\/()*`, r) }) {
		if owner, member, found := strings.Cut(part, "#"); found && owner != "" && member != "" {
			parts = append(parts, owner, member)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// Files returns the indexed file at a path from the root or an absolute one, or else those whose paths end so.
func Files(snapshot *store.Snapshot, name string) []store.File {
	if relative, err := filepath.Rel(snapshot.Project.Root, name); err == nil {
		name = relative
	}
	name = path.Clean(filepath.ToSlash(name))
	if file, ok := snapshot.Indexed(name); ok {
		return []store.File{file}
	}
	var files []store.File
	for file := range snapshot.Content.Files() {
		if !file.Skipped() && strings.HasSuffix(file.Path(), "/"+name) {
			files = append(files, file)
		}
	}
	return files
}

// isQualifiedBy accepts a name that starts at the symbol's type, package, file or folder.
func (d Definition) isQualifiedBy(name []string) bool {
	head, qualified := d.File.Layer.Head(d.File.Number), d.Symbol().Qualified
	for _, scope := range []string{head.Package, head.Path, strings.TrimSuffix(head.Path, path.Ext(head.Path)), path.Dir(head.Path)} {
		full := split(scope + "." + qualified)
		if len(full) >= len(name) && slices.Equal(full[len(full)-len(name):], name) {
			return true
		}
	}
	return false
}
