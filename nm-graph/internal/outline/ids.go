package outline

import (
	"strconv"
	"strings"

	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/schema/record"
)

// Identify gives every symbol its id and that of its parent. Saved memory is
// keyed by these ids, so they follow the Python NeuralMind's scheme.
func (o *Outline) Identify(fileID string) {
	taken := make(idSet, len(o.Symbols))
	// A definition has first claim on an id that its prototype would share.
	for _, declarations := range []bool{false, true} {
		for _, s := range o.Symbols {
			if s.Declaration == declarations {
				taken.identify(s, fileID)
			}
		}
	}
}

func (taken idSet) identify(s *Symbol, fileID string) {
	if s.ID != "" {
		return
	}
	if s.Within != nil {
		taken.identify(s.Within, fileID)
		s.Parent = s.Within.ID
	}
	if s.Kind == record.KindSection {
		s.ID = fileID + "__h" + strconv.Itoa(s.Lines.First())
	} else {
		s.ID = taken.claim(container(s, fileID), s)
	}
}

// container is what a symbol's id starts with. Members have the same id whether
// they are written inside their type, in an extension of it or out of line.
func container(s *Symbol, fileID string) string {
	id := fileID
	if outer := s.Within; outer != nil && outer.Kind == record.KindExtension {
		id = container(outer, fileID) + "__" + nodeid.Slug(outer.Name) + "_cls"
	} else if outer != nil {
		id = outer.ID
	}
	if s.Receiver != "" && !s.FileScoped {
		for owner := range strings.SplitSeq(s.Receiver, ".") {
			id += "__" + nodeid.Slug(owner) + "_cls"
		}
	}
	return id
}

func suffix(kind record.SymbolKind) string {
	switch {
	case kind.IsCallable():
		return "_fn"
	case kind.IsType():
		return "_cls"
	case kind == record.KindExtension:
		return "_ext"
	}
	return "_sym"
}

// idSet counts the symbols that asked for each id.
type idSet map[string]int

// claim returns the first free id of: the plain slug, one with non-ASCII
// letters, one with a digest of the name, and one with a digest of the name
// and its number among overloads.
func (taken idSet) claim(container string, s *Symbol) string {
	var id string
	free := func(slug string) bool {
		id = container + "__" + slug + suffix(s.Kind)
		taken[id]++
		return taken[id] == 1
	}
	slug, name := nodeid.Slug(s.Name), s.Name
	if s.FileScoped {
		name = s.Qualified
	}
	hashed := func(text string) string { return strings.TrimPrefix(slug+"_"+nodeid.Digest(text), "_") }
	if free(slug) || free(nodeid.UnicodeSlug(s.Name)) || free(hashed(name)) {
		return id
	}
	for n := taken[id]; !free(hashed(name + "#" + strconv.Itoa(n))); n++ {
	}
	return id
}
