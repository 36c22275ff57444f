package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

var (
	_ = register(javaFamily, "java")
	_ = register(objectFamily, "kotlin", "scala")
)

func jvmFamily() *family {
	f := namespaceFamily("jvm")
	f.implicitThis, f.overloads, f.constructs, f.loopsOverPairs, f.provesOverloads = true, true, true, true, true
	return f
}

func javaFamily() *family {
	f := jvmFamily()
	f.separateMethods, f.among, f.overload, f.overrides = true, amongMembers, byArgumentTypes, sameParameters
	return f
}

// objectFamily serves the languages in which an object may have the name of a class.
func objectFamily() *family {
	f := jvmFamily()
	f.among, f.constructors = amongCompanions, []string{"constructor", "this"}
	return f
}

// isSingleton reports whether a type is its own only instance.
func isSingleton(s *symbol) bool { return isType(s) && s.Static }

func amongCompanions(candidates []*symbol, want want, _ int) []*symbol {
	if want == wantType {
		return preferring(candidates, func(s *symbol) bool { return isType(s) && !s.Static })
	}
	if want == wantCallee && slices.ContainsFunc(candidates, func(s *symbol) bool { return isType(s) && !s.Static && !isInterface(s) }) {
		return without(candidates, isSingleton)
	}
	return preferring(candidates, func(s *symbol) bool { return !isType(s) || s.Static })
}

// amongMembers serves the languages in which only a method can be called, whatever field has its name.
func amongMembers(candidates []*symbol, want want, _ int) []*symbol {
	if want == wantCallee {
		return without(candidates, func(s *symbol) bool { return !isCallable(s) && !s.Property && !isMethodAlias(s) })
	}
	return without(candidates, isCallable)
}

// isMethodAlias reports whether a member is only another name for a trait's method.
func isMethodAlias(s *symbol) bool {
	before, step := s.Type.Split()
	_, isMember := step.Name()
	return s.isAlias() && isMember && access.Name(string(before)) == before
}

// narrowed keeps the meanings of a name that its use allows.
func narrowed(at place, v value, want want, arity int) value {
	if among := at.file.family.among; among != nil && v.sort == named && !isMethodAlias(at.symbol) {
		if v.candidates = among(v.candidates, want, arity); len(v.candidates) == 0 {
			return unknownValue
		}
	}
	if want == wantValue && at.file.family.provesOverloads && len(v.candidates) > 1 && isCallable(v.candidates[0]) && !v.candidates[0].Property &&
		hasRival(v.candidates[0], v.candidates, access.AnyCount) {
		return unknownValue // a function that is not called shows no arguments to choose by
	}
	return v
}

// overloaded keeps the overloads that take the arguments of a call.
func (r *Resolver) overloaded(at place, v value, count int, given []access.Path) value {
	overload := at.file.family.overload
	if overload == nil || v.sort != named {
		return v
	}
	if v.bound && given != nil {
		given = append([]access.Path{access.Unknown}, given...)
	}
	if v.candidates = overload(r, at, v.candidates, v.counting(count), given); len(v.candidates) == 0 {
		return unknownValue
	}
	return v
}

// counting adds the receiver to the arguments of an extension method.
func (v value) counting(count int) int {
	if v.bound && count != access.AnyCount {
		return count + 1
	}
	return count
}

// construction links the making of an instance to its class, and to the constructor that takes the arguments.
func (d *drawing) construction(at place, class value, count int, given []access.Path, line int) {
	t := choose(preferring(class.candidates, isType))
	if t == nil {
		return
	}
	d.use(at.symbol, record.Calls, t, line, class)
	if t = d.instanceOf(class).symbol; t == nil {
		return
	}
	constructors := d.overloaded(at, found(class.evidence, d.constructors(t)...), count, given)
	if constructors.sort == named {
		if target, _ := callee(constructors.candidates, count); target != nil && !hasRival(target, constructors.candidates, count) {
			d.edge(at.symbol, record.Calls, target, line, class.evidence)
		}
	}
}

// constructors lists those that have the name of their class, or else a name that the language fixes.
func (d *drawing) constructors(t *symbol) []*symbol {
	names := t.file.family.constructors
	if names == nil {
		return without(d.declaredBy(t, t.Name), func(s *symbol) bool { return !isCallable(s) })
	}
	if own := d.declaredBy(t, names[0]); own != nil || t.file.family.realm == "jvm" {
		return own
	}
	return d.membersOf(t, names[0])
}

// inAnonymousClass finds a name in the base of the class without a name that a method belongs to.
func (r *Resolver) inAnonymousClass(method *symbol, name string, want want) value {
	ancestors := r.lineageOf(method).ancestors
	if len(ancestors) == 0 {
		return value{}
	}
	v := found(byReceiver, without(r.inherited(method, name), func(s *symbol) bool {
		return !suits(s, want, method.file.family) || isConstructor(s)
	})...)
	if v.exists() {
		v.receiver = &ancestors[0]
	}
	return v
}

func isConstructor(s *symbol) bool { return isCallable(s) && s.Name == s.parent.Name }
