package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// partsKey finds the files that may add to a type. Where a package is a folder, they are in it.
func partsKey(s *symbol) facts.Key {
	key := facts.KeyOf("parts", s.file.family.realm, s.Name)
	if s.file.family.variants {
		return key.With(s.file.dir)
	}
	return key
}

// partsOf returns a type, and then the blocks that add to it.
func (r *Resolver) partsOf(t *symbol) []*symbol {
	if t.isFile() || len(r.group(partsKey(t))) == 0 {
		return []*symbol{t}
	}
	parts := r.parts.get(r, t, func() []*symbol {
		return append([]*symbol{t}, r.search(partsKey(t), t.Name, func(s *symbol) bool {
			return s != t && (s.isExtension() && r.extended(s) == t || t.Open && s.Open && sameName(s, t))
		})...)
	})
	if parts == nil {
		return []*symbol{t}
	}
	return parts
}

func sameName(a, b *symbol) bool {
	return a.file.Package == b.file.Package && a.qualified() == b.qualified() && a.Takes == b.Takes && (a.file == b.file || a.file.family.reopens)
}

// whole returns the first definition of an open type, which stands for them all.
func (r *Resolver) whole(t *symbol) *symbol {
	if !t.Open {
		return t
	}
	return append(r.search(partsKey(t), t.Name, func(s *symbol) bool { return s.Open && sameName(s, t) }), t)[0]
}

// extended returns what an extension adds to, or nil.
func (r *Resolver) extended(extension *symbol) *symbol {
	v := r.typeOf(extension)
	if v.sort == named {
		return choose(v.candidates)
	}
	if v.sort != instance {
		return nil
	}
	return v.symbol
}

// holder returns the type that a symbol is a member of, or nil.
func (r *Resolver) holder(member *symbol) *symbol {
	switch parent := r.parent(member); {
	case parent == nil:
	case parent.isExtension():
		return r.extended(parent)
	case isType(parent), isObject(parent) && parent.Bases != nil:
		return r.whole(parent)
	}
	return nil
}

// lineage is what a type inherits.
type lineage struct {
	// ancestors are instances, nearest first, whose arguments may hold the type's parameters.
	ancestors []value
	// foreign is set if one of them is not the project's, and container if that is a list or a map.
	foreign   bool
	container value
}

// mostAncestors bounds the work for generated hierarchies.
const mostAncestors = 100

func (r *Resolver) lineageOf(t *symbol) lineage {
	return r.lineages.get(r, t, func() (l lineage) {
		l.foreign = t.Kind == record.KindEnum
		for _, part := range r.partsOf(t) {
			for _, written := range part.Bases {
				r.addBase(&l, t, r.settle(r.evaluate(place{part, true}, written, wantType)))
			}
		}
		return l
	})
}

func (r *Resolver) addBase(l *lineage, t *symbol, base value) {
	if base.sort != instance || base.symbol == t {
		if l.foreign = l.foreign || base.sort == outside || base.sort == shaped; isContainer(base) {
			l.container = base
		}
		return
	}
	base.self = false
	above := r.lineageOf(base.symbol)
	l.foreign, l.container = l.foreign || above.foreign, l.container.or(fillIn(above.container, base, substitutionDepth))
	for i, ancestor := range append([]value{base}, above.ancestors...) {
		if i > 0 {
			ancestor = fillIn(ancestor, base, substitutionDepth)
		}
		// An ancestor that two bases share comes after both.
		l.ancestors = slices.DeleteFunc(l.ancestors, func(a value) bool { return a.symbol == ancestor.symbol })
		if ancestor.symbol != t && len(l.ancestors) < mostAncestors {
			l.ancestors = append(l.ancestors, ancestor)
		}
	}
}

// inherits reports whether a type is another, or descends from it.
func (r *Resolver) inherits(t, ancestor *symbol) bool {
	return t == ancestor || slices.ContainsFunc(r.lineageOf(t).ancestors, func(a value) bool { return a.symbol == ancestor })
}

// overridden returns the inherited members that a member takes the place of,
// leaving out those that one of them already overrides.
func (r *Resolver) overridden(member *symbol) (hidden []*symbol) {
	t, family := r.holder(member), member.file.family
	if block := r.parent(member); family.implementsByBlock {
		if t = block; block == nil || !block.isExtension() {
			return nil
		}
	}
	if member.Bases != nil && isCallable(member) { // of a class without a name
		t = member
	}
	if t == nil || slices.Contains(family.constructors, member.Name) {
		return nil
	}
	var holders []*symbol
	for _, ancestor := range r.lineageOf(t).ancestors {
		candidates := without(r.declaredBy(ancestor.symbol, member.Name), func(s *symbol) bool {
			return s.Static != member.Static || family.overloads && (s.Takes != member.Takes || isCallable(s) != isCallable(member)) ||
				family.separateMethods && isCallable(s) != isCallable(member) || family.overrides != nil && !family.overrides(member, s)
		})
		if s := choose(candidates); s != nil && !slices.ContainsFunc(holders, func(h *symbol) bool { return r.inherits(h, ancestor.symbol) }) {
			hidden, holders = append(hidden, s), append(holders, ancestor.symbol)
		}
	}
	return hidden
}
