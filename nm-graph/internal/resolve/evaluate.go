package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

// evaluate follows a path. What its last step names is left for the caller to pick from.
func (r *Resolver) evaluate(at place, p access.Path, want want) value {
	before, step := p.Split()
	if arity, ok := step.Number(access.Arity); ok {
		return narrowed(at, r.follow(at, before, want), want, arity)
	}
	if name, _ := step.Name(); name != "" {
		return narrowed(at, r.follow(at, p, want), want, 0)
	}
	return r.follow(at, p, want)
}

// follow is like [Resolver.evaluate], and keeps all the meanings of a last name.
func (r *Resolver) follow(at place, p access.Path, want want) value {
	before, step := p.Split()
	if before == "" {
		return r.root(at, step, want)
	}
	if name, isMember := step.Name(); isMember {
		if ordinal, ok := access.Step(before).Number(access.Exactly); ok {
			return r.exactly(at.file, name, ordinal)
		}
		if member := at.file.family.member; member != nil {
			return member(r, at.symbol, r.evaluate(at, before, wantValue), name, want)
		}
		return r.member(at.symbol, r.evaluate(at, before, wantValue), name)
	}
	if count, isCall := step.Count(); isCall {
		return r.result(at.symbol, r.overloaded(at, r.evaluate(at, before, wantCallee), count, nil), count)
	}
	if arguments := step.Arguments(); arguments != nil {
		return r.applied(at, before, arguments)
	}
	if step == access.New {
		return r.instanceOf(r.evaluate(at, before, wantType))
	}
	if position, ok := step.Number(access.Callback); ok {
		return r.callback(at, before, position)
	}
	return r.step(at.symbol, r.settle(r.evaluate(at, before, wantValue)), step)
}

func (r *Resolver) root(at place, step access.Step, want want) value {
	if name, _ := step.Name(); name != "" {
		return r.lookup(at, name, want)
	}
	switch root := access.Path(step); root {
	case access.Outside, access.Nothing:
		return outsideValue
	case access.This:
		return r.this(at.symbol).because(byReceiver)
	case access.Self:
		return r.classOf(r.this(at.symbol)).because(byReceiver)
	case access.Super:
		v := r.this(at.symbol).because(byReceiver)
		v.super = true
		return v
	case access.Global:
		return value{sort: namespace, evidence: byPackage}
	case access.List, access.Map, access.Box, access.Tuple, access.Func, access.Either, access.Object, access.Type:
		return shape(root)
	}
	if position, ok := step.Number(access.Argument); ok {
		return value{sort: parameter, position: int32(position), symbol: r.this(at.symbol).symbol}
	}
	return unknownValue
}

func (r *Resolver) exactly(f *file, name string, ordinal int) value {
	symbols := without(r.named(f, name), func(s *symbol) bool { return s.ID == "" })
	if ordinal >= len(symbols) {
		return unknownValue
	}
	return found(byScope, symbols[ordinal])
}

// applied gives arguments to a type or a shape.
func (r *Resolver) applied(at place, generic access.Path, paths []access.Path) value {
	v := r.evaluate(at, generic, wantValue)
	arguments := make([]value, len(paths))
	for i, p := range paths {
		if generic == access.Object && i%2 == 0 {
			arguments[i].name = string(p)
		} else {
			arguments[i] = r.evaluate(at, p, wantValue)
		}
	}
	switch {
	case generic == access.Type:
		return r.classOf(r.settle(arguments[0]))
	case v.sort == outside && slices.ContainsFunc(arguments, func(a value) bool { return a.sort != outside }):
		return shape(opaque, arguments...)
	case v.sort == shaped && v.arguments != nil || v.sort == instance && v.receiver != nil:
		return r.throughAlias(v, arguments)
	}
	v.arguments = arguments
	return v
}

// throughAlias puts arguments in the place of the parameters of a generic alias.
func (r *Resolver) throughAlias(v value, arguments []value) value {
	if v.receiver == nil {
		return v
	}
	alias := *v.receiver
	alias.arguments, v.receiver = arguments, nil
	return r.substitute(v, alias, substitutionDepth)
}

