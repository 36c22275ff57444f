package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
)

// member finds a name within a value, for code in a symbol.
func (r *Resolver) member(at *symbol, v value, name string) value {
	v = r.unalias(v)
	if own := r.ownMember(at, v, name); own.exists() {
		return own
	}
	v = r.settle(v)
	if v.sort == parameter {
		v = r.settle(v)
	}
	if member := r.memberOfValue(at, v, name); member.exists() {
		return member
	}
	if missing := at.file.family.missing; missing != nil {
		r.imports(at.file) // the family is free to read them
		if member := missing(r, at, v, name); member.exists() {
			return member
		}
	}
	switch {
	case isContainer(v):
		return containerMember(v, name)
	case v.sort == shaped && !v.is(access.Object) && !v.is(access.Either):
		return shape(opaque)
	case v.sort == outside, v.sort == instance && r.lineageOf(v.symbol).foreign:
		return outsideValue
	}
	return unknownValue
}

// ownMember finds a member of a module, a static one of a type, or one that is written within an object.
func (r *Resolver) ownMember(at *symbol, v value, name string) value {
	if v.sort == namespace && at.file.family.inside != nil {
		member := at.file.family.inside(r, at.file, v, name).or(outsideValue)
		member.evidence, member.through = v.evidence, v.through
		return member
	}
	if v.sort != named || choose(v.candidates) == nil {
		return value{}
	}
	for _, s := range v.candidates {
		var member value
		if inside := s.file.family.inside; s.isModule() && inside != nil {
			member = inside(r, at.file, found(v.evidence, s), name)
		}
		if !member.exists() && !s.Property && !(isType(s) && slices.ContainsFunc(v.candidates, isObject)) {
			member = r.staticMember(v, s, name)
		}
		if member.exists() {
			return member.because(v.evidence)
		}
	}
	return value{}
}

func (r *Resolver) staticMember(v value, s *symbol, name string) value {
	if isCallable(s) { // what a function defines is not its member, unlike what is attached to it
		return found(v.evidence, without(r.membersOf(s, name), func(m *symbol) bool { return m.parent == s })...)
	}
	if !isType(s) {
		return found(v.evidence, r.membersOf(r.whole(s), name)...)
	}
	v.candidates = []*symbol{s}
	receiver := r.instanceOf(v)
	if receiver.sort != instance {
		return value{}
	}
	member := r.memberOfInstance(receiver, name)
	if !member.exists() && r.lineageOf(receiver.symbol).foreign {
		return outsideValue
	}
	return member
}

func (r *Resolver) memberOfValue(at *symbol, v value, name string) value {
	switch {
	case v.sort == instance:
		return r.memberOfInstance(v, name)
	case v.is(access.Object):
		return objectMember(v, name)
	case v.is(access.Either):
		return r.memberOfEither(at, v, name)
	}
	return r.ownMember(at, v, name)
}

// memberOfEither needs the alternatives that have the member to agree on it.
func (r *Resolver) memberOfEither(at *symbol, either value, name string) value {
	agreed, conflict := value{}, false
	fallback := r.firstKnown(either, func(one value) value {
		member := r.member(at, one, name)
		if member.sort != named {
			return member
		}
		conflict = conflict || agreed.exists() && agreed.candidates[0] != member.candidates[0]
		agreed = agreed.or(member.because(byType))
		return outsideValue
	})
	if conflict {
		return unknownValue
	}
	return agreed.or(fallback)
}

func (r *Resolver) memberOfInstance(v value, name string) value {
	var candidates []*symbol
	if v.super {
		candidates = r.inherited(v.symbol, name)
	} else {
		candidates = r.membersOf(v.symbol, name)
	}
	if candidates == nil {
		if under := r.underlying(v); under.sort == instance && under.symbol != v.symbol {
			v, candidates = under, r.membersOf(under.symbol, name)
		} else if under.is(access.Object) {
			return objectMember(under, name)
		}
	}
	why := byType
	if v.self && v.evidence == byReceiver {
		why = byReceiver
	}
	member := found(why, candidates...)
	if member.exists() {
		member.receiver = &v
	}
	return member
}

// membersOf returns a type's members of one name, or else the nearest that it inherits.
func (r *Resolver) membersOf(t *symbol, name string) []*symbol {
	return r.members.get(r, question{t, name}, func() []*symbol {
		own := r.declaredBy(t, name)
		switch {
		case t.file.family.separateMethods:
			return r.methodsAndFields(t, name, own)
		case own == nil:
			return r.inherited(t, name)
		case t.file.family.overloads && isCallable(own[0]):
			return addNew(slices.Clone(own), r.inherited(t, name)...)
		case own[0].isAlias(): // only assigned here, so perhaps declared above
			if inherited := r.inherited(t, name); inherited != nil {
				return inherited
			}
		}
		return own
	})
}

// methodsAndFields adds to a type's own members the nearest methods, and the nearest field, that they do not hide.
func (r *Resolver) methodsAndFields(t *symbol, name string, members []*symbol) []*symbol {
	for _, ancestor := range r.lineageOf(t).ancestors {
		members = append(slices.Clip(members), without(r.declaredBy(ancestor.symbol, name), func(s *symbol) bool {
			return !(t.file.family.overloads && isCallable(s)) &&
				slices.ContainsFunc(members, func(nearer *symbol) bool { return isCallable(nearer) == isCallable(s) && !nearer.isAlias() })
		})...)
	}
	if slices.ContainsFunc(members, func(s *symbol) bool { return !s.isAlias() && !isCallable(s) }) {
		return without(members, (*symbol).isAlias)
	}
	return members
}

func (r *Resolver) inherited(t *symbol, name string) (members []*symbol) {
	for _, ancestor := range r.lineageOf(t).ancestors {
		members = append(members, r.declaredBy(ancestor.symbol, name)...)
		if members != nil && (!t.file.family.overloads || !isCallable(members[0])) {
			break
		}
	}
	return members
}

func (r *Resolver) declaredBy(t *symbol, name string) (members []*symbol) {
	for _, part := range r.partsOf(t) {
		members = append(members, r.child(part, name)...)
	}
	if t.file.family.rebindsMethods { // as in "this.add = this.add.bind(this)"
		members = preferring(members, isCallable)
	}
	return preferring(members, func(s *symbol) bool { return !s.isAlias() })
}
