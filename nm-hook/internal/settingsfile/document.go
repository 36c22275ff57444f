// Package settingsfile changes single entries in other programs' settings files,
// in JSON, TOML or YAML, and leaves every other byte as it was.
//
// Libraries parse the text and say where things are; an edit is a splice. Each
// splice is parsed again, and is refused if it changed anything but its entry.
package settingsfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Format is the syntax of a settings file. Its edits return the new text.
type Format interface {
	decode(text string) (map[string]any, error)
	// insert adds a value at a path whose parent exists and whose last step does not.
	insert(text string, at Path, value any) string
	replace(text string, at Path, value any) string
	remove(text string, at Path) string
}

// Document is the text of a settings file, and what it means. The first edit
// that fails stops the rest, and [Document.Text] reports it.
type Document struct {
	format Format
	text   string
	values map[string]any
	err    error
}

// Parse reads a document. Blank text is one with no settings.
func Parse(format Format, text string) *Document {
	values, err := format.decode(text)
	return &Document{format: format, text: text, values: values, err: err}
}

// Text returns the document as edited.
func (d *Document) Text() (string, error) { return d.text, d.err }

// Get returns the value at a path, or nil.
func (d *Document) Get(at Path) any {
	value, _ := find(d.values, at)
	return value
}

// List returns the list at a path, or nil.
func (d *Document) List(at Path) []any {
	list, _ := d.Get(at).([]any)
	return list
}

// Keys returns the keys of the mapping at a path, sorted.
func (d *Document) Keys(at Path) []string {
	mapping, _ := d.Get(at).(map[string]any)
	return slices.Sorted(maps.Keys(mapping))
}

// Set puts a value at a path, and makes the mappings and lists that lead there.
func (d *Document) Set(at Path, value any) {
	if d.err != nil {
		return
	}
	if old, found := find(d.values, at); found {
		if !Same(old, value) {
			d.accept(d.format.replace(d.text, at, value), at, value)
		}
		return
	}
	parent, _ := find(d.values, at.parent())
	key, keyed := at.last().(string)
	_, isMapping := parent.(map[string]any)
	_, isList := parent.([]any)
	switch {
	case parent == nil && keyed:
		d.Set(at.parent(), Object{{key, value}})
	case parent == nil:
		d.Set(at.parent(), []any{value})
	case keyed && isMapping, !keyed && isList:
		d.accept(d.format.insert(d.text, at, value), at, value)
	case keyed:
		d.err = fmt.Errorf("%q should hold named settings; correct it", at.parent())
	default:
		d.err = fmt.Errorf("%q should be a list; correct it", at.parent())
	}
}

// Add puts a value at the end of the list at a path.
func (d *Document) Add(list Path, value any) { d.Set(list.To(len(d.List(list))), value) }

// Remove takes out the value at a path, and the mappings and lists that held nothing else.
func (d *Document) Remove(at Path) {
	if _, found := find(d.values, at); !found || d.err != nil {
		return
	}
	d.accept(d.format.remove(d.text, at), at, nil)
	if parent := at.parent(); len(parent) > 0 && len(d.Keys(parent))+len(d.List(parent)) == 0 {
		d.Remove(parent)
	}
}

// accept takes the new text if it means the old with the value at the path, or without it if that is nil.
func (d *Document) accept(text string, at Path, value any) {
	values, err := d.format.decode(text)
	if err != nil || !slices.Equal(leaves(nil, values), leaves(nil, with(d.values, at, plain(value)))) {
		d.err = fmt.Errorf("%q is written in a form that cannot be changed safely; %w", at, ErrByHand)
		return
	}
	d.text, d.values = text, values
}

// ErrByHand marks a valid file whose layout no splice fits.
var ErrByHand = errors.New("edit it by hand")
