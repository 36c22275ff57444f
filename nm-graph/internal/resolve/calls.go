package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

// callee picks what a call with some arguments goes to, and reports whether other overloads fit as well.
func callee(candidates []*symbol, count int) (s *symbol, certain bool) {
	if len(candidates) == 1 {
		return candidates[0], true
	}
	candidates = preferring(candidates, func(s *symbol) bool {
		return s.Kind != record.KindInterface && s.Kind != record.KindType && !s.isModule()
	})
	if !candidates[0].file.family.overloads {
		return choose(candidates), true
	}
	candidates = preferring(preferring(candidates, isCallable), func(s *symbol) bool { return s.accepts(count) })
	candidates = preferring(candidates, func(s *symbol) bool { return s.Takes == count && !s.Variadic })
	if first := candidates[0]; !first.parent.isModule() { // the nearest type's members hide the others
		candidates = preferring(candidates, func(s *symbol) bool { return s.parent.Name == first.parent.Name })
	}
	return choose(candidates), len(preferring(candidates, isDefined)) == 1
}

func (s *symbol) accepts(count int) bool {
	return count == access.AnyCount || count >= s.Takes-s.Optional && (count <= s.Takes || s.Variadic)
}

// result returns what calling a value gives.
func (r *Resolver) result(at *symbol, v value, count int) value {
	if v = r.exported(v); v.sort == named {
		s, certain := callee(v.candidates, v.counting(count))
		switch {
		case s == nil, !certain && slices.ContainsFunc(v.candidates, func(c *symbol) bool { return c.accepts(v.counting(count)) && c.Type != s.Type }):
			return unknownValue
		case isSingleton(s):
			return r.special(at, v, "apply", "invoke")
		case s.Property && at.file.family.separateMethods: // a record's component
			return r.heldBy(v, s)
		case isType(s):
			v.candidates = []*symbol{s}
			return r.instanceOf(v)
		case isCallable(s) && !s.Property:
			return r.returnedBy(v, s, count)
		}
	}
	switch v = r.settle(v); {
	case v.sort == named && !slices.ContainsFunc(v.candidates, isNotCode):
		return r.result(at, v, count)
	case v.is(access.Func):
		return v.argument(0)
	case v.sort == instance:
		if under := r.underlying(v); under.is(access.Func) {
			return under.argument(0)
		}
		return r.special(at, v, "__call__", "__invoke", "invoke")
	case v.sort == outside && (count == 0 || at.file.family.converts):
		return v
	}
	return unknownValue // a library may hand back what it was given
}

func isNotCode(s *symbol) bool { return s.Property || !isCallable(s) && !isType(s) }

func (r *Resolver) returnedBy(v value, s *symbol, count int) value {
	// Overload signatures say more than the definition that serves them all.
	if signatures := without(v.candidates, func(c *symbol) bool { return !c.Declaration || !c.accepts(count) || c.Type == "" }); len(signatures) > 0 && !s.file.family.overloads {
		s = signatures[0]
	}
	if s.Type == "" && len(r.partsOf(s)) > 1 { // a function with a prototype is a class
		return value{sort: instance, symbol: s, evidence: byType}
	}
	return r.heldBy(v, s)
}

// special calls the first of the methods, such as "__iter__", that an instance has.
func (r *Resolver) special(at *symbol, v value, names ...string) value {
	for _, name := range names {
		if method := r.member(at, v, name); method.sort == named && isCallable(method.candidates[0]) {
			return r.returnedBy(method, method.candidates[0], access.AnyCount)
		}
	}
	return unknownValue
}

// callback returns, as a tuple, what a callee passes to the function that is one of its arguments.
func (r *Resolver) callback(at place, called access.Path, position int) value {
	if before, step := called.Split(); before != "" {
		if name, isMember := step.Name(); isMember {
			if receiver := r.settle(r.evaluate(at, before, wantValue)); receiver.is(access.Map) && at.file.family.overloads {
				return unknownValue // keys, values or pairs
			} else if isContainer(receiver) {
				return passedBy(receiver, name)
			}
		}
	}
	v := r.exported(r.evaluate(at, called, wantCallee))
	for _, s := range v.candidates {
		if position < len(s.Parameters) {
			if passed := r.parametersOf(r.evaluate(place{symbol: s}, s.Parameters[position], wantValue)); passed.exists() {
				return r.seenFrom(v, passed)
			}
		}
	}
	return r.parametersOf(r.parametersOf(v).argument(position)).or(unknownValue)
}

// parametersOf returns, as a tuple, the parameters of a function type.
func (r *Resolver) parametersOf(f value) value {
	if f = r.underlying(r.settle(f)); !f.is(access.Func) || len(f.arguments) < 2 {
		return value{}
	}
	return shape(access.Tuple, f.arguments[1:]...)
}
