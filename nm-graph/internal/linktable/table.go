// Package linktable stores what "link" remembers between runs: each file's
// facts, the keys under which it can be found, and the keys it looked up.
//
// A table is saved as an immutable state, named by a token that the index keeps.
// A state is a base layer, read piece by piece, and perhaps a small layer of
// later changes, read whole. All of it is disposable.
package linktable

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/zeebo/xxh3"

	"neuralmind/nm-graph/internal/codec"
	"neuralmind/nm-graph/internal/facts"
)

// Entry is one file. It must not be modified once it is in a table.
type Entry struct {
	Path string
	// Provides holds the sorted keys that find the file, its path's key among them.
	Provides []facts.Key
	// Edges is a digest of the file's edges.
	Edges         uint64
	Outline, Body []byte

	// uses stands for the keys that linking the file looked up, found or not. An
	// entry that was read alone has only their digest.
	uses       []fingerprint
	usesDigest uint64
	// removed marks an entry that hides the base layer's.
	removed bool
}

// SetUses notes the keys, in order, that linking the file looked up.
func (e *Entry) SetUses(keys []facts.Key) {
	data := make([]byte, 0, 8*len(keys))
	for _, key := range keys {
		data = order.AppendUint64(data, uint64(key))
	}
	e.uses, e.usesDigest = fingerprints(keys), xxh3.Hash(data)
}

// SameUses reports whether two entries looked up the same keys.
func (e *Entry) SameUses(other *Entry) bool { return e.usesDigest == other.usesDigest }

func (e *Entry) provided() []fingerprint { return fingerprints(e.Provides) }

func (e *Entry) layout(c *codec.Codec) {
	key := func(key *facts.Key, c *codec.Codec) { c.Hash((*uint64)(key)) }
	path := []byte(e.Path) // as a string it would hold on to a copy of its whole block
	c.Bytes(&path)
	e.Path = string(path)
	c.Bool(&e.removed)
	codec.Slice(c, &e.Provides, key)
	c.Hash(&e.usesDigest)
	c.Hash(&e.Edges)
	c.Bytes(&e.Outline)
	c.Bytes(&e.Body)
}

// Table is a set of entries. After a failed read it answers as though entries
// were missing, so [Table.Err] must be checked before its answers are trusted.
type Table struct {
	// Notes is saved with the table.
	Notes []byte

	state   state
	base    *layer
	changed map[string]*Entry
	// providers indexes changed, and is nil while that needs doing.
	providers *providers
	count     int
	err       error
}

// New returns an empty table.
func New() *Table {
	return &Table{base: new(layer), changed: map[string]*Entry{}}
}

// Err returns the first failure to read an entry.
func (t *Table) Err() error { return t.err }

// Get returns a file's entry, or nil.
func (t *Table) Get(path string) *Entry {
	if entry, ok := t.changed[path]; ok {
		if entry.removed {
			return nil
		}
		return entry
	}
	for _, entry := range t.fromBase(t.base.provides.search(facts.PathKey(path))) {
		if entry.Path == path {
			return entry
		}
	}
	return nil
}

// Put adds or replaces an entry.
func (t *Table) Put(entry *Entry) {
	old := t.Get(entry.Path)
	if old == nil {
		t.count++
	}
	if t.changed[entry.Path] == nil || old == nil || !slices.Equal(old.Provides, entry.Provides) {
		t.providers = nil
	}
	t.changed[entry.Path] = entry
}

// Remove deletes a file's entry, if there is one.
func (t *Table) Remove(path string) {
	if t.Get(path) != nil {
		t.count--
		t.changed[path], t.providers = &Entry{Path: path, removed: true}, nil
	}
}

// providers finds entries by key, in eight bytes for each.
type providers struct {
	paths    []string
	postings []posting
}

func newProviders(entries []*Entry) *providers {
	p, total := &providers{paths: make([]string, len(entries))}, 0
	for slot, entry := range entries {
		p.paths[slot], total = entry.Path, total+len(entry.Provides)
	}
	p.postings = make([]posting, 0, total)
	for some := range inOrder(entries, (*Entry).provided) {
		p.postings = append(p.postings, some...)
	}
	return p
}

// changedProviders returns the paths of the changed entries that provide a key.
func (t *Table) changedProviders(key facts.Key) iter.Seq[string] {
	if t.providers == nil {
		t.providers = newProviders(sorted(slices.Collect(maps.Values(t.changed))))
	}
	return func(yield func(string) bool) {
		all, wanted := t.providers.postings, fingerprintOf(key)
		for i := sort.Search(len(all), func(i int) bool { return all[i].mark >= wanted }); i < len(all) && all[i].mark == wanted; i++ {
			path := t.providers.paths[all[i].slot]
			if _, provides := slices.BinarySearch(t.changed[path].Provides, key); provides && !yield(path) {
				return
			}
		}
	}
}

// Provided reports whether any entry provides a key, reading as few as it can.
func (t *Table) Provided(key facts.Key) bool {
	for range t.changedProviders(key) {
		return true
	}
	return slices.ContainsFunc(t.base.provides.search(key), func(slot int) bool {
		entries := t.fromBase([]int{slot})
		return len(entries) > 0 && slices.Contains(entries[0].Provides, key)
	})
}

// Providers returns the entries that provide a key, sorted by path.
func (t *Table) Providers(key facts.Key) []*Entry {
	entries := t.fromBase(t.base.provides.search(key))
	entries = slices.DeleteFunc(entries, func(e *Entry) bool { return !slices.Contains(e.Provides, key) })
	for path := range t.changedProviders(key) {
		entries = append(entries, t.changed[path])
	}
	return sorted(entries)
}

// Users returns the entries that may have looked up any of the keys, sorted by path.
func (t *Table) Users(keys map[facts.Key]bool) []*Entry {
	var slots []int
	wanted := map[fingerprint]bool{}
	for key := range keys {
		found, err := t.base.uses.search(key)
		slots, wanted[fingerprintOf(key)], t.err = append(slots, found...), true, cmp.Or(t.err, err)
	}
	entries := t.fromBase(slots)
	for _, entry := range t.changed {
		if slices.ContainsFunc(entry.uses, func(key fingerprint) bool { return wanted[key] }) {
			entries = append(entries, entry)
		}
	}
	return sorted(entries)
}

// All returns every entry, sorted by path.
func (t *Table) All() []*Entry {
	if t.err == nil {
		t.err = t.base.readAll()
	}
	slots := make([]int, t.base.Entries)
	for i := range slots {
		slots[i] = i
	}
	entries := slices.AppendSeq(t.fromBase(slots), maps.Values(t.changed))
	return sorted(slices.DeleteFunc(entries, func(e *Entry) bool { return e.removed }))
}

// fromBase reads the entries in the slots, except those that changed since.
func (t *Table) fromBase(slots []int) (entries []*Entry) {
	for _, slot := range slots {
		var entry *Entry
		if t.err == nil {
			entry, t.err = t.base.entry(slot)
		}
		if t.err != nil {
			return nil
		}
		if t.changed[entry.Path] == nil {
			entries = append(entries, entry)
		}
	}
	return entries
}

func sorted(entries []*Entry) []*Entry {
	slices.SortFunc(entries, func(a, b *Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(entries)
}