func (r *Resolver) classOf(v value) value {
	if v.sort == parameter {
		v = v.argument(0)
	}
	switch v.sort {
	case instance:
		class := found(byType, v.symbol)
		class.self = v.self
		return class
	case outside, named:
		return v
	}
	return unknownValue
}

// typeOf returns what a variable holds, a function returns, or an alias or extension stands for.
func (r *Resolver) typeOf(s *symbol) value {
	if s.Type == "" && !s.isExtension() {
		return unknownValue
	}
	return r.types.get(r, s, func() value {
		if !s.isExtension() {
			v := r.evaluate(place{symbol: s}, s.Type, wantValue)
			if s.isAlias() || v.sort != named {
				return v
			}
			return r.settle(v)
		}
		target := s.Type
		if target == "" {
			target = access.Dotted(s.Name, ".")
		}
		v := r.evaluate(place{s, true}, target, wantValue)
		if v.sort == named && !slices.ContainsFunc(v.candidates, isType) {
			return v // an object, or a function that serves as a class
		}
		return r.instanceOf(v)
	}).or(unknownValue)
}

// unalias follows the names that are no symbols.
func (r *Resolver) unalias(v value) value {
	for hops := 0; v.sort == named && !slices.ContainsFunc(v.candidates, func(s *symbol) bool { return !s.isAlias() }); hops++ {
		if hops > longestChain {
			return unknownValue
		}
		v = r.seenFrom(v, r.typeOf(v.candidates[0])).because(v.evidence)
	}
	return v
}

// exported is like [Resolver.unalias], but takes a file for the one thing that it exports, if it does.
func (r *Resolver) exported(v value) value {
	if v = r.unalias(v); v.sort == named && v.candidates[0].isFile() {
		return r.unalias(found(v.evidence, r.child(v.candidates[0], "default")...)).or(v)
	}
	return v
}

// longestChain ends a circle of aliases.
const longestChain = 16

// settle replaces the name of a variable or a property by what it holds.
func (r *Resolver) settle(v value) value {
	switch v = r.unalias(v); v.sort {
	case parameter:
		return v.argument(0)
	case named:
		s := choose(preferring(preferring(v.candidates, isNotType), isRead))
		if s == nil {
			return unknownValue
		}
		if isRead(s) && (s.Type != "" || !r.hasMembers(s)) {
			return r.heldBy(v, s)
		}
	}
	return v
}

func isRead(s *symbol) bool { return s.Property || isObject(s) }

func (r *Resolver) hasMembers(s *symbol) bool {
	return !s.Property && (len(r.children(s)) > 0 || len(r.partsOf(s)) > 1)
}

// heldBy returns the value of a member. One that says nothing of its type has that of the member it overrides.
func (r *Resolver) heldBy(v value, s *symbol) value {
	held := r.typeOf(s)
	if held.sort == unknown || s.Type == access.Nothing {
		for _, inherited := range r.overridden(s) {
			if held = r.typeOf(inherited); held.sort != unknown {
				break
			}
		}
	}
	held = r.seenFrom(v, held)
	held.through, held.evidence = 0, byType
	return held
}

// instanceOf returns an instance of the type that a value names.
func (r *Resolver) instanceOf(v value) value {
	if v = r.exported(v); v.sort != named {
		return v
	}
	s := choose(preferring(v.candidates, isType))
	switch {
	case s == nil:
		return unknownValue
	case s.Kind == record.KindType && s.Type != "" && !s.Open && len(r.children(s)) == 0:
		target := r.typeOf(s)
		if target.arguments != nil {
			target.receiver = &value{sort: instance, symbol: s}
		}
		return target
	case isObject(s): // a variable that holds a type
		if held := r.typeOf(s); held.sort != named || !slices.ContainsFunc(held.candidates, isObject) {
			return r.instanceOf(held)
		}
		return unknownValue
	}
	return value{sort: instance, symbol: r.whole(s), self: v.self, evidence: byType}
}
