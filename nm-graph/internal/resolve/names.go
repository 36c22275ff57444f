package resolve

import (
	"slices"

	"neuralmind/schema/record"
)

// want is the kind of symbol that a use needs.
type want uint8

const (
	wantValue want = iota
	wantType
	wantCallee
)

// place is where a path is written.
type place struct {
	*symbol
	// header is set for the bases of a type, and the target of an extension,
	// which cannot come from what the type inherits.
	header bool
}

// lookup finds a name in the scopes around a place, innermost first.
func (r *Resolver) lookup(at place, name string, want want) value {
	family := at.file.family
	var hidden []*symbol
	for s, inner := at.symbol, at.symbol; s != nil; s, inner = r.parent(s), s {
		var candidates []*symbol
		switch {
		case s.isFile() && family.outermost != nil:
			r.imports(s.file) // the family is free to read them
			return family.outermost(r, at, inner, name, want)
		case s.isModule() || isCallable(s):
			if s.Bases != nil && isCallable(s) && family.implicitThis && !at.header {
				if v := r.inAnonymousClass(s, name, want); v.exists() {
					return v
				}
			}
			candidates = r.child(s, name)
		case family.implicitThis && (isType(s) || s.isExtension()) && !(at.header && s == at.symbol):
			if v := r.inEnclosingType(s, name, want); v.exists() {
				return v
			}
		case isType(s) && family.classScope && inner == at.symbol && !isCallable(inner) && !at.header:
			candidates = r.child(s, name)
		}
		// A value is not in scope of its own type, and an alias in a file is only for its importers.
		candidates = without(candidates, func(c *symbol) bool {
			return c == at.symbol && !isCallable(c) && (at.header || !isType(c)) || c.isAlias() && !family.sharedAliases || !suits(c, want, family)
		})
		if visible := without(candidates, isLocal); len(visible) > 0 && slices.ContainsFunc(visible, isDefined) {
			return found(byScope, visible...)
		} else if hidden == nil {
			hidden = candidates // prototypes, or what another function's code defined
		}
		if isCallable(s) && family.local != nil {
			if v := family.local(r, s, name); v.exists() {
				return v
			}
		}
		if s.isModule() {
			if v := r.outsideModule(s, name); v.sort == outside {
				return value{sort: outside, name: name}
			} else if v.exists() {
				return v
			}
			if family.closedModules {
				break
			}
		}
	}
	if family.sharedGlobals && !family.builtins[name] {
		return found(byScope, hidden...).or(unknownValue)
	}
	return found(byScope, hidden...).or(value{sort: outside, name: name})
}

// suits rules out what cannot hide the name that a use means.
func suits(s *symbol, want want, family *family) bool {
	switch {
	case want == wantType:
		return !isCallable(s) && (!family.implicitThis || isType(s) || s.isModule() || s.isAlias())
	case family.separateMethods && family.implicitThis:
		return isCallable(s) == (want == wantCallee) || s.Property
	case want == wantCallee && family.overloads:
		return s.Kind != record.KindField || s.Type != ""
	}
	return true
}

func (r *Resolver) inEnclosingType(s *symbol, name string, want want) value {
	this := r.this(s)
	if this.sort != instance {
		return found(byReceiver, r.child(s, name)...)
	}
	candidates := without(r.membersOf(this.symbol, name), func(c *symbol) bool {
		return !suits(c, want, s.file.family) || isConstructor(c) // a constructor does not hide its class
	})
	v := found(byReceiver, candidates...)
	if v.exists() {
		v.receiver = &this
	}
	return v
}

// outsideModule asks the family for a name that a module does not define.
func (r *Resolver) outsideModule(module *symbol, name string) value {
	lookup := module.file.family.lookup
	if lookup == nil {
		return value{}
	}
	return r.names.get(r, question{module, name}, func() value {
		r.imports(module.file) // the family is free to read them
		return lookup(r, module, name)
	})
}

// this returns the receiver of code within a symbol.
func (r *Resolver) this(s *symbol) value {
	for ; s != nil && !s.isFile(); s = r.parent(s) {
		switch {
		case isType(s):
			return value{sort: instance, self: true, symbol: r.whole(s)}
		case s.isExtension():
			v := r.typeOf(s)
			v.self = v.sort == instance
			return v
		case s.isModule() && s.file.family.implicitThis:
			return value{sort: instance, self: true, symbol: r.whole(s)}
		case isCallable(s) && isObject(r.parent(s)):
			return found(byReceiver, s.parent)
		}
	}
	return unknownValue
}

// isObject reports whether a symbol is a variable that may have members written within it.
func isObject(s *symbol) bool {
	return !s.isModule() && !isType(s) && !isCallable(s) && !s.isExtension()
}
